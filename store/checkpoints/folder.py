"""Listing the checkpoint folder."""

from pathlib import Path

from store.files.documents import Document, documents
from store.files.paths import files_under
from store.project import CHECKPOINTS


def checkpoint_files(root: Path) -> tuple[Document, ...]:
    """Every file in the folder and below, without its README and templates."""
    return documents(
        path
        for path in files_under(root / CHECKPOINTS)
        if path.stem.lower() != "readme" and not path.stem.lower().strip("_").endswith("template")
    )
