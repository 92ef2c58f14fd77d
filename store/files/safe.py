"""Changing a file that others are writing too: lock, read afresh, splice, confirm, replace."""

import glob
import os
import stat
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from store.errors import TroddenError
from store.files import times
from store.files.local import local_path, locked, read_mark, write_mark
from store.files.paths import PATIENCE_SECONDS, SETTLE_SECONDS, Stamp, age, inside, relative, stamp
from store.files.racing import late_write
from store.files.text import (
    MAX_BYTES,
    MAX_DOCUMENT_BYTES,
    Edit,
    TextFile,
    Unreadable,
    decode,
    excess,
    read_bytes,
    splice,
)
from store.result import Result

T = TypeVar("T")

QUIET_SECONDS = 0.025  # any file is left alone for this long after someone else wrote it


class HalfWritten(Exception):
    """Raised by a change whose file is recent and looks cut short, to be tried again shortly."""


@dataclass(frozen=True)
class Change(Generic[T]):
    edits: Sequence[Edit]
    value: T
    warnings: tuple[str, ...] = ()
    backup: bool = False


def rewrite(
    root: Path,
    path: Path,
    change: Callable[[TextFile, bool], Change[T]],
    limit: int = MAX_DOCUMENT_BYTES,
) -> Result[T]:
    """Apply `change(file, recent)` to a file, which reads as empty if it is missing.

    `change` may be called several times, and must not write.
    """
    real = inside(root, path)
    with locked(root):
        last_write = local_path(root, "last-write")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            seen = stamp(real)
            # A missing file may be in the middle of a save by rename: its folder tells when.
            seconds = age(seen or stamp(real.parent))
            if seconds < SETTLE_SECONDS and seen and read_mark(last_write) == repr(seen):
                seconds = SETTLE_SECONDS
            if seconds >= QUIET_SECONDS or not seen:
                with suppress(HalfWritten):
                    return _attempt(root, real, seen, seconds < SETTLE_SECONDS, change, limit)
            time.sleep(QUIET_SECONDS / 2)
    raise TroddenError(f"{path} is still being written by another program. Try again.")


def _attempt(
    root: Path,
    path: Path,
    seen: Stamp | None,
    recent: bool,
    change: Callable[[TextFile, bool], Change[T]],
    limit: int,
) -> Result[T]:
    def confirm() -> None:
        if stamp(path) != seen:
            raise HalfWritten

    try:
        before = read_bytes(path, limit) if os.path.lexists(path) else b""
        file = decode(before, path)
    except FileNotFoundError:
        raise HalfWritten from None
    except Unreadable:
        if recent:
            raise HalfWritten from None
        raise
    confirm()
    planned = change(file, recent)
    warnings = planned.warnings
    if planned.edits:
        after, converted = splice(file, planned.edits)
        if converted:
            warnings += (f"{path.name} is now UTF-8: Windows-1252 cannot hold the new text.",)
        if before and (planned.backup or converted):
            warnings += (f"The earlier file is kept as {keep_backup(root, path, before)}.",)
        for leftover in path.parent.glob(f".{glob.escape(path.name[:40])}.*.tmp"):  # of a crash
            leftover.unlink(missing_ok=True)
        with late_write(path, before) as landed:
            replace_file(path, after, confirm, limit)
            ours, theirs = stamp(path), landed()
        if theirs is not None and stamp(path) == ours:
            replace_file(path, theirs)
            raise HalfWritten  # start again, on top of their version
        if theirs is not None:
            kept = keep_backup(root, path, theirs)
            warnings += (
                f"Two other writes crossed this one. The one that lost is kept as {kept}.",
            )
        # This only spares the next write a wait. Another size means that an agent has got in.
        written = stamp(path)
        if written and written.size == len(after):
            with suppress(OSError):
                write_mark(local_path(root, "last-write"), repr(written))
    return Result(planned.value, warnings)


def replace_file(
    path: Path, data: bytes, confirm: Callable[[], None] = lambda: None, limit: int = MAX_BYTES
) -> None:
    """Leave the old file or the new one, never a part. `confirm` may raise at the last moment."""
    if cause := excess(data, limit):
        raise TroddenError(f"{path} could not be read again, since {cause}. It is unchanged.")
    temporary = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(13, "The file is read-only")
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(temporary, "xb") as file:
            with suppress(FileNotFoundError):
                status = path.stat()
                os.chmod(temporary, stat.S_IMODE(status.st_mode))
                if hasattr(os, "chown"):
                    with suppress(PermissionError):
                        os.chown(temporary, status.st_uid, status.st_gid)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        confirm()
        os.replace(temporary, path)
    except OSError as error:
        raise TroddenError(f"Cannot write {path}: {error.strerror}. It is unchanged.") from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def create(root: Path, path: Path, text: str) -> None:
    """Write a new file. One that exists is left as it is."""
    real = inside(root, path)
    with locked(root):
        if not real.exists():
            replace_file(real, text.encode(), limit=MAX_DOCUMENT_BYTES)


def keep_backup(root: Path, path: Path, data: bytes) -> str:
    """Copy `data` to the project's backups, and say where."""
    name = f"{times.file_stamp(times.now())}-{os.urandom(2).hex()}-{path.parent.name}-{path.name}"
    backup = local_path(root, "backups", name)
    replace_file(backup, data)
    return relative(Path(os.path.realpath(root)), backup)
