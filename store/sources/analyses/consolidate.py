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

# A link's target. Code and mathematics come first, to be passed over; neither runs into a table's
# next cell.
_TARGET = re.compile(
    r"^ +(?P<fence>```+|~~~+)[^`\n]*\n(?: .*\n|\n)*? +(?P=fence)"  # an indented block of code
    r"|(?<!`)(?P<ticks>`++)(?:(?! \| )[^\n])+?(?P=ticks)"  # `code`
    r"|\$(?!\s)(?:(?! \| )[^$\n])+(?<!\s)\$(?!\d)"  # $mathematics$
    r"|(?:(?<!\\)\]\("  # what comes before the target in [words](target)
    r"|^\[(?!\^)[^\]\n]+\]: +(?=<|\S+(?: +[\"'(].*)? *$))"  # or in [label]: target "title"
    r"<?(?P<to>[^\s()<>]+)",
    re.M,
)
_NOT_RELATIVE = re.compile(r"[#/]|[A-Za-z][\w+.-]*:")
_UNFILLED_SECTION = re.compile(r"^## .*\n+\*\(to be [^\n]*\)\*(?:\n+(?=## )|\Z)", re.M)
# The file's title, and the hints in italics below it.
_TITLE = re.compile(r"\A\s*# .*\n(?:\s*\*[^*\n]+\*[^\S\n]*(?:\n|\Z))*")


def as_section(name: str, text: str) -> str:
    """A file of the analysis `name` as one section, with its headings demoted and links mended."""
    text = _TITLE.sub("", text + "\n").strip()
    text = _UNFILLED_SECTION.sub("", text).strip()
    code = verbatim_spans(text)
    edits = []
    for heading in headings(text):
        if heading.level < 6:
            at = text.index("#", heading.start)
            edits.append(Edit(at, at, "##" if heading.level == 1 else "#"))
    for match in _TARGET.finditer(text):
        target = match["to"]
        if target and not within(code, match.start()) and not _NOT_RELATIVE.match(target):
            edits.append(Edit(*match.span("to"), posixpath.normpath(f"{name}/{target}")))
    return f"## {name}\n{apply_edits(text, edits)}\n{_missing_closer(text)}".rstrip() + "\n"


def _missing_closer(text: str) -> str:
    """What closes a fence or comment that was left open, and would swallow the older analyses."""
    code = verbatim_spans(text)
    for fence in re.finditer(r"(?m)^(```+|~~~+)[^`\n]*$", text):
        if not within(code, fence.start()):
            return fence[1]
    return "-->" if f"\n{text}".rfind("\n<!--") > text.rfind("-->") else ""


def archived(path: Path) -> dict[str, str]:
    """The sections of a consolidated file, by the name of their analysis."""
    return _archived(documents([path])[0])


@lru_cache(maxsize=4)  # every analysis in a list asks
def _archived(document: Document) -> dict[str, str]:
    found = sections(text_if_any(document.path))
    return {each.title.split()[0]: each.body for each in found if each.level == 2 and each.title}


def is_merged(folder: Path) -> bool:
    files = (named(folder.parent, name) for name, _ in CONSOLIDATED.values())
    return any(folder.name in archived(file) for file in files)


def merged(consolidated: str, name: str, section: str) -> str:
    """The consolidated file with `section` first, in place of any earlier one for `name`."""
    for old in reversed(sections(consolidated)):
        if old.level == 2 and old.title.split()[:1] == [name]:
            consolidated = consolidated[: old.start] + consolidated[old.end :]
    first = next((each for each in sections(consolidated) if each.level == 2), None)
    if first is None:
        return ending(consolidated) + section
    return f"{consolidated[: first.start]}{section}\n{consolidated[first.start :]}"
