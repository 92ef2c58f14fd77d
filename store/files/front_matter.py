"""Where the front matter of a Markdown file lies."""

import re
from typing import NamedTuple

KEY_LINE = re.compile(r"^([\w-]+)[^\S\n]*:(?:[^\S\n]+(.*))?$", re.M)

_MAX_BLOCKS = 3
# A "---" with YAML below it, as against a rule with a heading or a list below it.
_OPEN = re.compile(
    r"\s*?^---[^\S\n]*\n(?=\s*(?:"
    r"[\w\"'<]"  # a key, or a conflict marker
    r"|(?:#(?!#)[^\n]*\n+)++[\w-]+:"  # comments, and then a key
    r"|---|\Z))",
    re.M,
)
# The closing line or, where that was forgotten, a heading that cannot be a YAML comment.
_CLOSE = re.compile(
    r"\n(?:(?P<line>---+|\.\.\.)[^\S\n]*(?:\n|\Z)"
    r"|(?=\n?# Research Journal"
    r"|\n#{1,3} [^\n]*\n\n(?![\w-]+:|---|- id:|[ #\n])"  # between blank lines, with prose below
    r"|#{2,4} [^\n]*\n+(?:##|\(|[-*+] [*_A-Z])))"  # with a heading or an entry's field below
)


class Block(NamedTuple):
    start: int  # of the YAML
    end: int
    after: int  # where the text goes on; the same as `end` if the block was never closed


def blocks(text: str) -> list[Block]:
    """The front matter blocks that open a file. Note-taking tools sometimes add a second."""
    found: list[Block] = []
    position = 0
    while len(found) < _MAX_BLOCKS:
        opening = _OPEN.match(text, position)
        if not opening:
            break
        start = opening.end()
        if found and not KEY_LINE.match(text, start):
            break  # only a rule under the front matter
        closing = _CLOSE.search(text, start - 1)
        end = closing.start() + 1 if closing else len(text)
        position = closing.end() if closing and closing["line"] else end
        found.append(Block(start, end, position))
    return found
