"""Moving a problem to the archive, with a checkpoint and a note."""

import os
from pathlib import Path

from store.errors import TroddenError
from store.files import times
from store.files.json_files import Json
from store.files.json_updates import update_object
from store.files.local import locked
from store.files.paths import inside
from store.layout import MATH
from store.result import Result
from store.sources.checkpoints.checkpoint import Checkpoint
from store.sources.journal.draft import Draft
from store.sources.journal.lifecycle import other_records, require_config
from store.sources.journal.problems import (
    Problem,
    config_path,
    find_problem,
    list_problems,
    records,
)
from store.sources.journal.read import read_journal
from store.workflows.checkpointing import automatic_checkpoint
from store.workflows.journal_writing import add_entry

ARCHIVE_TITLE = "Problem archived"


def archive_problem(root: Path, slug: str) -> Result[Problem]:
    """Move a problem to the archive. If this is interrupted, running it again finishes it."""
    find_problem(root, slug)  # before the lock, which would make a folder outside any project
    with locked(root):
        config = require_config(root)
        problem = find_problem(root, slug)
        slug = problem.slug
        warnings: tuple[str, ...] = ()
        listed = any(record.get("slug") == slug for record in records(config, "problems"))
        if not problem.archived:
            warnings = _move_to_archive(root, problem)
        elif not listed and config.get("current_problem") != slug:
            raise TroddenError(f"{slug} is already archived.")
        remaining = [p.slug for p in list_problems(root)[0] if not p.archived]

        def update(config: Json) -> None:
            old = next((r for r in records(config, "problems") if r.get("slug") == slug), {})
            moved = {"slug": slug, "title": problem.title, "domain": problem.domain} | {
                key: value
                for key, value in old.items()
                if key not in ("notation_preset", "created", "last_active", "state")
            }
            moved["archived"] = times.iso(times.now())
            config["problems"] = other_records(config, "problems", slug)
            config["archived"] = [*other_records(config, "archived", slug), moved]
            if config.get("current_problem") not in remaining:
                config["current_problem"] = remaining[0] if remaining else ""

        warnings += update_object(root, config_path(root), update).warnings
        return Result(find_problem(root, slug), warnings)


def _move_to_archive(root: Path, problem: Problem) -> tuple[str, ...]:
    target = root / MATH / "archive" / problem.slug
    if problem.folder == root / MATH:
        raise TroddenError(f"Move this problem's files to {MATH}/problems/{problem.slug}/ first.")
    if os.path.lexists(target):
        raise TroddenError(f"{target} already exists. Rename it first; nothing was moved.")
    inside(root, problem.folder)
    inside(root, target).parent.mkdir(exist_ok=True)
    warnings: tuple[str, ...] = ()
    newest = read_journal(problem.journal_path, problem.slug).newest_first[:1]
    if not newest or newest[0].title != ARCHIVE_TITLE:
        note = Draft(
            category="NOTE",
            title=ARCHIVE_TITLE,
            what_tried=f"Moved '{problem.title}' to the archive.",
            insight="Work on this problem has stopped; its journal stays readable.",
        )
        before = Checkpoint(
            title=f"Before archiving {problem.slug}", trigger="risk", problem=problem.slug
        )
        warnings = automatic_checkpoint(root, before) + add_entry(root, problem, note).warnings
    problem.folder.rename(target)
    return warnings
