"""Cutting a journal's body into blocks: entries, sections, and what is neither."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from store.files.markdown import Heading, headings_in, verbatim_spans, visible_spans, within
from store.sources.journal.entry import SECTIONS, Entry
from store.sources.journal.fast_parser import read_strict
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


class Run(NamedTuple):
    """Entries in the protocol's strict form, one blank line apart, with another such below them.

    Nothing in a run can be taken for anything else, so it is spared the slow search for headings.
    """

    start: int
    end: int
    entries: list[Entry]


class Block(NamedTuple):
    heading: Heading
    is_entry: bool

    @property
    def start(self) -> int:
        return self.heading.start


def blocks(text: str, start: int, known: Mapping[str, Entry]) -> list[Block | Run]:
    """The blocks in order, each up to the next. `known` has entries already read, by their text."""
    found: list[Heading | Run] = []
    gaps = []  # between the runs
    for first, last in visible_spans(text, start):
        for run in _runs(text, first, last, known):
            found += [*headings_in(text, first, run.start), run]
            gaps.append((start, run.start))
            start = first = run.end
        found += headings_in(text, first, last)
    gaps.append((start, len(text)))
    # Looking at every line is slow, and needed only if some entry's time has no heading above it.
    titles = (each.title for each in found if isinstance(each, Heading) and each.level == 3)
    marked = sum(1 for title in titles if _USUAL.match(title) or read_title(title))
    if sum(text.count("Timestamp", *gap) for gap in gaps) > marked:
        found = sorted([*found, *_unmarked(text, gaps)], key=lambda each: each.start)
    return _block_starts(text, found)


def _runs(text: str, start: int, stop: int, known: Mapping[str, Entry]) -> Iterator[Run]:
    entries: list[Entry] = []
    first = last = at = text.find("\n### ", start, stop) + 1
    while at:
        end = text.find("\n\n### ", at, stop)
        raw = text[at:end] if end > 0 else ""
        entry = (known and known.get(raw)) or read_strict(raw)  # hashing a text takes time
        if entry and entry.strict and not raw[-1].isspace():
            entries.append(entry)
            last = at
        else:
            if entries[1:]:  # what follows the last one may belong to it
                yield Run(first, last, entries[:-1])
            entries, first = [], end + 2
        at = end + 2 if end > 0 else 0


def _unmarked(text: str, spans: Iterable[tuple[int, int]]) -> list[Heading]:
    found = [match for span in spans for match in _UNMARKED.finditer(text, *span)]
    quoted = verbatim_spans(text) if found else []
    return [Heading(3, m[1].rstrip(), *m.span()) for m in found if not within(quoted, m.start())]


def _block_starts(text: str, found: list[Heading | Run]) -> list[Block | Run]:
    """The headings that start a block, and whether it is an entry. The rest lie inside entries."""
    starts: list[Block | Run] = []
    inside = 0  # the level of the entry being read
    ends = [*(heading.start for heading in found[1:]), len(text)]
    resume = 0
    for number, heading in enumerate(found):
        if number < resume:
            continue
        if isinstance(heading, Run):
            starts.append(heading)
            inside = 3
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
            ahead = takewhile(lambda n: isinstance(found[n], Heading), near)
            following = (text[found[n].start : ends[n]] for n in ahead)
            if inner := _headings_within(text[starts[-1].start : heading.start], following):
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
