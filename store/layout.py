"""Finding the project that a folder belongs to, and the analyses in it."""

import os
from pathlib import Path

from store.errors import TroddenError
from store.files.local import FOLDER
from store.files.paths import children
from store.journal.problems import MATH, NO_PROJECT

ANALYSES = "analyses"
CHECKPOINTS = ".claude/checkpoints"


def is_project(folder: Path) -> bool:
    if any(os.path.isdir(folder / name) for name in (MATH, CHECKPOINTS, FOLDER)):
        return True
    # Many folders are called "analyses": only the protocol's counts.
    analyses = folder / ANALYSES
    return any(os.path.exists(analyses / n) for n in (".current_analysis", ".session_dir")) or any(
        child.name.startswith("analysis_") and os.path.isdir(child) for child in children(analyses)
    )


def require_project(root: Path) -> None:
    if not is_project(root):
        raise TroddenError(NO_PROJECT)


def find_root(given: str | Path | None = None, start: Path | None = None) -> Path:
    """The folder named outright, or else the nearest project from `start` upwards."""
    given = given or os.environ.get("TRODDEN_ROOT")
    if given:
        root = Path(os.path.realpath(os.path.expanduser(given)))
        if not root.is_dir():
            raise TroddenError(f"{given} is not a folder. Check -C and TRODDEN_ROOT.")
        return root
    start = Path(os.path.realpath(start or os.getcwd()))
    home = Path(os.path.realpath(os.path.expanduser("~")))
    for folder in (start, *start.parents):
        if folder == home != start:  # ~/.claude belongs to no project
            break
        if is_project(folder):
            return folder
        if folder == home or os.path.exists(folder / ".git"):
            break
    return start


def analysis_folders(root: Path) -> list[Path]:
    return [
        folder
        for folder in children(root / ANALYSES)
        if os.path.isdir(folder)
        and (folder.name.startswith("analysis_") or os.path.exists(folder / "state.md"))
    ]
