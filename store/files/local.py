"""`.trodden/`: what the app and the agents share on one machine, and the project's write lock."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from store.errors import TroddenError
from store.files.paths import inside

FOLDER = ".trodden"
FORMAT = 1
LOCK_SECONDS = 20.0

_held = threading.local()


def local_path(root: Path, *parts: str) -> Path:
    """A path in `.trodden/` to write to. The folders above it are made."""
    folder = inside(root, root / FOLDER)
    folder.mkdir(exist_ok=True)
    for name, text in ((".gitignore", "*\n"), ("format", f"{FORMAT}\n")):
        if not os.path.lexists(folder / name):
            (folder / name).write_text(text)
    found = (folder / "format").read_text(errors="replace").strip()
    if found.isdecimal() and int(found) > FORMAT:
        raise TroddenError(f"{folder} has format {found}, from a later Trodden. Upgrade to write.")
    path = inside(root, folder.joinpath(*parts))
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    """Hold a lock that the system drops when its holder dies. A thread may take it again."""
    from filelock import FileLock, Timeout

    held: set[Path] = vars(_held).setdefault("paths", set())
    if path in held:
        yield
        return
    lock = FileLock(path)
    try:
        lock.acquire(timeout=LOCK_SECONDS, poll_interval=0.01)
    except Timeout:
        raise TroddenError(
            f"Another program has held {path} for {LOCK_SECONDS:g} seconds. "
            "Nothing was written; try again."
        ) from None
    held.add(path)
    try:
        yield
    finally:
        held.remove(path)
        lock.release()


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """One writer at a time in a project, so an operation over several files needs no lock order."""
    with file_lock(local_path(root, "write.lock")):
        yield
