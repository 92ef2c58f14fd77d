"""The rows of a Markdown table."""

import re
from collections.abc import Iterable

_BAR = re.compile(r"(?<!\\)\|")
_BAR_OUTSIDE_CODE = re.compile(
    r"`[^`]*`"
    r"|\$[^$|]*(?:\|[^$|\s]*\|[^$|]*)*\$"  # a formula whose bars come in pairs, as in $|x| < 1$
    r"|(?<!\\)(?P<bar>\|)"
)


def split_row(line: str, columns: int = 0) -> list[str]:
    """A row's cells as they were typed, with any escaped bars still escaped.

    People forget to escape the bars in code and formulas. So those separate cells only if that
    gives the row just the number of `columns` that it should have.
    """
    line = line.strip().removeprefix("|")
    cells = _cut(line, _BAR.finditer(line))
    if len(cells) == columns:
        return cells
    return _cut(line, (match for match in _BAR_OUTSIDE_CODE.finditer(line) if match["bar"]))


def _cut(line: str, bars: Iterable[re.Match[str]]) -> list[str]:
    cells = []
    start = 0
    for bar in bars:
        cells.append(line[start : bar.start()].strip())
        start = bar.end()
    if line[start:]:  # the row has no closing bar
        cells.append(line[start:].strip())
    return cells


def read_row(line: str, columns: int = 0) -> list[str]:
    """The cells that `write_row` was given. `columns` is as in `split_row`."""
    return [cell.replace("\\|", "|") for cell in split_row(line, columns)]


def write_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
