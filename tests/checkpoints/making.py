"""Checkpoints for tests, and what an agent does after one."""

import os
import sys

from store.sources.journal.draft import Draft
from tests.helpers import write
from trodden import Project

FOLDER = ".claude/checkpoints"


def save(root, title="Pause", **given):
    return Project(root).checkpoints.save({"title": title} | given).value


def automatic(root, summary=""):
    assert Project(root).checkpoints.save_automatically("Auto", "context", summary).warnings == ()
    return saved(root)


def saved(root):
    return Project(root).checkpoints.all().value


def foreign(root, name, content):
    write(root / FOLDER / name, content)
    return Project(root).checkpoints.find(name).value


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
    return Project(root).problem().add(draft).value


def brief(root, reference=""):
    project = Project(root)
    return project.briefing(project.locate(reference) if reference else None)


def files(root):
    """All but the index, which any read may change."""
    found = (path for path in root.rglob("*") if path.is_file() and path.stem != "index")
    return {path: path.read_bytes() for path in found}


def stand_in(folder, name="claude"):
    """A PATH with an agent program on it, and the file to which that writes its one argument."""
    received = folder / "received"
    script = (
        f"#!{sys.executable}\nimport pathlib, sys\n(prompt,) = sys.argv[1:]\n"
        f"pathlib.Path({str(received)!r}).write_text(prompt, 'utf-8')\nprint('The agent ran')\n"
    )
    write(folder / name, script).chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}", received
