"""Cutting a journal's body into blocks: entries, sections, and what is neither."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from store.files.markdown import Heading, headings, verbatim_spans, within
from store.sources.journal.entry import SECTIONS
from store.sources.journal.fields import read_fields, read_title

_TEMPLATE = re.compile(r"(?:^|\s)\{\w+\}|[A-Z]\W?-\W?(?:NNN|XXX|nnn|xxx|###)|^<\w+>|^\[ID\]")
# A template that was given a number: its time is still a blank to fill in.
_BLANK_TIME = re.compile(r"\W*+Timestamp[\s:*]*(?:[{<\[][A-Za-z]|YYYY)")
_LOOK_AHEAD = 8  # headings
_USUAL = re.compile(r"(?:PROOF|LIT|COMP|NOTE)-\d{3,9}:")
# A line that does the work of a heading: bold, indented or bare, with an ID and then a time.
_UNMARKED = re.compile(
    r"^(?! ?#)(?:\x1b\[[\d;]*m)?[ #>-]{0,8}"
    r"([*_`\[]{0,3}(?:PROOF|LIT|COMP|NOTE)-\d[^\n\x1b]*+)[^\n]*"
    r"(?=\n+(?:[-=]{3,}\n+)?(?:[-*+] )?[*_]*Timestamp)",
    re.M,
)
SECTION = re.compile(
    r"[\W\d]*(proofs?( attempts?)?|literature( search(es)?)?|computations?|(general )?notes?)\b"
    r"[\W\d]*",
    re.I,
)


class Block(NamedTuple):
    heading: Heading
    is_entry: bool


def blocks(text: str, start: int) -> list[Block]:
    """The blocks in order, each up to the next."""
    found = headings(text, start)
    # Looking at every line is slow, and needed only if some entry's time has no heading above it.
    titles = (heading.title for heading in found if heading.level == 3)
    marked = sum(1 for title in titles if _USUAL.match(title) or read_title(title))
    if text.count("Timestamp", start) > marked:
        found = sorted([*found, *_unmarked(text, start)], key=lambda heading: heading.start)
    return _block_starts(text, found)


def _unmarked(text: str, start: int) -> list[Heading]:
    found = list(_UNMARKED.finditer(text, start))
    quoted = verbatim_spans(text) if found else []
    return [Heading(3, m[1].rstrip(), *m.span()) for m in found if not within(quoted, m.start())]


def _block_starts(text: str, found: list[Heading]) -> list[Block]:
    """The headings that start a block, and whether it is an entry. The rest lie inside entries."""
    starts: list[Block] = []
    inside = 0  # the level of the entry being read
    ends = [*(heading.start for heading in found[1:]), len(text)]
    resume = 0
    for number, heading in enumerate(found):
        if number < resume:
            continue
        title = heading.title
        if (
            heading.level == 3
            and inside in (0, 3)
            and _USUAL.match(title)
            and title[-1] not in "}>]"
        ):
            starts.append(Block(heading, True))  # the usual case, quickly
            inside = 3
            continue
        deeper = 0 < inside < heading.level and title not in SECTIONS.values()
        numbered = bool(_USUAL.match(title) or read_title(title))
        if inside and not numbered and not deeper:
            near = range(number, min(number + _LOOK_AHEAD, len(found)))
            following = (text[found[n].start : ends[n]] for n in near)
            if inner := _headings_within(text[starts[-1].heading.start : heading.start], following):
                resume = number + inner
                continue
        if (not numbered or title[-1] in "}>]") and is_template(text, heading):
            is_entry, deeper = False, deeper and not _BLANK_TIME.match(text, heading.end)
        elif numbered and heading.level > 1 and not deeper:
            is_entry = True
        elif not numbered and (heading.level == 1 or SECTION.fullmatch(title)):
            is_entry = False
        else:
            labelled = len(_names(text[heading.start : ends[number]]))
            is_entry = labelled >= 2 and (numbered or not deeper)
        if is_entry or not deeper:
            starts.append(Block(heading, is_entry))
            inside = heading.level if is_entry else 0
    return starts


def _names(block: str) -> set[str]:
    return {field.name for field in read_fields(block) if field.name}


def _headings_within(entry: str, following: Iterable[str]) -> int:
    """How many of the next headings lie in a value: the entry's other fields come after them."""
    names = _names(entry)
    if not names or "insight" in names:
        return 0
    for number, block in enumerate(following, 1):
        if more := _names(block):
            return 0 if more & names else number
    return 0


def is_template(text: str, heading: Heading) -> bool:
    if _BLANK_TIME.match(text, heading.end):
        return True
    return bool(_TEMPLATE.search(heading.title)) and not read_title(heading.title)
