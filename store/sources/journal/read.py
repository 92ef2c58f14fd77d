"""Reading a journal file into its entries and sections."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, count, islice
from pathlib import Path

from msgspec import structs

from store.errors import Finding
from store.files.markdown import Heading, conflict_offsets
from store.files.paths import PATIENCE_SECONDS, SETTLE_SECONDS, age, stamp
from store.files.text import Unreadable, read_text
from store.sources.journal.blocks import SECTION, Block, Run, blocks, is_template
from store.sources.journal.entry import LABELS, SECTIONS, Entry
from store.sources.journal.fast_parser import read_usual
from store.sources.journal.fields import read_entry
from store.sources.journal.front_matter import read_front_matter
from store.sources.journal.journal import Journal, Place
from store.sources.journal.values import read_category

_STRICT_LINES = len(LABELS) + 2  # with its heading, and the blank line below it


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
    known = {e.raw: e for e in earlier.entries if _stands_alone(e)} if earlier else {}
    index = read_front_matter(text)
    found = blocks(text, index.body_start, known)
    entries: list[Entry] = []
    starts: list[int] = []
    lines: list[int] = []
    sections: dict[str, Place] = {}
    unread: list[Finding] = []
    opened: tuple[str, Heading, int] | None = None  # the section being read
    # Where the sections are the usual `##`, a smaller "Notes" heading is not one of them.
    titles = (b.heading.title for b in found if isinstance(b, Block) and b.heading.level == 2)
    deepest = 2 if any(map(SECTION.fullmatch, titles)) else 6
    line, position = 1, 0
    for number, block in enumerate(found, 1):
        line += text.count("\n", position, block.start)
        position = block.start
        if isinstance(block, Run):
            entries += block.entries
            starts += accumulate((len(e.raw) + 2 for e in block.entries[:-1]), initial=position)
            lines += islice(count(line, _STRICT_LINES), len(block.entries))
            line, position = lines[-1], starts[-1]
            continue
        heading = block.heading
        raw = text[position : found[number].start if number < len(found) else None].rstrip()
        if block.is_entry:
            section = opened[0] if opened else ""
            entry = known.get(raw) or read_usual(raw) or read_entry(raw, heading.title, section)
            entries.append(entry)
            starts.append(position)
            lines.append(line)
        elif is_template(text, heading):
            continue
        elif heading.level <= 2 or (heading.level <= deepest and SECTION.fullmatch(heading.title)):
            if opened:
                sections.setdefault(opened[0], Place(opened[1].end, position, opened[2]))
            category = SECTION.fullmatch(heading.title) and read_category(heading.title)
            opened = (category, heading, line) if category else None
        elif opened:
            cause = "this heading has no entry ID and no labelled fields"
            unread.append(Finding(path, line, cause, raw))
    if opened:
        sections.setdefault(opened[0], Place(opened[1].end, len(text), opened[2]))
    if not (entries or sections) and text[index.body_start :].strip().count("\n") > 1:
        unread.append(Finding(path, 1, "no entries or sections were recognised", text))
    ends_in_entry = any(isinstance(b, Block) and b.is_entry for b in found[-1:])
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
        _with_copies_counted(entries),
        starts,
        lines,
        sections,
        index,
        tuple(unread),
        len(text),
        conflicts,
        open_ended,
    )


def _with_copies_counted(entries: list[Entry]) -> tuple[Entry, ...]:
    if len({entry.id for entry in entries}) == len(entries):
        return tuple(entries)
    uses: defaultdict[str, Iterator[int]] = defaultdict(count)
    counted = []
    for entry in entries:
        copy = next(uses[entry.id])
        counted.append(structs.replace(entry, copy=copy) if copy else entry)
    return tuple(counted)


def _stands_alone(entry: Entry) -> bool:
    """Whether an entry reads the same wherever in the file it lies."""
    named = entry.strict or (entry.id.startswith(entry.category) and entry.number > 0)
    return named and not entry.copy
