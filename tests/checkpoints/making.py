"""Checkpoints for tests, and what an agent does after one."""

import os
import sys
from dataclasses import replace

from store.sources.checkpoints import write as checkpoints
from store.sources.checkpoints.folder import list_checkpoints
from store.sources.journal.draft import Draft
from store.sources.journal.problems import find_problem
from store.views.references import locate
from store.views.snapshot import settled_snapshot
from store.workflows import checkpointing, resuming
from store.workflows.journal_writing import add_entry
from tests.helpers import write

FOLDER = ".claude/checkpoints"


def save(root, title="Pause", **given):
    return checkpointing.new_checkpoint(
        root, checkpoints.given_checkpoint({"title": title} | given)
    ).value


def automatic(root, **given):
    given = replace(checkpoints.given_checkpoint({"title": "Auto", "trigger": "context"}), **given)
    assert checkpointing.automatic_checkpoint(root, given) == ()
    return saved(root)


def saved(root):
    return list_checkpoints(root).newest_first


def foreign(root, name, content):
    write(root / FOLDER / name, content)
    return list_checkpoints(root).find(name)


def record(root, title, outcome="FAILED", category="PROOF", insight="It was instructive."):
    draft = Draft(
        category=category,
        title=title,
        strategy="duality",
        tags=("four", "five", "six"),
        what_tried=title,
        outcome=outcome,
        reasoning="So it turned out.",
        insight=insight,
    )
    return add_entry(root, find_problem(root), draft).value


def brief(root, reference=""):
    return resuming.briefing(settled_snapshot(root), locate(root, reference) if reference else None)


def files(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def stand_in(folder, name="claude"):
    """A PATH with an agent program on it, and the file to which that writes its one argument."""
    received = folder / "received"
    script = (
        f"#!{sys.executable}\nimport pathlib, sys\n(prompt,) = sys.argv[1:]\n"
        f"pathlib.Path({str(received)!r}).write_text(prompt, 'utf-8')\nprint('The agent ran')\n"
    )
    write(folder / name, script).chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}", received
