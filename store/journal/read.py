"""Reading a journal file into its entries and sections."""

import os
import re
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from store.errors import Finding
from store.files.markdown import Heading, headings
from store.files.paths import stamp
from store.files.safe import PATIENCE_SECONDS, SETTLE_SECONDS, age
from store.files.text import Unreadable, read_text
from store.journal.entry import SECTIONS, Entry
from store.journal.fields import read_entry, read_fields, read_strict, read_title
from store.journal.index import read_index
from store.journal.journal import Journal, Place
from store.journal.values import read_category

_TEMPLATE = re.compile(r"\{\w+\}|\b[A-Z]+-(NNN|XXX)\b")
_SECTION = re.compile(
    r"[\W\d]*(proofs?( attempts?)?|literature( search(es)?)?|computations?|(general )?notes?)\b"
    r"[\W\d]*",
    re.I,
)


def read_journal(path: Path, slug: str, earlier: Journal | None = None) -> Journal:
    """The journal as it is now. A missing file is empty; an unreadable one says why."""
    try:
        return parse_journal(read_text(path), path, slug, earlier)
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
    starts = _block_starts(text, headings(text, index.body_start))
    entries: list[Entry] = []
    places: dict[str, Place] = {}
    sections: dict[str, Place] = {}
    unread: list[Finding] = []
    copies: Counter[str] = Counter()
    opened: tuple[str, Heading, int] | None = None  # the section being read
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
                entry = replace(entry, copy=copies[entry.id])
            entries.append(entry)
            places[entry.key] = Place(position, position + len(raw), line)
        elif heading.level <= 2 or _SECTION.fullmatch(heading.title):
            if opened:
                sections.setdefault(opened[0], Place(opened[1].end, position, opened[2]))
            category = _SECTION.fullmatch(heading.title) and read_category(heading.title)
            opened = (category, heading, line) if category else None
        elif opened and not _TEMPLATE.search(heading.title):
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
    return Journal(
        path, slug, tuple(entries), places, sections, index, tuple(unread), len(text), open_ended
    )


def _block_starts(text: str, found: list[Heading]) -> list[tuple[Heading, bool]]:
    """The headings that start a block, and whether it is an entry. The rest lie inside entries."""
    starts = []
    inside = 0  # the level of the entry being read
    for number, heading in enumerate(found, 1):
        title = heading.title
        deeper = 0 < inside < heading.level
        if heading.level > 1 and not deeper and _is_numbered(title):
            is_entry = True
        elif heading.level == 1 or _TEMPLATE.search(title) or _SECTION.fullmatch(title):
            is_entry = False
        else:
            end = found[number].start if number < len(found) else len(text)
            labelled = sum(bool(field.name) for field in read_fields(text[heading.start : end]))
            is_entry = labelled >= 2 and (not deeper or _is_numbered(title))
        if is_entry or not deeper:
            starts.append((heading, is_entry))
            inside = heading.level if is_entry else 0
    return starts


_USUAL = re.compile(r"(?:PROOF|LIT|COMP|NOTE)-\d{3}:")


def _is_numbered(title: str) -> bool:
    return bool(_USUAL.match(title) or read_title(title))
