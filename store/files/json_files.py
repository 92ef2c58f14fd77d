"""JSON files: read with a clear error, and changed one top-level value at a time."""

import json
import re
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Any, TypeVar

from store.files.safe import Change, Done, HalfWritten, rewrite
from store.files.text import Edit, TextFile, Unreadable, read_text
from store.words import UNPRINTABLE

T = TypeVar("T")
Json = dict[str, Any]

MAX_JSON_BYTES = 16 * 1024 * 1024
_BETWEEN = re.compile(r"[\s,:{]*")


def to_json(value: object, indent: int | str | None = None) -> str:
    """JSON that is readable in any script, and safe to print."""
    text = json.dumps(value, indent=indent, ensure_ascii=False)
    return UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def parse_json(text: str, path: Path) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Unreadable(path, f"invalid JSON at line {error.lineno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise Unreadable(path, "its JSON nests too deeply or holds an endless number") from None


def parse_object(text: str, path: Path) -> Json:
    value = parse_json(text, path)
    if not isinstance(value, dict):
        raise Unreadable(path, "its JSON is not an object")
    return value


def read_object(path: Path) -> Json:
    return parse_object(read_text(path, MAX_JSON_BYTES), path)


def update_object(root: Path, path: Path, update: Callable[[Json], T]) -> Done[T]:
    """Let `update` change a JSON object in place. A corrupt file is never overwritten."""

    def change(file: TextFile, recent: bool) -> Change[T]:
        try:
            old = parse_object(file.text, path) if file.text.strip() else {}
        except Unreadable:
            if recent:
                raise HalfWritten from None
            raise
        if recent and not file.text.strip() and path.exists():
            raise HalfWritten
        new = deepcopy(old)
        value = update(new)
        return Change(json_edits(file.text, old, new), value)

    return rewrite(root, path, change)


def json_edits(text: str, old: Json, new: Json) -> list[Edit]:
    """Edits that leave the values that did not change as they were typed."""
    if old == new:
        return []
    if not old or old.keys() - new.keys():
        return [Edit(0, len(text), to_json(new, 2) + "\n")]
    layout = re.match(r"\s*\{[^\S\n]*\n([ \t]*)", text)
    indent = layout[1] if layout else None

    def written(value: object) -> str:
        return to_json(value, indent).replace("\n", f"\n{indent}")

    edits, position, decoder = [], 0, json.JSONDecoder()
    while text[start := _skip(text, position)] != "}":
        key, position = decoder.raw_decode(text, start)
        start = text.index(":", position) + 1
        start += len(text[start:]) - len(text[start:].lstrip())
        _, position = decoder.raw_decode(text, start)
        if new[key] != old[key]:
            edits.append(Edit(start, position, written(new[key])))
    gap = " " if indent is None else f"\n{indent}"
    added = "".join(f",{gap}{to_json(key)}: {written(new[key])}" for key in new if key not in old)
    return [*edits, Edit(position, position, added)]


def _skip(text: str, position: int) -> int:
    match = _BETWEEN.match(text, position)
    return match.end() if match else position
