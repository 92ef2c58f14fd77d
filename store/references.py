"""What a REF on the command line names."""

from dataclasses import dataclass
from pathlib import Path

from store.checkpoints.folder import list_checkpoints
from store.errors import TroddenError, did_you_mean
from store.journal.entry import SECTIONS
from store.journal.problems import find_problem, list_problems
from store.journal.read import read_settled
from store.layout import analysis_folders, require_project
from store.words import some


@dataclass(frozen=True)
class Target:
    """One item: an "entry" of a problem, a "problem", an "analysis" or a "checkpoint"."""

    kind: str
    key: str
    problem: str = ""
    word: str = ""  # to scroll to


def locate(root: Path, reference: str, slug: str | None = None) -> Target:
    """The item with this name, or with the only name that starts so."""
    require_project(root)
    problems = list_problems(root)[0]
    names = [(p.slug, Target("problem", p.slug, p.slug)) for p in problems]
    names += [(f.name, Target("analysis", f.name)) for f in analysis_folders(root)]
    if exact := next((target for name, target in names if name == reference), None):
        return exact

    owner, _, last = reference.rpartition("/")
    kind, dash, number = last.upper().partition("-")
    is_id = kind in (*SECTIONS, "ENTRY") and dash and not number[:1].isalpha()
    # A checkpoint may be called "note-12.md", and its whole name outranks another's prefix.
    saved = None if is_id and not number.strip("0123456789~") else list_checkpoints(root)
    if saved and len(whole := saved.named(reference)) == 1:
        return Target("checkpoint", whole[0].key)
    found = list({t: 0 for name, t in names if name.casefold().startswith(reference.casefold())})
    if saved and not is_id:
        found += [Target("checkpoint", each.key) for each in saved.matching(reference)]
    if is_id or (not found and any(c.startswith(last.upper()) for c in SECTIONS)):
        problem = find_problem(root, owner or slug)
        entry = read_settled(problem.journal_path, problem.slug).find(last)
        return Target("entry", entry.key, problem.slug)
    if len(found) == 1:
        return found[0]
    if found:
        raise TroddenError(
            f"'{reference}' could be {some([t.key for t in found])}. Give more of it."
        )
    hint = did_you_mean(reference, (name for name, _ in names))
    raise TroddenError(f"No entry, problem, analysis or checkpoint is called '{reference}'.{hint}")
