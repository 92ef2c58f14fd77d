"""The smallest edits that turn one JSON value into another."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from store.files.json_files import to_json
from store.files.text import Edit

_BETWEEN_VALUES = re.compile(r"[\s,:]*")


class _Item(NamedTuple):
    """Where a member of an object, or an element of a list, lies in the text."""

    key: str | int
    start: int
    value_start: int
    end: int


def json_edits(text: str, old: Any, new: Any) -> list[Edit]:
    """Edits that leave every value that did not change as it was typed."""
    if old == new:
        return []
    if not text.strip():
        return [Edit(0, len(text), to_json(new, 2) + "\n")]
    layout = re.search(r"\n([ \t]+)\S", text)
    indent: str | None = "  "
    if layout:
        indent = layout[1]
    elif old:
        indent = None  # all on one line
    return list(_edits(text, _skip(text, 0), len(text.rstrip()), old, new, indent))


def _edits(
    text: str, start: int, end: int, old: Any, new: Any, indent: str | None
) -> Iterator[Edit]:
    if old == new:
        return
    same_container = type(old) is type(new) and isinstance(old, dict | list)
    items = _items(text, start) if same_container else []
    kept, added = _pair(old, new) if items else ({}, [])
    if not kept:
        yield Edit(start, end, _written(new, indent, _margin(text, start)))
        return
    first = next(item for item in items if item.key in kept)
    yield Edit(items[0].start, first.start, "")
    for before, item in zip([first, *items], items, strict=False):
        if item.key in kept:
            yield from _edits(
                text, item.value_start, item.end, old[item.key], kept[item.key], indent
            )
        elif item.start > first.start:
            yield Edit(before.end, item.end, "")
    margin = _margin(text, items[-1].start)
    own_lines = "\n" in text[start : items[0].start]
    for label, value in added:
        written = _written(value, indent if own_lines else None, margin)
        gap = f"\n{margin}" if own_lines else " "
        yield Edit(items[-1].end, items[-1].end, f",{gap}{label}{written}")


def _pair(old: Any, new: Any) -> tuple[dict[str | int, Any], list[tuple[str, Any]]]:
    """The new value of each old item that stays, and the items to add at the end."""
    if isinstance(old, dict):
        added = [(f"{to_json(key)}: ", value) for key, value in new.items() if key not in old]
        return {key: new[key] for key in old if key in new}, added
    if len(old) == len(new):
        return dict(enumerate(new)), []
    kept: dict[str | int, Any] = {}
    for number, value in enumerate(old):
        if len(kept) < len(new) and new[len(kept)] == value:
            kept[number] = value
    return kept, [("", value) for value in new[len(kept) :]]


def _items(text: str, start: int) -> list[_Item]:
    decoder = json.JSONDecoder()
    items: list[_Item] = []
    position = _skip(text, start + 1)
    while text[position] not in "]}":
        key, value_start = len(items), position
        if text[start] == "{":
            key, key_end = decoder.raw_decode(text, position)
            value_start = _skip(text, key_end)
        _, end = decoder.raw_decode(text, value_start)
        items.append(_Item(key, position, value_start, end))
        position = _skip(text, end)
    # With a repeated key the places are ambiguous, so the whole value is written again.
    return items if len({item.key for item in items}) == len(items) else []


def _skip(text: str, position: int) -> int:
    match = _BETWEEN_VALUES.match(text, position)
    return match.end() if match else position


def _margin(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip())]


def _written(value: Any, indent: str | None, margin: str) -> str:
    return to_json(value, indent).replace("\n", f"\n{margin}")
