"""`.trodden/`: what the app and the agents share on one machine, and the project's write lock."""

import os
import stat
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from store.errors import TroddenError
from store.files.paths import inside, stamp
from store.files.text import Unreadable, read_bytes

FOLDER = ".trodden"
FORMAT = 1
LOCK_SECONDS = 20.0
BUSY = (BlockingIOError, TimeoutError)

_held = threading.local()


def local_path(root: Path, *parts: str) -> Path:
    """A path in `.trodden/` to write to. The folders above it are made."""
    folder = inside(root, root / FOLDER)
    folder.mkdir(exist_ok=True)
    for name, text in ((".gitignore", "*\n"), ("format", f"{FORMAT}\n")):
        seen = stamp(folder / name)
        if not (seen and seen.size):  # a crash or a full disk may have left it empty
            write_mark(folder / name, text)
    found = read_mark(folder / "format")
    if found.isdecimal() and int(found) > FORMAT:
        raise TroddenError(f"{folder} has format {found}, from a later Trodden. Upgrade to write.")
    path = inside(root, folder.joinpath(*parts))
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def read_mark(path: Path) -> str:
    """One of the folder's own one-line files, or nothing if something else is in its place."""
    try:
        return read_bytes(path, 1024).decode(errors="replace").strip()
    except (FileNotFoundError, Unreadable):
        return ""


def write_mark(path: Path, text: str) -> None:
    """Never through a link, and never into a pipe, which would wait for a reader."""
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(path.lstat().st_mode):
            path.unlink()
    path.write_text(text)


@contextmanager
def try_lock(path: Path) -> Iterator[None]:
    """Hold a lock that the system drops when its holder dies, or raise one of `BUSY`."""
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(path, timeout=0):  # its Timeout is a TimeoutError
            yield
    else:
        # The same lock that `filelock` takes, whose import would be a fifth of a command's time.
        import fcntl

        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield
        finally:
            os.close(descriptor)


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    """Wait for a lock, and hold it. A thread may take it again."""
    held: set[Path] = vars(_held).setdefault("paths", set())
    deadline = time.monotonic() + LOCK_SECONDS
    with ExitStack() as stack:
        while path not in held:
            try:
                stack.enter_context(try_lock(path))
                held.add(path)
                stack.callback(held.remove, path)
            except BUSY:
                if time.monotonic() > deadline:
                    raise TroddenError(
                        f"Another program has held {path} for {LOCK_SECONDS:g} seconds. "
                        "Nothing was written; try again."
                    ) from None
                time.sleep(0.01)
        yield


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """One writer at a time in a project, so an operation over several files needs no lock order."""
    with file_lock(local_path(root, "write.lock")):
        yield
