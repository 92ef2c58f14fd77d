"""Bringing back entries that have gone missing, or accepting that they are gone."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from store.errors import TroddenError
from store.files.local import locked
from store.files.paths import inside
from store.files.safe import keep_backup
from store.history.record import forget, lost_entries
from store.result import Result
from store.sources.journal.entry import Entry, normal_id
from store.sources.journal.journal import Journal, Lost
from store.sources.journal.problems import Problem, list_problems
from store.words import some
from store.workflows.journal_writing import put_back


def find_lost(root: Path, journals: Sequence[Journal], reference: str, slug: str) -> list[Lost]:
    """The missing entries with an ID, or all of them. One ID may have been lost twice."""
    lost = lost_entries(root, journals)
    owner, _, name = reference.rpartition("/")
    slug = owner or slug
    found = [
        each
        for each in lost
        if (not slug or each.problem == slug) and (not name or each.entry.id == normal_id(name))
    ]
    if name and len({each.problem for each in found}) > 1:
        current = [p.slug for p in list_problems(root)[0] if p.current]
        found = [each for each in found if each.problem in current]
    if name and not found:
        others = some([f"{each.problem}/{each.entry.id}" for each in lost])
        hint = f"The missing ones are {others}." if lost else "Nothing is."
        raise TroddenError(f"{reference} is not missing from the journal. {hint}")
    return found


def restore(root: Path, lost: Sequence[Lost]) -> Result[list[tuple[str, Entry]]]:
    """Put entries back, each under a new number if its own was reused. Gives each with its slug."""
    restored: list[tuple[str, Entry]] = []
    warnings: tuple[str, ...] = ()
    with locked(root):
        for (slug, path), group in groupby(lost, lambda each: (each.problem, each.path)):
            own = list(group)
            inside(root, path.parent).mkdir(parents=True, exist_ok=True)
            done = put_back(root, Problem(slug, path.parent, slug), [each.entry for each in own])
            restored += [(slug, entry) for entry in done.value]
            warnings += done.warnings
            back = {entry.raw for entry in done.value}
            forget(root, [each for each in own if each.entry.raw not in back])
    return Result(restored, warnings)


def accept_loss(root: Path, lost: Sequence[Lost]) -> Result[None]:
    """Stop reporting entries. Their text is kept among the backups, in case this was a slip."""
    if not lost:
        return Result(None)
    text = "\n\n".join(each.entry.raw for each in lost) + "\n"
    kept = keep_backup(root, lost[0].path.with_name("deleted-entries.md"), text.encode())
    forget(root, lost)
    return Result(None, (f"The text is kept as {kept}.",))
