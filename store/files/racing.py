"""Catching a write that an agent makes to a file at the moment when we replace it.

It goes to the old file, which no name leads to any more. Keeping that open lets us read it.
"""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_WRITER_SECONDS = 2.0


@contextmanager
def late_write(path: Path, before: bytes) -> Iterator[Callable[[], bytes | None]]:
    """Gives a function to call after replacing `path`: what landed in the old file, if anything."""
    if sys.platform == "win32" or not path.exists():  # Windows cannot replace an open file at all
        yield lambda: None
        return
    with open(path, "rb") as old:
        modified_ns = os.fstat(old.fileno()).st_mtime_ns

        def landed() -> bytes | None:
            deadline = time.monotonic() + _WRITER_SECONDS
            while _has_writer(old.fileno()) and time.monotonic() < deadline:
                time.sleep(0.005)
            status = os.fstat(old.fileno())
            if status.st_size == len(before) and status.st_mtime_ns == modified_ns:
                return None
            data = old.read()
            return data if data and data != before else None

        yield landed


def _has_writer(descriptor: int) -> bool:
    """Whether any process has the file open to write. Only Linux tells, by refusing a lease."""
    if sys.platform != "linux":
        return False
    import fcntl

    try:
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)  # the default, SIGIO, would kill us
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
