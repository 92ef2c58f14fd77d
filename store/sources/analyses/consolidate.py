"""Merging a closed analysis into FINDINGS.md and DECISIONS.md."""

import posixpath
import re
from functools import lru_cache
from pathlib import Path

from store.files.documents import Document, documents, text_if_any
from store.files.edits import apply_edits
from store.files.markdown import headings, verbatim_spans, within
from store.files.paths import named
from store.files.sections import ending, sections
from store.files.text import Edit
from store.sources.analyses.templates import CONSOLIDATED

# Code and mathematics come first, to be passed over. Neither runs into a table's next cell.
_TARGET = re.compile(
    r"^ +(?P<fence>```+|~~~+)[^`\n]*\n(?: .*\n|\n)*? +(?P=fence)"
    r"|(?<!`)(?P<ticks>`++)(?:(?! \| )[^\n])+?(?P=ticks)"
    r"|\$(?!\s)(?:(?! \| )[^$\n])+(?<!\s)\$(?!\d)"
    r"|(?:(?<!\\)\]\(|^\[(?!\^)[^\]\n]+\]: +(?=<|\S+(?: +[\"'(].*)? *$))<?(?P<to>[^\s()<>]+)",
    re.M,
)
_UNFILLED = re.compile(r"^## .*\n+\*\(to be [^\n]*\)\*(?:\n+(?=## )|\Z)", re.M)
_ELSEWHERE = re.compile(r"[#/]|[A-Za-z][\w+.-]*:")
_TITLE = re.compile(r"\A\s*# .*\n(?:\s*\*[^*\n]+\*[^\S\n]*(?:\n|\Z))*")


def as_section(name: str, text: str) -> str:
    """A file of the analysis `name` as one section: headings demoted, and links still leading."""
    text = _UNFILLED.sub("", _TITLE.sub("", text + "\n").strip()).strip()
    code = verbatim_spans(text)
    edits = []
    for heading in headings(text):
        if heading.level < 6:
            at = text.index("#", heading.start)
            edits.append(Edit(at, at, "##" if heading.level == 1 else "#"))
    for match in _TARGET.finditer(text):
        quoted = within(code, match.start())
        if match["to"] and not quoted and not _ELSEWHERE.match(match["to"]):
            edits.append(Edit(*match.span("to"), posixpath.normpath(f"{name}/{match['to']}")))
    # A fence or comment that was left open would swallow the older analyses below.
    fences = (m for m in re.finditer(r"(?m)^(```+|~~~+)[^`\n]*$", text))
    unclosed = next((m[1] for m in fences if not within(code, m.start())), "")
    if not unclosed and f"\n{text}".rfind("\n<!--") > text.rfind("-->"):
        unclosed = "-->"
    return f"## {name}\n{apply_edits(text, edits)}\n{unclosed}".rstrip() + "\n"


def archived(path: Path) -> dict[str, str]:
    """The sections of a consolidated file, by the name of their analysis."""
    return _archived(documents([path])[0])


@lru_cache(maxsize=4)  # every analysis in a list asks
def _archived(document: Document) -> dict[str, str]:
    found = sections(text_if_any(document.path))
    return {each.title.split()[0]: each.body for each in found if each.level == 2 and each.title}


def is_merged(folder: Path) -> bool:
    return any(folder.name in archived(named(folder.parent, n)) for n, _ in CONSOLIDATED.values())


def merged(consolidated: str, name: str, section: str) -> str:
    """The consolidated file with `section` first, in place of any earlier one for `name`."""
    for old in reversed(sections(consolidated)):
        if old.level == 2 and old.title.split()[:1] == [name]:
            consolidated = consolidated[: old.start] + consolidated[old.end :]
    first = next((each for each in sections(consolidated) if each.level == 2), None)
    if first is None:
        return ending(consolidated) + section
    return f"{consolidated[: first.start]}{section}\n{consolidated[first.start :]}"
