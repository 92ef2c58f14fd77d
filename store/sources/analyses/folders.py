"""Which analysis the two pointer files name, and the files that all analyses share."""

import os
from pathlib import Path

from store.errors import Finding, TroddenError
from store.files.documents import Document, documents
from store.files.paths import named
from store.files.text import Unreadable, read_text
from store.layout import ANALYSES, analysis_folders
from store.names import find_named
from store.words import shorten

NAME_POINTER, PATH_POINTER = ".current_analysis", ".session_dir"


def read_pointers(root: Path) -> tuple[Path | None, list[Finding]]:
    """The active analysis, and what is wrong with the pointers.

    Only a path's last part is used: a project that was moved or copied must not write to the old
    place.
    """
    folders = {folder.name.lower(): folder for folder in analysis_folders(root)}
    active = None
    findings = []
    for pointer in (root / ANALYSES / NAME_POINTER, root / ANALYSES / PATH_POINTER):
        try:
            first_line = read_text(pointer, 1 << 20).strip().partition("\n")[0]
        except FileNotFoundError:
            continue
        except Unreadable as error:
            findings.append(error.finding)
            continue
        value = first_line.strip(" \t\xa0\"'")
        last_part = value.replace("\\", "/").rstrip("/").rpartition("/")[2]
        folder = folders.get(last_part.lower())
        if folder is None:
            cause = f"names '{shorten(value, 120)}', which is not in {ANALYSES}/"
            findings.append(Finding(pointer, 1, cause if value else "is empty"))
            continue
        active = active or folder
        if folder != active or value not in (folder.name, str(folder)):
            cause = f"is stale: it names {shorten(value, 120)}; using {active.name}"
            findings.append(Finding(pointer, 1, cause, fixable=True))
    return active, findings


def active_folder(root: Path) -> Path:
    active, findings = read_pointers(root)
    if active is None:
        cause = f": {findings[0].path.name} {findings[0].cause}" if findings else ""
        raise TroddenError(
            f"No analysis is active{cause}.\nStart one with `trodden analysis new DESCRIPTION`, "
            "or go on with one: `trodden analysis resume NAME`."
        )
    return active


def find_folder(root: Path, reference: str) -> Path:
    """The analysis whose name is this, starts so, or ends in a code that starts so."""
    return find_named(
        Path(reference).name,
        analysis_folders(root),
        lambda folder: (folder.name, folder.name.rpartition("_")[2]),
        f"There is no analysis '{reference}'.",
        "See `trodden analysis list`.",
    )


def pointer_values(root: Path, folder: Path) -> dict[Path, str]:
    return {
        root / ANALYSES / NAME_POINTER: folder.name,
        root / ANALYSES / PATH_POINTER: str(folder),
    }


def stays_in(folder: Path, path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def within(folder: Path, name: str) -> Path:
    """A file of an analysis. A name or link that leads out of its folder is refused."""
    path = folder
    for part in Path(name.replace("\\", "/")).parts:
        # The protocol's names are in lower case, and must find a file saved as State.md.
        path = named(path, part) if part.islower() else path / part
    if not stays_in(folder, path):
        raise TroddenError(f"'{name}' leads outside the analysis's folder, {folder}.")
    return Path(os.path.realpath(path))


def consolidated_documents(root: Path) -> tuple[Document, ...]:
    paths = (named(root / ANALYSES, name) for name in ("FINDINGS.md", "DECISIONS.md"))
    return documents(path for path in paths if os.path.lexists(path))
