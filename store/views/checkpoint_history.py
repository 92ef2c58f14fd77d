"""Time travel: lineage, comparison, and the journal before and after a checkpoint."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from store.files.json_files import Json
from store.sources.checkpoints.checkpoint import PROSE, SECTIONS, Checkpoint
from store.sources.journal.entry import SECTIONS as CATEGORIES
from store.sources.journal.entry import Entry, entry_id
from store.sources.journal.journal import Journal
from store.trees import nested


def covers(entries: Sequence[Entry]) -> str:
    """The highest ID of each category: unlike a time, it cannot tie with an entry's."""
    return ", ".join(
        entry_id(c, max((e.number for e in entries if e.id.startswith(c)), default=0))
        for c in CATEGORIES
    )


def written_since(journal: Journal, checkpoint: Checkpoint) -> list[Entry]:
    """The entries written after a checkpoint, the newest first."""
    marked = checkpoint.covers if checkpoint.problem == journal.slug else ""
    highest = {kind: int(number) for kind, number in re.findall(r"([A-Z]+)-(\d{1,9})", marked)}
    made = checkpoint.time

    def later(entry: Entry) -> bool:
        if entry.number and (kind := entry.id.partition("-")[0]) in highest:
            return entry.number > highest[kind]
        return entry.time is not None and entry.time > made

    return list(filter(later, journal.newest_first))


def settled_since(journal: Journal, since: Sequence[Entry]) -> list[Entry]:
    """What `since` reports an outcome for: its own entries, and older ones that it resolves."""
    found = (journal.by_key.get(e.resolves) if e.category == "NOTE" else e for e in since)
    return list({e.key: e for e in found if e and e.outcome != "IN_PROGRESS"}.values())


def journal_at(journal: Journal, checkpoint: Checkpoint) -> list[Entry]:
    """The entries as they stood, the newest first. An attempt resolved since is open again."""
    since = written_since(journal, checkpoint)
    later, notes = {entry.key for entry in since}, {entry.resolves: entry for entry in since}
    return [
        _reopened(entry, notes[entry.id]) if entry.id in notes else entry
        for entry in journal.newest_first
        if entry.key not in later
    ]


def _reopened(entry: Entry, note: Entry) -> Entry:
    parts = re.split(r"\n\nEarlier (reasoning|insight|outcome): ", note.what_tried)
    earlier = dict(zip(parts[1::2], parts[2::2], strict=True))
    reasoning, insight = earlier.get("reasoning", ""), earlier.get("insight", "")
    return structs.replace(entry, outcome="IN_PROGRESS", reasoning=reasoning, insight=insight)


def lineage(checkpoints: Sequence[Checkpoint]) -> Iterator[tuple[Checkpoint, int]]:
    """The checkpoints in their order, but each branch under its parent, with its depth."""
    keys = {checkpoint.id: checkpoint.key for checkpoint in checkpoints}
    return nested(checkpoints, lambda c: c.key, lambda c: keys.get(c.parent, ""))


def differences(one: Checkpoint, other: Checkpoint) -> Json:
    """For each field that differs, what only the first has and what only the second has."""
    found = {}
    for name in ("status", "phase", "problem", "analysis", *SECTIONS):
        old, new = getattr(one, name), getattr(other, name)
        if name in PROSE or name not in SECTIONS:
            old = [old] if old else []
            new = [new] if new else []
        before, after = set(old), set(new)
        if before != after and name != "hashes":
            found[name] = {
                "removed": [item for item in old if item not in after],
                "added": [item for item in new if item not in before],
            }
    return found


def difference_lines(one: Checkpoint, other: Checkpoint) -> list[str]:
    lines = []
    for name, change in differences(one, other).items():
        lines.append(SECTIONS.get(name, name.capitalize()))
        lines += [f"- {item}" for item in change["removed"]] + [f"+ {i}" for i in change["added"]]
    return lines or ["They say the same."]
