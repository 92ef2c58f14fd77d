"""What a REF on the command line names."""

import re

from store.errors import NotFound
from store.index.queries import Queries
from store.layout import analysis_folders
from store.model import Attempt, Target, target_of
from store.names import find_named, matching
from store.sources.checkpoints.folder import checkpoint_names
from store.sources.journal.entry import SECTIONS
from store.sources.journal.problems import find_problem
from store.sources.logs.choosing import project_path

_ENTRY_ID = re.compile(rf"(?i)({'|'.join(SECTIONS)}|ENTRY)-(?![a-z]).*")
_WHOLE_ENTRY_ID = re.compile(r"[A-Za-z]+-[\d~]*")
_PLACE = re.compile(r"#|\.\w+:\d+$")  # as in LOG.md#idea and LOG.md:12

_Named = tuple[Target, tuple[str, ...]]


def locate(index: Queries, reference: str, slug: str) -> Target:
    """The item with this name, or with the only name that starts so.

    An entry's ID is looked up in the problem `slug`, or else in the current one.
    """
    folders = _problems_and_analyses(index)
    for target, names in folders:
        if reference in names:
            return target
    owner, _, last = reference.rpartition("/")
    has_place = _PLACE.search(reference)
    if has_place or (Target("analysis", owner), (owner,)) in folders:
        attempt = _attempt_called(index, reference)
        if attempt:
            return target_of(attempt)
    is_id = _ENTRY_ID.fullmatch(last)
    if is_id and _WHOLE_ENTRY_ID.fullmatch(last):
        return _entry_called(index, last, owner or slug)
    checkpoints = index.value(index.parts.checkpoints)
    name = checkpoints.name_in(reference)
    if name in checkpoints.by_key:  # which may look like an ID, as "note-12.md" does
        return Target("checkpoint", name)
    saved = [(Target("checkpoint", c.key), checkpoint_names(c)) for c in checkpoints.newest_first]
    everything = [*folders, *saved]
    if not matching(name, everything, _names):
        if is_id or any(category.startswith(last.upper()) for category in SECTIONS):
            return _entry_called(index, last, owner or slug)
        if has_place:
            raise NotFound(f"No attempt is called '{reference}'. `trodden attempts` lists them.")
        attempt = _attempt_called(index, reference)
        if attempt:
            return target_of(attempt)
    missing = f"No entry, problem, analysis or checkpoint is called '{reference}'."
    return find_named(name, everything, _names, missing)[0]


def _names(named: _Named) -> tuple[str, ...]:
    return named[1]


def _problems_and_analyses(index: Queries) -> list[_Named]:
    slugs = dict.fromkeys(part.problem for part in index.parts.journals)
    targets = [Target("problem", slug, slug) for slug in slugs]
    targets += (Target("analysis", folder.name) for folder in analysis_folders(index.root))
    return [(target, (target.key,)) for target in targets]


def _entry_called(index: Queries, identifier: str, slug: str) -> Target:
    problem = find_problem(index.root, slug)
    journal = index.journal(problem.slug)
    if journal is None:
        raise NotFound(f"{problem.folder} has been moved or removed.")
    return Target("entry", index.value(journal).find(identifier).key, problem.slug)


def _attempt_called(index: Queries, reference: str) -> Attempt | None:
    """A path in the reference may be from the working folder, or from the project's root."""
    memory = index.memory()
    parts = re.fullmatch(r"(.+?)(#.*|:\d+)", reference)
    from_root = project_path(index.root, parts[1]) + parts[2] if parts else reference
    return memory.find(reference) or memory.find(from_root)
