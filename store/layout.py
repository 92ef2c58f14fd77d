"""Where a project keeps its files."""

import os
from pathlib import Path

from store.files.local import FOLDER
from store.files.paths import children

MATH = ".math"
ANALYSES = "analyses"
CHECKPOINTS = ".claude/checkpoints"
OWN_LOG = "TRODDEN.md"
SETTINGS = "trodden.toml"


def is_project(folder: Path) -> bool:
    """Whether a folder has files of Trodden's or of the protocols. Logs alone do not mark it."""
    if any(os.path.isdir(folder / name) for name in (MATH, CHECKPOINTS, FOLDER)):
        return True
    if any(os.path.isfile(folder / name) for name in (OWN_LOG, SETTINGS)):
        return True
    # Many folders are called "analyses": only the protocol's counts.
    analyses = folder / ANALYSES
    return any(os.path.exists(analyses / n) for n in (".current_analysis", ".session_dir")) or any(
        child.name.startswith("analysis_") and os.path.isdir(child) for child in children(analyses)
    )


def analysis_folders(root: Path) -> list[Path]:
    return [
        folder
        for folder in children(root / ANALYSES)
        if os.path.isdir(folder)
        and (folder.name.startswith("analysis_") or os.path.exists(folder / "state.md"))
    ]
