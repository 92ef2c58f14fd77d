"""Reading JSON files, with a clear error."""

import json
from pathlib import Path
from typing import Any

from store.files.text import MAX_DOCUMENT_BYTES, Unreadable, read_text
from store.files.yaml_text import MAX_DEPTH
from store.words import UNPRINTABLE

Json = dict[str, Any]

MAX_JSON_BYTES = MAX_DOCUMENT_BYTES


def parse_json(text: str, path: Path) -> Any:
    too_deep = Unreadable(path, f"its JSON nests too deeply: the limit is {MAX_DEPTH} levels")
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise Unreadable(path, f"invalid JSON at line {error.lineno}: {error.msg}") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Unreadable(path, "its JSON holds an endless number") from None
    # What the parser can only just take would overflow whatever copies or prints it.
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nests = [each for each in level if isinstance(each, dict | list)]
        if not nests:
            return value
        level = [v for each in nests for v in (each.values() if isinstance(each, dict) else each)]
    raise too_deep


def parse_object(text: str, path: Path) -> Json:
    value = parse_json(text, path)
    if not isinstance(value, dict):
        raise Unreadable(path, "its JSON is not an object")
    return value


def read_object(path: Path) -> Json:
    return parse_object(read_text(path, MAX_JSON_BYTES), path)


def to_json(value: object, indent: int | str | None = None) -> str:
    """JSON that is readable in any script, and safe to print."""
    text = json.dumps(value, indent=indent, ensure_ascii=False)
    return UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
