"""Asking git, which may not be installed, about a project, which may not be in a repository."""

import os
from pathlib import Path


def in_repository(root: Path) -> bool:
    return any(os.path.exists(folder / ".git") for folder in (root, *root.parents))


def git(root: Path, *arguments: str) -> str | None:
    """A command's output, or `None` if git is absent or the command fails."""
    import subprocess

    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, stdin=subprocess.DEVNULL, capture_output=True, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else done.stdout.decode(errors="replace")
