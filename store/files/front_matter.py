"""Front matter and other YAML, read as text: `no` and `007` stay what was typed."""

import re
from typing import Any, NamedTuple

from store.files.yaml_text import load_yaml

_OPEN = re.compile(
    r"\s*?^---[^\S\n]*\n(?=\s*(?:[\w\"'<]|(?:#(?!#)[^\n]*\n+)++[\w-]+:|---|\Z))", re.M
)
# The closing line or, where that was forgotten, a heading that cannot be a YAML comment.
_CLOSE = re.compile(
    r"\n(?:(---+|\.\.\.)[^\S\n]*(?:\n|\Z)|(?=\n?# Research Journal"
    r"|\n#{1,3} [^\n]*\n\n(?![\w-]+:|---|- id:|[ #\n])|#{2,4} [^\n]*\n+(?:##|\(|[-*+] [*_A-Z])))"
)
_KEY = re.compile(r"^([\w-]+)[^\S\n]*:(?:[^\S\n]+(.*))?$", re.M)


class Block(NamedTuple):
    start: int  # of the YAML
    end: int
    after: int  # where the text goes on; the same as `end` if the block was never closed


def blocks(text: str) -> list[Block]:
    """The front matter blocks that open a file. Note-taking tools sometimes add a second."""
    found: list[Block] = []
    while len(found) < 3 and (opening := _OPEN.match(text, found[-1].after if found else 0)):
        start = opening.end()
        closing = _CLOSE.search(text, start - 1)
        end = closing.start() + 1 if closing else len(text)
        if found and not _KEY.match(text, start):
            break  # only a rule under the front matter
        found.append(Block(start, end, closing.end() if closing and closing[1] else end))
    return found


def split(text: str) -> tuple[dict[str, Any], str]:
    """A document's metadata, with keys in lower case, and its body."""
    found = blocks(text)
    metadata: dict[str, Any] = {}
    for block in found:
        source = text[block.start : block.end]
        try:
            loaded = load_yaml(source)
        except ValueError:  # one unquoted colon should not hide the other keys
            loaded = {key: value.strip().strip("\"'") for key, value in _KEY.findall(source)}
        if isinstance(loaded, dict):
            metadata |= {str(key).lower(): value for key, value in loaded.items()}
    return metadata, text[found[-1].after :] if found else text
