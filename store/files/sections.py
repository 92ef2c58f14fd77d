"""Reading and changing a Markdown document by its sections."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from store.files.edits import edits_between
from store.files.markdown import headings
from store.files.safe import Change, rewrite
from store.files.text import TextFile

# A line that only says what belongs there, such as *(to be filled)*.
HINT = re.compile(r"^[^\S\n]*[*_]\((?!none\)|n/a\))[^\n]*\)[*_][^\S\n]*(?:\n|\Z)", re.M | re.I)


class Section(NamedTuple):
    title: str
    level: int
    start: int  # of its heading
    body_start: int
    end: int  # where the next heading of its level, or a higher one, starts
    body: str


def sections(text: str, level: int = 2) -> list[Section]:
    found = [heading for heading in headings(text) if heading.level <= level]
    ends = [*(heading.start for heading in found[1:]), len(text)]
    result = []
    for heading, end in zip(found, ends, strict=False):
        body_start = min(heading.end + 1, end)
        body = text[body_start:end].strip()
        result.append(Section(heading.title, heading.level, heading.start, body_start, end, body))
    return result


def find_section(text: str, title: str) -> Section | None:
    """The first section whose heading starts with these words, in any case or decoration."""
    words = r"[\W_]*".join(re.findall(r"\w+", title))
    start = re.compile(rf"[\W\d_]*{words}(?![^\W_])", re.I)
    return next((s for s in sections(text) if s.level > 1 and start.match(s.title)), None)


def ending(text: str) -> str:
    """`text`, ready for a new block below it."""
    return text if not text or text.endswith("\n\n") else text.removesuffix("\n") + "\n\n"


def add_to_section(text: str, title: str, lines: Sequence[str]) -> str:
    """Add lines at the end of a section, in place of its hint. A missing section is made."""
    block = "".join(f"{line}\n" for line in lines)
    section = find_section(text, title)
    if not block:
        return text
    if section is None:
        return f"{ending(text)}## {title}\n{block}"
    head = text[: section.body_start].removesuffix("\n") + "\n"
    body = HINT.sub("", text[section.body_start : section.end])
    kept = body.rstrip("\n")
    if kept:
        kept += "\n"
    gap = body[len(kept) :]
    return head + kept + block + gap + text[section.end :]


def revise(
    root: Path, path: Path, edit: Callable[[str], str], template: str = ""
) -> tuple[str, ...]:
    """Change a document, which starts as `template` if it is missing. Returns warnings."""

    def change(file: TextFile, recent: bool) -> Change[None]:
        return Change(edits_between(file.text, edit(file.text or template)), None)

    return rewrite(root, path, change).warnings
