"""Merging a closed analysis into FINDINGS.md and DECISIONS.md."""

import posixpath
import re

from store.files.edits import apply_edits
from store.files.markdown import headings, verbatim_spans
from store.files.sections import ending, sections
from store.files.text import Edit

_TARGET = re.compile(r"`[^`\n]*`|\$[^$\n]+\$|(?:(?<!\\)\]\(|^\[[^\]\n]+\]: +)<?([^\s()<>]+)", re.M)
_ELSEWHERE = re.compile(r"[#/]|[A-Za-z][\w+.-]*:")
_TITLE = re.compile(r"\A\s*# .*\n(?:\s*\*[^*\n]+\*[^\S\n]*(?:\n|\Z))*")


def as_section(name: str, text: str) -> str:
    """A file of the analysis `name` as one section: headings demoted, and links still leading."""
    text = _TITLE.sub("", text).strip()
    code = verbatim_spans(text)
    edits = [
        Edit(at, at, "#" * (2 if heading.level == 1 else 1))
        for heading in headings(text)
        if heading.level < 6 and (at := text.index("#", heading.start)) >= 0
    ]
    for match in _TARGET.finditer(text):
        quoted = any(start <= match.start() < end for start, end in code)
        if match[1] and not quoted and not _ELSEWHERE.match(match[1]):
            edits.append(Edit(*match.span(1), posixpath.normpath(f"{name}/{match[1]}")))
    # A fence that was left open would swallow the older analyses below.
    fences = (m for m in re.finditer(r"(?m)^(```+|~~~+)[^`\n]*$", text))
    unclosed = next((m[1] for m in fences if not any(a <= m.start() < b for a, b in code)), "")
    return f"## {name}\n{apply_edits(text, edits)}\n{unclosed}".rstrip() + "\n"


def merged(consolidated: str, name: str, section: str) -> str:
    """The consolidated file with `section` first, in place of any earlier one for `name`."""
    for old in reversed(sections(consolidated)):
        if old.level == 2 and old.title.split()[:1] == [name]:
            consolidated = consolidated[: old.start] + consolidated[old.end :]
    first = next((each for each in sections(consolidated) if each.level == 2), None)
    if first is None:
        return ending(consolidated) + section
    return f"{consolidated[: first.start]}{section}\n{consolidated[first.start :]}"
