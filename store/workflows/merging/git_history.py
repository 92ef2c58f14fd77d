"""What the repository's history says about a journal."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from store.files.text import Unreadable, decode
from store.git.repo import git
from store.sources.journal.entry import Entry
from store.sources.journal.journal import Journal
from store.sources.journal.read import parse_journal
from store.workflows.merging.identity import MOSTLY_ALIKE, likeness

MAX_BRANCHES = 20


def journal_at(folder: Path, commit: str, name: str) -> Journal | None:
    """The journal in a commit. `name` starts from `folder`."""
    # Not through `git()`, which reads UTF-8: a journal may be in any encoding.
    command = ["git", "cat-file", "blob", f"{commit}:./{name}"]
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
        text = decode(done.stdout, Path(name)).text
    except (OSError, Unreadable):
        return None
    return None if done.returncode else parse_journal(text, folder / name, "")


def is_rebasing(folder: Path) -> bool:
    found = git(folder, "rev-parse", "--git-path", "rebase-merge", "--git-path", "rebase-apply")
    return any(os.path.isdir(folder / path) for path in (found or "").splitlines())


def theirs_are_published(folder: Path, name: str, clashing: Sequence[tuple[Entry, Entry]]) -> bool:
    """Whether the most public branch that tells the sides apart has their entries, not ours."""
    for branch in _branches(folder):
        if journal := journal_at(folder, branch, name):
            ours = sum(_likeness_in(journal, entry) for entry, _ in clashing)
            theirs = sum(_likeness_in(journal, entry) for _, entry in clashing)
            if ours != theirs:
                return theirs > ours
    return False


def _likeness_in(journal: Journal, entry: Entry) -> int:
    found = journal.by_key.get(entry.id)
    score = likeness(found, entry) if found else 0
    return score if score >= MOSTLY_ALIKE else 0


def _branches(folder: Path) -> list[str]:
    """Commits, from the one whose IDs most people have seen to the one that fewest have."""

    def listed(*patterns: str) -> list[str]:
        options = ("--sort=-committerdate", f"--count={MAX_BRANCHES}", "--format=%(objectname)")
        return (git(folder, "for-each-ref", *options, *patterns) or "").split()

    commits = [
        *listed("refs/remotes/*/HEAD"),
        *listed("refs/remotes/*/main", "refs/remotes/*/master"),
        *(git(folder, "rev-parse", "--verify", "--quiet", "@{upstream}") or "").split(),
        *listed("refs/remotes"),
        *listed("refs/heads/main", "refs/heads/master"),
    ]
    return list(dict.fromkeys(commits))
