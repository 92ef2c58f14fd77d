"""Whether an app is open on a project. Each holds a lock that dies with it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from store.errors import TroddenError
from store.files.local import FOLDER, local_path
from store.files.paths import inside
from store.project import is_project

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Presence:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock: BaseFileLock | None = None

    def keep(self) -> None:
        """Be present, again if `.trodden/` was removed. A read-only project has no askers."""
        if (self._lock and os.path.exists(self._lock.lock_file)) or not is_project(self._root):
            return
        from filelock import FileLock

        self.end()
        with suppress(OSError, TroddenError):
            path = local_path(self._root, "apps", os.urandom(6).hex())
            self._lock = FileLock(path, thread_local=False)
            self._lock.acquire(timeout=1)

    def end(self) -> None:
        if self._lock:
            self._lock.release()
            with suppress(OSError):
                os.unlink(self._lock.lock_file)
            self._lock = None


def app_is_open(root: Path) -> bool:
    from filelock import FileLock, Timeout

    for path in (root / FOLDER / "apps").glob("*"):
        try:
            # Not at once: another asker may be holding a dead app's lock, to test it as we do.
            with FileLock(path, timeout=0.03, poll_interval=0.01):
                pass
            inside(root, path).unlink()
        except Timeout:
            return True
        except (OSError, TroddenError):
            continue
    return False
