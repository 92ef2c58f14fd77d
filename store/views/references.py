"""What a REF on the command line names."""

import re
from pathlib import Path

from store.discovery import require_project
from store.errors import TroddenError, did_you_mean
from store.layout import analysis_folders
from store.model import Attempt, Target, target_of
from store.sources.checkpoints.folder import list_checkpoints
from store.sources.journal.entry import SECTIONS
from store.sources.journal.problems import find_problem, list_problems
from store.sources.journal.read import read_settled
from store.views.snapshot import settled_snapshot
from store.words import some


def _attempt_called(root: Path, reference: str) -> Attempt | None:
    """A path in the reference may be from the working folder, or from the project's root."""
    from store.sources.logs.choosing import project_path

    memory = settled_snapshot(root).memory
    parts = re.fullmatch(r"(.+?)(#.*|:\d+)", reference)
    from_root = project_path(root, parts[1]) + parts[2] if parts else reference
    return memory.find(reference) or memory.find(from_root)


def locate(root: Path, reference: str, slug: str | None = None) -> Target:
    """The item with this name, or with the only name that starts so."""
    require_project(root)
    problems = list_problems(root)[0]
    names = [(p.slug, Target("problem", p.slug, p.slug)) for p in problems]
    names += [(f.name, Target("analysis", f.name)) for f in analysis_folders(root)]
    if exact := next((target for name, target in names if name == reference), None):
        return exact

    owner, _, last = reference.rpartition("/")
    has_place = re.search(r"#|\.\w+:\d+$", reference)
    if has_place or any(t.kind == "analysis" and name == owner for name, t in names):
        attempt = _attempt_called(root, reference)
        if attempt:
            return target_of(attempt)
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
    if has_place:
        raise TroddenError(f"No attempt is called '{reference}'. `trodden attempts` lists them.")
    attempt = _attempt_called(root, reference)
    if attempt:
        return target_of(attempt)
    hint = did_you_mean(reference, (name for name, _ in names))
    raise TroddenError(f"No entry, problem, analysis or checkpoint is called '{reference}'.{hint}")
