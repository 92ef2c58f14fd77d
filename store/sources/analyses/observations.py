"""The table of observations in `observations.md`, whatever the order of its columns."""

import re
from dataclasses import dataclass

from store.files.markdown import verbatim_spans, within
from store.files.sections import add_to_section, find_section
from store.files.tables import read_row, write_row
from store.sources.analyses.phases import read_phase
from store.sources.analyses.templates import INDEX_HEADER
from store.words import one_line

# How each column is recognised in the header, in the usual order.
_COLUMNS = {
    "id": r"^(id|#|no\b|num|obs\w*$)",
    "title": "title|topic|name",
    "phase": "phase",
    "finding": "finding|summary|result",
}
# A line that starts with a bar, or has two.
_ROW = re.compile(r"^ {0,3}(?:\||[^\n|#]+\|[^\n|]+\|).*", re.M)
_LINK = re.compile(r"\[(.*)\]\(<?([^()<>]+)>?\)")


@dataclass(frozen=True)
class Observation:
    """A row of the index."""

    id: str
    title: str
    phase: str
    finding: str
    file: str


def _rows(text: str) -> list[re.Match[str]]:
    section = find_section(text, "Index")
    code = verbatim_spans(text)
    start, end = (section.body_start, section.end) if section else (0, len(text))
    rows = _ROW.finditer(text, start, end)
    return [row for row in rows if not within(code, row.start())]


def _columns(rows: list[re.Match[str]]) -> list[str]:
    """What each column holds, going by the header; the usual order if it does not say."""
    names = [_column_name(cell) for cell in read_row(rows[0][0])] if rows else []
    return names if "id" in names and "title" in names else list(_COLUMNS)


def _column_name(header: str) -> str:
    header = header.strip("*_ ").lower()
    return next((name for name, pattern in _COLUMNS.items() if re.search(pattern, header)), "")


def read_observations(text: str) -> tuple[Observation, ...]:
    rows = _rows(text)
    columns = _columns(rows)
    found = []
    for row in rows:
        cells = dict(zip(columns, read_row(row[0], len(columns)), strict=False))
        number, title, phase, finding = (cells.get(name, "") for name in _COLUMNS)
        file = ""
        if link := _LINK.fullmatch(number):
            number, file = link[1], link[2]
        if link := _LINK.fullmatch(title):
            title, file = re.sub(r"\\([\[\]])", r"\1", link[1]).strip(), link[2]
        if re.search(r"\d", number):
            found.append(Observation(number, title, read_phase(phase), finding, file))
    return tuple(found)


def with_observation(text: str, made: Observation) -> str:
    rows = _rows(text) if find_section(text, "Index") or read_observations(text) else []
    label = re.sub(r"([\[\]])", r"\\\1", made.title)
    if label.endswith("\\"):  # which would escape the closing bracket
        label += " "
    cells = vars(made) | {"title": f"[{label}]({made.file})", "finding": one_line(made.finding)}
    row = write_row(cells.get(name, "") for name in _columns(rows))
    if not rows:
        return add_to_section(text, "Index", [*INDEX_HEADER, row])
    return f"{text[: rows[-1].end()]}\n{row}{text[rows[-1].end() :]}"
