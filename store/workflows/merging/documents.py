"""Merging STATE.md, and the analyses' consolidated files."""

import re
from collections import Counter

from store.files import times
from store.files.edits import split_lines
from store.files.sections import find_section, sections
from store.sources.journal.front_matter import read_front_matter
from store.workflows.merging import blocks
from store.workflows.merging.blocks import Blocks, by_lines, cut, key_blocks, merge_blocks
from store.workflows.merging.front_matter import merge_key
from store.workflows.merging.lines import Pieces, Three, ended

_COUNT = re.compile(r"""^(session_count *: *["']?)(\d{1,9})""", re.M | re.I)
_ROWS = re.compile(r"^ *\|[ :|]*-[-:| ]*\n((?: *\|.*\n)*)", re.M)  # below a table's rule
_ANALYSIS = re.compile(r"analysis_(\d{4}-\d\d-\d\d)?\S*")


def merge_state(texts: Three[str]) -> Pieces:
    """The rows and the count are merged first and put into every version; then the rest."""
    texts = Three(*map(ended, texts))
    tables = Three(*map(_history, texts))
    rows = Three(*(Counter(split_lines(table[1]) if table else ()) for table in tables))
    united = _united(rows)
    heads = []
    bodies = []
    for text, table in zip(texts, tables, strict=True):
        if table and tables.ours and tables.theirs:
            text = text[: table.start(1)] + united + text[table.end(1) :]
        body_start = read_front_matter(text).body_start
        heads.append(text[:body_start])
        bodies.append(_sections(text[body_start:]))
    heads = _with_sessions_added_up(heads, rows)
    keys = Three(*(key_blocks(head, read_front_matter(head)) for head in heads))
    return merge_blocks(keys, _merge_state_key) + merge_blocks(Three(*bodies), by_lines, "\n")


def _with_sessions_added_up(heads: list[str], rows: Three[Counter[str]]) -> list[str]:
    """Each version's front matter, counting the sessions of both sides if both had any."""
    base, ours, theirs = (int(match[2]) if match else 0 for match in map(_COUNT.search, heads))
    if ours <= base or theirs <= base:
        return heads
    # A session that reached both sides, as by a cherry-pick, counts once.
    shared = (rows.ours & rows.theirs) - rows.base
    twice = sum(n for row, n in shared.items() if re.search("Resumed|Problem created", row))
    total = max(ours + theirs - base - twice, ours, theirs)
    return [_COUNT.sub(rf"\g<1>{total}", head, count=1) for head in heads]


def _history(text: str) -> re.Match[str] | None:
    section = find_section(text, "History")
    return _ROWS.search(text, section.body_start, section.end) if section else None


def _united(rows: Three[Counter[str]]) -> str:
    """The rows that neither side removed, in time order. An undated one follows its neighbour."""
    moments = {}
    for side in rows:
        last = times.EPOCH
        for row in side:
            last = times.time_or_none(row.split("|")[1].strip()) or last
            moments[row] = last
    removed = rows.base - (rows.ours & rows.theirs)
    kept = (rows.base | rows.ours | rows.theirs) - removed
    return "".join(sorted(kept.elements(), key=moments.__getitem__))


def _merge_state_key(name: str, texts: Three[str]) -> Pieces:
    """Of two times, such as those of the last update, the later stands."""
    ours, theirs = (times.time_or_none(t.partition(":")[2].strip("\"' \n")) for t in texts[1:])
    if ours and theirs:
        return [texts.ours if ours >= theirs else texts.theirs]
    return merge_key(name, texts)


def _sections(text: str) -> Blocks:
    def name(title: str) -> str:
        analysis = _ANALYSIS.match(title)
        return analysis[0] if analysis else f"section {title}"

    return cut(text, [(each.start, name(each.title)) for each in sections(text) if each.level == 2])


def merge_consolidated(texts: Three[str]) -> Pieces:
    sides = Three(*map(_sections, texts))
    order = blocks.merge_order(*sides)
    # The file does not say when an analysis was closed, so new ones go by the date in their names.
    dates = {}
    for name in order:
        analysis = _ANALYSIS.match(name)
        if analysis and name not in sides.base:
            dates[name] = analysis[1] or ""
    newest = iter(sorted(dates, key=dates.__getitem__, reverse=True))
    order = [next(newest) if name in dates else name for name in order]
    return blocks.joined(sides, blocks.merge_each(sides, order, by_lines), "\n")
