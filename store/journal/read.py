"""Reading a journal file into its entries and sections."""

import os
import re
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from store.errors import Finding
from store.files.markdown import Heading, conflict_offsets, headings, verbatim_spans
from store.files.paths import stamp
from store.files.safe import PATIENCE_SECONDS, SETTLE_SECONDS, age
from store.files.text import Unreadable, read_text
from store.journal.entry import SECTIONS, Entry
from store.journal.fields import read_entry, read_fields, read_strict, read_title
from store.journal.index import read_index
from store.journal.journal import Journal, Place
from store.journal.values import read_category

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
_SECTION = re.compile(
    r"[\W\d]*(proofs?( attempts?)?|literature( search(es)?)?|computations?|(general )?notes?)\b"
    r"[\W\d]*",
    re.I,
)


def read_journal(path: Path, slug: str, earlier: Journal | None = None) -> Journal:
    """The journal as it is now. A missing file is empty; an unreadable one says why."""
    try:
        seen = stamp(path)
        return replace(parse_journal(read_text(path), path, slug, earlier), stamp=seen)
    except FileNotFoundError:
        return Journal(path, slug)
    except Unreadable as error:
        return Journal(path, slug, unread=(Finding(path, 1, f"cannot be read: {error.cause}"),))


def read_settled(path: Path, slug: str) -> Journal:
    """The journal, once it is not half-written: a check of half a journal would miss dead ends."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    journal = None
    while True:
        seen = stamp(path)
        journal = read_journal(path, slug, journal)
        doubtful = journal.cut_short and age(seen) < SETTLE_SECONDS and os.path.exists(path)
        if not (doubtful or stamp(path) != seen) or time.monotonic() > deadline:
            return journal
        time.sleep(0.02)


def parse_journal(text: str, path: Path, slug: str, earlier: Journal | None = None) -> Journal:
    """Entries whose text is the same as in `earlier` are not parsed again."""
    known = {e.raw: e for e in earlier.entries if e.id.startswith(e.category) and not e.copy
             and e.number} if earlier else {}  # fmt: skip
    index = read_index(text)
    starts = _block_starts(text, _all_headings(text, index.body_start))
    entries: list[Entry] = []
    places: dict[str, Place] = {}
    sections: dict[str, Place] = {}
    unread: list[Finding] = []
    copies: Counter[str] = Counter()
    opened: tuple[str, Heading, int] | None = None  # the section being read
    # Where the sections are the usual `##`, a smaller "Notes" heading is not one of them.
    deepest = 2 if any(h.level == 2 and _SECTION.fullmatch(h.title) for h, _ in starts) else 6
    line, position = 1, 0
    for number, (heading, is_entry) in enumerate(starts, 1):
        end = starts[number][0].start if number < len(starts) else len(text)
        line += text.count("\n", position, heading.start)
        position = heading.start
        raw = text[position:end].rstrip()
        if is_entry:
            section = opened[0] if opened else ""
            entry = known.get(raw) or read_strict(raw) or read_entry(raw, heading.title, section)
            if entry.id in places:
                copies[entry.id] += 1
                entry = entry._replace(copy=copies[entry.id])
            entries.append(entry)
            places[entry.key if entry.copy else entry.id] = Place(
                position, position + len(raw), line
            )
        elif _is_template(text, heading):
            continue
        elif heading.level <= 2 or (heading.level <= deepest and _SECTION.fullmatch(heading.title)):
            if opened:
                sections.setdefault(opened[0], Place(opened[1].end, position, opened[2]))
            category = _SECTION.fullmatch(heading.title) and read_category(heading.title)
            opened = (category, heading, line) if category else None
        elif opened:
            cause = "this heading has no entry ID and no labelled fields"
            unread.append(Finding(path, line, cause, raw))
    if opened:
        sections.setdefault(opened[0], Place(opened[1].end, len(text), opened[2]))
    if not (entries or sections) and text[index.body_start :].strip().count("\n") > 1:
        unread.append(Finding(path, 1, "no entries or sections were recognised", text))
    ends_in_entry = bool(starts) and starts[-1][1]
    open_ended = (
        not text.endswith("\n")
        or len(sections) < len(SECTIONS)
        or (not entries[-1].insight if ends_in_entry else text.rstrip().endswith("Notes"))
    )
    # One in the front matter alone is repaired like any other fault there.
    conflicts = any(offset >= index.body_start for offset in conflict_offsets(text))
    return Journal(
        path,
        slug,
        tuple(entries),
        places,
        sections,
        index,
        tuple(unread),
        len(text),
        conflicts,
        open_ended,
    )


def _all_headings(text: str, start: int) -> list[Heading]:
    found = headings(text, start)
    # Looking at every line is slow, and needed only if some entry's time has no heading above it.
    if text.count("Timestamp", start) <= sum(heading.level == 3 for heading in found):
        return found
    unmarked = list(_UNMARKED.finditer(text, start))
    quoted = verbatim_spans(text) if unmarked else []
    found += [
        Heading(3, match[1].rstrip(), *match.span())
        for match in unmarked
        if not any(first <= match.start() < last for first, last in quoted)
    ]
    return sorted(found, key=lambda heading: heading.start)


def _block_starts(text: str, found: list[Heading]) -> list[tuple[Heading, bool]]:
    """The headings that start a block, and whether it is an entry. The rest lie inside entries."""
    starts: list[tuple[Heading, bool]] = []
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
            starts.append((heading, True))  # the usual case, quickly
            inside = 3
            continue
        deeper = 0 < inside < heading.level and title not in SECTIONS.values()
        numbered = bool(_USUAL.match(title) or read_title(title))
        if inside and not numbered and not deeper:
            following = range(number, min(number + _LOOK_AHEAD, len(found)))
            blocks = (text[found[n].start : ends[n]] for n in following)
            if within := _headings_within(text[starts[-1][0].start : heading.start], blocks):
                resume = number + within
                continue
        if (not numbered or title[-1] in "}>]") and _is_template(text, heading):
            is_entry, deeper = False, deeper and not _BLANK_TIME.match(text, heading.end)
        elif numbered and heading.level > 1 and not deeper:
            is_entry = True
        elif not numbered and (heading.level == 1 or _SECTION.fullmatch(title)):
            is_entry = False
        else:
            labelled = len(_names(text[heading.start : ends[number]]))
            is_entry = labelled >= 2 and (numbered or not deeper)
        if is_entry or not deeper:
            starts.append((heading, is_entry))
            inside = heading.level if is_entry else 0
    return starts


def _names(block: str) -> set[str]:
    return {field.name for field in read_fields(block) if field.name}


def _headings_within(entry: str, blocks: Iterable[str]) -> int:
    """How many of the next headings lie in a value: the entry's other fields come after them."""
    names = _names(entry)
    if not names or "insight" in names:
        return 0
    for number, block in enumerate(blocks, 1):
        if more := _names(block):
            return 0 if more & names else number
    return 0


def _is_template(text: str, heading: Heading) -> bool:
    if _BLANK_TIME.match(text, heading.end):
        return True
    return bool(_TEMPLATE.search(heading.title)) and not read_title(heading.title)
