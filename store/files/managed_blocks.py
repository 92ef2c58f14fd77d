"""Trodden's own block in someone else's file, such as their agent's instructions."""

from pathlib import Path

from store.errors import TroddenError
from store.files.edits import edits_between
from store.files.safe import Change, rewrite
from store.files.text import TextFile


def with_block(text: str, block: str, old: str = "") -> str:
    """`text` with `block` in place of `old`, or else at its end."""
    if old:
        return text.replace(old, block)
    return f"{text}\n{block}" if text else block


def without_block(text: str, block: str) -> str:
    """Undo `with_block` exactly, unless more has been written below the block."""
    if not block:
        return text
    if text.endswith(block):
        return text.removesuffix(block)[:-1]  # and the line end that `with_block` put before it
    return text.replace(block, "")


def change_as_shown(root: Path, path: Path, before: str, after: str) -> tuple[str, ...]:
    """Make a change that the user has seen. A file that it leaves empty is deleted."""

    def change(file: TextFile, recent: bool) -> Change[None]:
        if file.text != before:
            raise TroddenError(f"{path} has changed since it was shown. Run this again.")
        return Change(edits_between(before, after), None)

    warnings = rewrite(root, path, change).warnings
    if not after and not path.is_symlink():
        path.unlink()
    return warnings
