"""Finding the formulas in a text, but not prices, shell variables or anything in code."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple


class Formula(NamedTuple):
    start: int
    end: int
    source: str  # without its delimiters
    display: bool


_MARK = re.compile(r"\\[\\$`(\[]|\$\$?|`+|~~~+")
_LINE_END = r"\n(?![ \t]*\n)"  # within a paragraph
# Each body stops at the next opener of its kind, so no text is scanned again and again.
_BODIES = {
    "$": re.compile(r"((?:[^$\\`\n]|\\.)+)\$"),
    "$$": re.compile(rf"((?:[^$\\`\n]|\\.|\$(?!\$)|\\?{_LINE_END})+)\$\$"),
    "\\(": re.compile(r"((?:[^\\`\n]|\\[^()\n])+)\\\)"),
    "\\[": re.compile(rf"((?:[^\\`\n]|\\[^\[\]\n]|\\?{_LINE_END})+)\\\]"),
}
_TEX = re.compile(r"\\[A-Za-z|]|\^")
_PRICE = re.compile(r"\d[\d.,]*[kKM]? [a-z]{2,} ")
_VARIABLE = re.compile(r"[A-Z][A-Z_\d]{2,}|\{\w+\}|\([a-z]{2}[\w -]*\)")
_NAME = re.compile(r"[A-Za-z_{(]")


def formulas(text: str) -> Iterator[Formula]:
    """Each `$…$`, `$$…$$`, `\\(…\\)` and `\\[…\\]`, in order. Display ones may span lines."""
    if "$" not in text and "\\" not in text:
        return
    code = _code_ends(text) if "`" in text or "~~~" in text else {}
    position = 0
    while mark := _MARK.search(text, position):
        position = code.get(mark.start(), mark.end())
        body = _BODIES[mark[0]].match(text, position) if mark[0] in _BODIES else None
        if body and body[1].strip() and (mark[0] != "$" or _is_mathematics(body)):
            position = body.end()
            yield Formula(mark.start(), position, body[1].strip(), mark[0] in ("$$", "\\["))


def _is_mathematics(body: re.Match[str]) -> bool:
    """Whether two dollar signs are a pair, rather than the starts of two prices or variables."""
    source, after = body[1], body.string[body.end() : body.end() + 1]
    if source[0].isspace() or source[-1].isspace():
        return source[0] == source[-1] == " " and bool(_TEX.search(source))
    if after.isdigit() or (_PRICE.match(source) and not _TEX.search(source)):
        return False
    return not (_NAME.match(after) and (source[-1] in '/:;,.=-_"([' or _VARIABLE.fullmatch(source)))


def _code_ends(text: str) -> dict[int, int]:
    """For each run of backticks or tildes that could open code, where that code would end."""
    breaks = [match.start() for match in re.finditer(r"\n[ \t]*\n", text)]
    last: dict[str, int] = {}
    ends = {}
    for run in re.finditer(r"`+|~~~+", text):
        start = last.get(run[0])
        # Only a fence reaches beyond its paragraph.
        if start is not None and (
            len(run[0]) > 2 or bisect_right(breaks, start) == bisect_right(breaks, run.start())
        ):
            ends[start] = run.end()
        last[run[0]] = run.start()
    return ends
