"""Pages for the detail pane. A page is produced line by line, only as far as it is looked at."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

from textual.content import Content

from store.files import front_matter
from store.files.documents import read_document
from store.files.tables import split_row
from store.files.text import Unreadable
from store.formulas.spans import EQUATIONS
from tui.text.inline import CODE, inline
from tui.text.styles import BAD, HEADING, MUTED, Part, cell, text, wrap

_LONGEST = 4000  # a longer line is wrapped in pieces, so that none can stall the app
_FORMULA_LINES = 30
_BULLET = re.compile(r"( {0,16})([-*+]|\d{1,4}[.)]|>) +(\[[ xX]\] )?")
_HEADING = re.compile(r"(#{1,6}) +(.*)", re.S)
_EQUATION_MARK = re.compile(rf"\\(begin|end){EQUATIONS}")
_FENCE = re.compile(r"\s*(```+|~~~+)([^`]*)$")


@dataclass(frozen=True)
class Line:
    """A paragraph to wrap. `lead` starts its first row; the others start with `hang`, or blanks."""

    words: Content | Callable[[], Content]  # a function, if styling it can wait until it is seen
    lead: Content = Content()  # noqa: RUF009
    hang: Content | None = None
    level: int = 0  # of a heading, for the outline

    @property
    def content(self) -> Content:
        return self.words if isinstance(self.words, Content) else self.words()


Page = Iterable[Line]
BLANK = Line(Content())


def line(*parts: Part) -> Line:
    return Line(text(*parts))


def labelled(label: str, value: Part, width: int = 10) -> Line:
    return Line(text(value), cell((label, MUTED), width))


def section(title: str, body: Page) -> Page:
    """A heading above `body`, or nothing if `body` is empty."""
    for number, each in enumerate(body):
        if not number:
            yield from (BLANK, Line(text((title, HEADING)), level=1))
        yield each


def callout(body: Page, style: str) -> Page:
    bar = text(("▌ ", style))
    for each in body:
        yield Line(each.words, bar + each.lead, bar + " " * each.lead.cell_length)


def _lines(source: str) -> Iterator[str]:
    for match in re.finditer(rf"[^\n]{{1,{_LONGEST}}}\n?|\n", source):
        yield match[0].rstrip("\n").expandtabs(4)


def verbatim(source: str, style: str = "") -> Page:
    return (Line(partial(text, (each, style))) for each in _lines(source))


def prose(source: str, width: int = 80, style: str = "") -> Page:
    """Markdown, kept close to how it was typed: a line stays a line."""
    fence = ""

    def kind(each: str) -> str:
        nonlocal fence
        mark = _FENCE.match(each)
        if mark and (not fence or (mark[1].startswith(fence) and not mark[2].strip())):
            fence = "" if fence else mark[1]
            return "fence"
        if fence:
            return "code"
        return "table" if each.lstrip().startswith("|") else "text"

    for name, lines in groupby(_lines(source), kind):
        if name == "table":
            yield from _table(lines, width)
        elif name == "text":
            yield from (_paragraph(each, style) for each in _whole_formulas(lines))
        else:
            yield from (line((each, CODE if name == "code" else MUTED)) for each in lines)


def _whole_formulas(lines: Iterable[str]) -> Iterator[str]:
    """The lines, but those of one displayed formula together. A blank line ends any formula."""
    held: list[str] = []
    for each in lines:
        held.append(each)
        joined = "\n".join(held)
        still_open = (
            joined.count("$$") % 2
            or joined.rfind("\\[") > joined.rfind("\\]")
            or _EQUATION_MARK.findall(joined)[-1:] == ["begin"]
        )
        if not still_open:
            yield joined
        elif each.strip() and len(held) < _FORMULA_LINES:
            continue
        else:
            yield from held
        held = []
    yield from held


def _paragraph(source: str, style: str) -> Line:
    if heading := _HEADING.match(source):
        return Line(
            partial(inline, heading[2], HEADING if len(heading[1]) < 3 else "bold"),
            level=len(heading[1]),
        )
    if bullet := _BULLET.match(source):
        mark = {"-": "•", "*": "•", ">": "│"}.get(bullet[2], bullet[2])
        if bullet[3]:
            mark = "☐" if bullet[3][1] == " " else "☑"
        return Line(
            partial(inline, source[bullet.end() :], style), text((f"{bullet[1]}{mark} ", MUTED))
        )
    indent = min(len(source) - len(source.lstrip(" ")), 16)
    return Line(partial(inline, source[indent:], style), Content(" " * indent))


def _table(lines: Iterator[str], width: int) -> Page:
    # In batches, so that the columns of a very long table are not all measured at once.
    for batch, numbered in groupby(enumerate(lines), lambda pair: pair[0] // 200):
        sources = [source for _, source in numbered]
        ruled = not batch and len(sources) > 1 and not sources[1].strip("|-: ")
        if not (ruled or batch):  # without its rule it is no table: perhaps |x| < 1
            yield from (_paragraph(source, "") for source in sources)
            continue
        rows = [[inline(c) for c in split_row(s)] for n, s in enumerate(sources) if batch or n != 1]
        yield from table(rows, width, ruled)


def table(rows: list[list[Content]], width: int, header: bool = True) -> Page:
    """Columns that fit `width`. The widest give way, and their cells wrap."""
    columns = max(map(len, rows))
    room = width - 2 * (columns - 1)
    if room < 3 * columns or not columns:
        yield from (Line(text((" │ ", MUTED)).join(cells)) for cells in rows)
        return
    rows = [[*cells, *[Content()] * (columns - len(cells))] for cells in rows]
    widths = [min(room, max(1, *(cells[n].cell_length for cells in rows))) for n in range(columns)]
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    for number, cells in enumerate(rows):
        wrapped = [wrap(content, size) for content, size in zip(cells, widths, strict=True)]
        for depth in range(max(map(len, wrapped))):
            joined = Content("  ").join(
                cell(parts[depth] if depth < len(parts) else "", size)
                for parts, size in zip(wrapped, widths, strict=True)
            )
            yield Line(joined.stylize("bold") if header and not number else joined)
        if header and not number:
            yield line(("  ".join("─" * size for size in widths), MUTED))


def document(path: Path, width: int) -> Page:
    """A file's page, or the reason why it has none."""
    try:
        source = read_document(path)
    except Unreadable as error:
        yield line((f"✗ {path.name} cannot be shown: {error.cause}.", BAD))
        return
    if not source.strip():
        yield line((f"{path.name} is empty.", MUTED))
    elif path.suffix.lower() not in (".md", ".markdown"):
        yield from verbatim(source)
    else:
        blocks = front_matter.blocks(source)
        body = blocks[-1].after if blocks else 0
        yield from prose(source[body:].strip("\n"), width)
        # Last, or in a small terminal it would be all that one sees.
        yield from section("Front matter", verbatim(source[:body], MUTED))
