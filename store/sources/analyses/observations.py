"""The table of observations in `observations.md`, whatever the order of its columns."""

import re
from dataclasses import dataclass

from store.files.markdown import verbatim_spans, within
from store.files.sections import add_to_section, find_section
from store.sources.analyses.phases import read_phase
from store.sources.analyses.templates import INDEX_HEADER
from store.words import one_line

_COLUMNS = {
    "id": r"^(id|#|no\b|num|obs\w*$)",
    "title": "title|topic|name",
    "phase": "phase",
    "finding": "finding|summary|result",
}
_BAR = re.compile(r"(?<!\\)\|")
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
    section, code = find_section(text, "Index"), verbatim_spans(text)
    start, end = (section.body_start, section.end) if section else (0, len(text))
    rows = _ROW.finditer(text, start, end)
    return [row for row in rows if not within(code, row.start())]


def _cells(line: str) -> list[str]:
    cells = _BAR.split(line.strip().removeprefix("|"))
    return [cell.strip().replace("\\|", "|") for cell in (cells if cells[-1] else cells[:-1])]


def _columns(rows: list[re.Match[str]]) -> list[str]:
    """What each column holds, going by the header; the protocol's order if it does not say."""
    header = [cell.strip("*_ ").lower() for cell in _cells(rows[0][0])] if rows else []
    names = [next((n for n, p in _COLUMNS.items() if re.search(p, cell)), "") for cell in header]
    return names if {"id", "title"} <= set(names) else list(_COLUMNS)


def read_observations(text: str) -> tuple[Observation, ...]:
    rows, found = _rows(text), []
    columns = _columns(rows)
    for row in rows:
        cells = dict(zip(columns, _cells(row[0]), strict=False))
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
    row = "| " + " | ".join(cells.get(n, "").replace("|", "\\|") for n in _columns(rows)) + " |"
    if not rows:
        return add_to_section(text, "Index", [*INDEX_HEADER, row])
    return f"{text[: rows[-1].end()]}\n{row}{text[rows[-1].end() :]}"
