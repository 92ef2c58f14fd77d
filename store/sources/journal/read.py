"""Reading a journal file into its entries and sections."""

from dataclasses import replace
from pathlib import Path

from msgspec import structs

from store.errors import Finding
from store.files import front_matter
from store.files.markdown import conflict_offsets
from store.files.paths import stamp
from store.files.settled import read_settled
from store.files.text import Unreadable, read_file
from store.sources.journal.blocks import SECTION, Block, blocks, is_template
from store.sources.journal.entry import SECTIONS, Entry
from store.sources.journal.fast_parser import read_usual
from store.sources.journal.fields import read_entry
from store.sources.journal.journal import Journal, Place
from store.sources.journal.values import read_category


def read_journal(path: Path, slug: str, earlier: Journal | None = None) -> Journal:
    """The journal, once it is not half-written. A missing file is empty; a bad one says why.

    `earlier` is the same journal as it was last read.
    """

    def looks_half_written(journal: Journal) -> bool:
        if journal.size and journal.stamp is None:
            return True
        if earlier is None:
            return journal.cut_short and path.exists()
        # A file that always ends oddly is not doubted each time that it grows.
        has_shrunk = journal.size < earlier.size or len(journal.entries) < len(earlier.entries)
        return has_shrunk and (journal.cut_short or journal.open_ended)

    return read_settled([path], lambda: _read_as_it_is(path, slug, earlier), looks_half_written)


def _read_as_it_is(path: Path, slug: str, earlier: Journal | None) -> Journal:
    seen = stamp(path)
    try:
        file = read_file(path)
    except FileNotFoundError:
        return Journal(path, slug)
    except Unreadable as error:
        return Journal(path, slug, unread=(error.finding,))
    if stamp(path) != seen:
        seen = None
    journal = parse_journal(file.text, path, slug, earlier)
    return replace(journal, stamp=seen, encoding_notice=file.encoding_notice)


def parse_journal(text: str, path: Path, slug: str, earlier: Journal | None = None) -> Journal:
    """Entries whose text is the same as in `earlier` are not parsed again."""
    known = {e.raw: e for e in earlier.entries if _stands_alone(e)} if earlier else {}
    body_start = max((block.after for block in front_matter.blocks(text)), default=0)
    found = blocks(text, body_start)
    ends = [*(block.heading.start for block in found[1:]), len(text)]
    deepest = _deepest_section_level(found)
    entries: list[Entry] = []
    starts: list[int] = []
    lines: list[int] = []
    sections: dict[str, Place] = {}
    unread: list[Finding] = []
    category, section = "", Place(0, 0, 0)  # of the section being read, if there is one
    line, position = 1, 0
    for (heading, is_entry), end in zip(found, ends, strict=False):
        line += text.count("\n", position, heading.start)
        position = heading.start
        raw = text[position:end].rstrip()
        if is_entry:
            entry = known.get(raw) or read_usual(raw) or read_entry(raw, heading.title, category)
            entries.append(entry)
            starts.append(position)
            lines.append(line)
            continue
        if is_template(text, heading):
            continue
        is_section = heading.level <= deepest and SECTION.fullmatch(heading.title)
        if is_section or heading.level <= 2:
            if category:
                sections.setdefault(category, section._replace(end=position))
            category = read_category(heading.title) if is_section else ""
            section = Place(heading.end, len(text), line)
        elif category:
            cause = "this heading has no entry ID and no labelled fields"
            unread.append(Finding(path, line, cause, raw))
    if category:
        sections.setdefault(category, section)
    if not (entries or sections) and text[body_start:].strip().count("\n") > 1:
        unread.append(Finding(path, 1, "no entries or sections were recognised", text))
    if found and found[-1].is_entry:
        lacks_its_end = not entries[-1].insight
    else:
        lacks_its_end = text.rstrip().endswith("Notes")
    return Journal(
        path,
        slug,
        entries=_with_copies_counted(entries),
        starts=starts,
        lines=lines,
        sections=sections,
        head=text[:body_start],
        unread=tuple(unread),
        size=len(text),
        # A conflict in the front matter alone is repaired like any other fault there.
        conflicts=any(offset >= body_start for offset in conflict_offsets(text)),
        open_ended=lacks_its_end or not text.endswith("\n") or len(sections) < len(SECTIONS),
    )


def _deepest_section_level(found: list[Block]) -> int:
    """Where the sections are the usual `##`, a smaller "Notes" heading is not one of them."""
    titles = (block.heading.title for block in found if block.heading.level == 2)
    return 2 if any(map(SECTION.fullmatch, titles)) else 6


def _with_copies_counted(entries: list[Entry]) -> tuple[Entry, ...]:
    uses: dict[str, int] = {}
    counted = []
    for entry in entries:
        copy = uses.get(entry.id, 0)
        uses[entry.id] = copy + 1
        counted.append(structs.replace(entry, copy=copy) if copy else entry)
    return tuple(counted)


def _stands_alone(entry: Entry) -> bool:
    """Whether an entry reads the same wherever in the file it lies."""
    return entry.id.startswith(entry.category) and not entry.id.endswith("?") and not entry.copy
