"""The record of every entry that Trodden wrote or saw, from which a lost one can be restored.

No lock stops an agent that reads a journal, thinks, and writes its stale copy back. And a lost
entry looks just like a deleted one, so the record only reports: the researcher decides.
"""

import re
import sqlite3
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from store.errors import TroddenError
from store.files.local import FOLDER, local_path, read_mark, write_mark
from store.files.paths import Stamp, relative, stamp
from store.git.repo import git, in_repository
from store.layout import MATH
from store.sources.journal.entry import Entry, digest
from store.sources.journal.fields import parse_entry
from store.sources.journal.journal import Journal, Lost

RECORD = "entries.sqlite"
_LACKING = " lacking"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS entries (problem TEXT, digest INTEGER, text TEXT);
CREATE UNIQUE INDEX IF NOT EXISTS by_digest ON entries (problem, digest);
"""


@contextmanager
def _opened(root: Path) -> Iterator[sqlite3.Connection]:
    path = local_path(root, RECORD)
    try:
        with closing(sqlite3.connect(path, timeout=10)) as database:
            database.executescript(_SCHEMA)
            with database:
                yield database
    except sqlite3.Error as error:
        raise TroddenError(
            f"The record of entries, {FOLDER}/{RECORD}, cannot be used: {error}. "
            "If it is damaged, move it away, and a new one is started."
        ) from None


def _likenesses(entry: Entry) -> list[object]:
    """An entry that shares one of these with another is that entry, edited or renumbered."""
    same_words = (entry.id, entry.time, entry.what_tried, entry.insight)
    return [(entry.time, entry.title), (entry.id, entry.title), same_words]


def _whole(text: str) -> str:
    """A text without the stray bytes of a last character that may have been cut in two."""
    return text[:-3] + re.sub(r"[^\0-\x7f]+$", "", text[-3:])


def _begins_one(text: str, ordered: Sequence[str]) -> bool:
    """Whether a text is only the start of an entry that is there: it was read half-written."""
    start = _whole(text)
    number = bisect_left(ordered, start)
    return any(each.startswith(start) for each in ordered[number : number + 1])


def _broken_off(journal: Journal) -> Entry | None:
    """The entry in which a journal stops, if it stops sooner than a whole one does."""
    last = journal.entries[-1] if journal.entries and journal.open_ended else None
    return last if last and journal.places[last.key].end >= journal.size - 1 else None


def update_record(
    root: Path, slug: str, entries: Iterable[Entry], broken_off: Entry | None = None
) -> list[Entry]:
    """Record a journal's entries, and return the recorded ones that it no longer has."""
    present = {digest(entry): entry for entry in entries}
    with _opened(root) as database:
        known = {
            n for (n,) in database.execute("SELECT digest FROM entries WHERE problem=?", (slug,))
        }
        new = [present[number] for number in sorted(present.keys() - known)]
        _insert(database, slug, new)
        vanished = known - present.keys()
        successors = {likeness: e for e in new for likeness in _likenesses(e)} if vanished else {}
        ordered = sorted(entry.raw for entry in present.values()) if vanished else []
        gone = []
        for number in vanished:
            where = "FROM entries WHERE problem=? AND digest=?", (slug, number)
            for (text,) in database.execute(f"SELECT text {where[0]}", where[1]).fetchall():
                entry = parse_entry(text)
                heir = next((successors[k] for k in _likenesses(entry) if k in successors), None)
                # One that was cut off is no edit, and the whole text must not give way to it.
                if heir and (not heir.insight or heir is broken_off):
                    heir = None if text.startswith(_whole(heir.raw)) else heir
                if heir or _begins_one(text, ordered):
                    database.execute(f"DELETE {where[0]}", where[1])
                else:
                    gone.append(entry)
    return sorted(gone, key=lambda entry: (entry.category, entry.number, entry.raw))


def is_recorded(root: Path, slug: str, version: Stamp | None) -> bool:
    """Whether the record has seen this version of a journal."""
    return _last_seen(root, slug).removesuffix(_LACKING) == repr(version)


def _last_seen(root: Path, slug: str) -> str:
    """The stamp of the journal as it was last recorded, marked if entries may have been lacking."""
    if not (root / FOLDER / RECORD).exists():
        return ""
    return read_mark(root / FOLDER / "recorded" / slug)


def remember(root: Path, journal: Journal) -> list[Lost]:
    """Record a journal as it was read, and say what has vanished from it.

    A record that cannot be kept stops no reading or writing.
    """
    with suppress(TroddenError, OSError):
        if _last_seen(root, journal.slug) != repr(journal.stamp):
            return vanished_from(root, journal)
    return []


def remember_written(root: Path, before: Journal, written: Sequence[Entry]) -> None:
    """Record what was written to a journal that has just been remembered."""
    with suppress(TroddenError, OSError):
        replaced = {entry.key for entry in written} & {entry.key for entry in before.entries}
        if replaced:
            kept = (entry for entry in before.entries if entry.key not in replaced)
            update_record(root, before.slug, (*kept, *written))
        else:
            with _opened(root) as database:
                _insert(database, before.slug, written)
        if _last_seen(root, before.slug) == repr(before.stamp):
            write_mark(local_path(root, "recorded", before.slug), repr(stamp(before.path)))


def _insert(database: sqlite3.Connection, slug: str, entries: Iterable[Entry]) -> None:
    rows = ((slug, digest(entry), entry.raw) for entry in entries)
    database.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", rows)


def forget(root: Path, lost: Iterable[Lost]) -> None:
    with _opened(root) as database:
        database.executemany(
            "DELETE FROM entries WHERE problem=? AND digest=?",
            ((each.problem, digest(each.entry)) for each in lost),
        )


def vanished_from(root: Path, journal: Journal) -> list[Lost]:
    if journal.conflicts or (journal.is_unreadable):  # it cannot be told yet
        return []
    gone = update_record(root, journal.slug, journal.entries, _broken_off(journal))
    if journal.stamp and journal.size:
        mark = repr(journal.stamp) + (_LACKING if gone else "")
        write_mark(local_path(root, "recorded", journal.slug), mark)
    return [Lost(journal.slug, journal.path, entry) for entry in gone]


def vanished_with_their_problem(root: Path, journals: Sequence[Journal]) -> list[Lost]:
    """The entries of problems whose folder is gone, unless it was only renamed."""
    absent = sorted(_recorded_slugs(root) - {journal.slug for journal in journals})
    gone = [
        lost
        for slug in absent
        for lost in vanished_from(
            root, Journal(root / MATH / "problems" / slug / "JOURNAL.md", slug)
        )
    ]
    elsewhere = {entry.raw for journal in journals for entry in journal.entries} if gone else set()
    if moved := [lost for lost in gone if lost.entry.raw in elsewhere]:
        forget(root, moved)
    return [lost for lost in gone if lost.entry.raw not in elsewhere]


def really_lost(root: Path, vanished: Sequence[Lost]) -> list[Lost]:
    """Leave out what is only on another branch, in a stash, or in a commit that was reset."""
    if not vanished or not in_repository(root):
        return list(vanished)
    history = "log --all --reflog --not HEAD -p -m -U0 --format= --no-color --no-ext-diff".split()  # noqa: SIM905
    lines = (git(root, *history, "--", f":(icase,glob){MATH}/**/JOURNAL.md") or "").split("\n")
    elsewhere = {line[1:].rstrip() for line in lines if line.startswith("+")}
    suspects = [lost for lost in vanished if _heading(lost) in elsewhere]
    # After a rebase an entry is both here and in the old commits: if it goes then, it is lost.
    here = {
        path: {
            line.rstrip()
            for line in (git(root, "show", f"HEAD:./{relative(root, path)}") or "").split("\n")
        }
        for path in {lost.path for lost in suspects}
    }
    away = {id(lost) for lost in suspects if _heading(lost) not in here[lost.path]}
    return [lost for lost in vanished if id(lost) not in away]


def _heading(lost: Lost) -> str:
    return lost.entry.raw.partition("\n")[0].rstrip()


def lost_entries(root: Path, journals: Sequence[Journal]) -> list[Lost]:
    vanished = [lost for journal in journals for lost in vanished_from(root, journal)]
    return really_lost(root, vanished + vanished_with_their_problem(root, journals))


def may_have_losses(root: Path, versions: Mapping[str, Stamp | None]) -> bool:
    """False if the journals with these slugs and stamps were seen to have all that is recorded."""
    with suppress(TroddenError, OSError):  # `doctor` says why no record can be kept
        slugs = _recorded_slugs(root)
        return any(
            slug not in versions or _last_seen(root, slug) != repr(versions[slug]) for slug in slugs
        )
    return False


def known_losses(root: Path, journals: Sequence[Journal]) -> list[Lost]:
    with suppress(TroddenError, OSError):
        return lost_entries(root, journals)
    return []


def _recorded_slugs(root: Path) -> set[str]:
    if not (root / FOLDER / RECORD).exists():
        return set()
    with _opened(root) as database:
        return {slug for (slug,) in database.execute("SELECT DISTINCT problem FROM entries")}
