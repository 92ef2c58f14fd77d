"""Whether an app is open on a project. Each holds a lock that dies with it."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

from store.errors import TroddenError
from store.files.local import FOLDER, local_path
from store.files.paths import inside
from store.layout import is_project

_PATIENCE_SECONDS = 0.04


class Presence:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._path: Path | None = None
        self._lock = ExitStack()

    def keep(self, has_logs: bool = False) -> None:
        """Be present, again if `.trodden/` was removed. A read-only project has no askers."""
        if (self._path and os.path.exists(self._path)) or not (has_logs or is_project(self._root)):
            return
        from filelock import FileLock

        self.end()
        with suppress(OSError, TroddenError):
            path = local_path(self._root, "apps", os.urandom(6).hex())
            self._lock.enter_context(FileLock(path, timeout=0, thread_local=False))
            self._path = path

    def end(self) -> None:
        self._lock.close()
        if self._path:
            with suppress(OSError):
                self._path.unlink()
            self._path = None


def app_is_open(root: Path) -> bool:
    for path in (root / FOLDER / "apps").glob("*"):
        with suppress(OSError, TroddenError):
            if _is_held(path):
                return True
            inside(root, path).unlink()
    return False


def _is_held(path: Path) -> bool:
    from filelock import FileLock, Timeout

    try:
        # Not at once: another asker may be holding a dead app's lock, to test it as we do.
        with FileLock(path).acquire(_PATIENCE_SECONDS, poll_interval=0.01):
            return False
    except Timeout:
        return True
