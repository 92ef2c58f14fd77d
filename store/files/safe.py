"""Changing a file that others are writing too: lock, read afresh, splice, confirm, replace."""

import glob
import math
import os
import stat
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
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
    encoding_warnings,
    excess,
    read_bytes,
    splice,
)
from store.result import Result

T = TypeVar("T")

QUIET_SECONDS = 0.025  # any file is left alone for this long after someone else wrote it
_LAST_WRITE = "last-write"


class HalfWritten(Exception):
    """Someone else seems to be in the middle of writing the file. `rewrite` tries again shortly."""


@dataclass(frozen=True)
class Change(Generic[T]):
    edits: Sequence[Edit]
    value: T  # what `rewrite` returns
    warnings: tuple[str, ...] = ()
    backup: bool = False  # whether to keep the file as it was


def rewrite(
    root: Path | None,
    path: Path,
    change: Callable[[TextFile, bool], Change[T]],
    limit: int = MAX_DOCUMENT_BYTES,
) -> Result[T]:
    """Apply `change(file, recent)` to a file, which reads as empty if it is missing.

    `change` may be called several times, and must not write. `recent` says that someone else has
    just written the file. A recent file is given time to become whole if it is empty, or if
    `change` raises `Unreadable` or `HalfWritten`.

    The file must be within `root`. With no root it may be anywhere, and the caller does the
    locking.
    """
    real = inside(root, path) if root else Path(os.path.realpath(path))
    with locked(root) if root else nullcontext():
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            seen = stamp(real)
            seconds = _seconds_undisturbed(root, real, seen)
            if seconds >= QUIET_SECONDS or not seen:
                with suppress(HalfWritten):
                    return _try_once(root, real, seen, seconds < SETTLE_SECONDS, change, limit)
            time.sleep(QUIET_SECONDS / 2)
    raise TroddenError(f"{path} is still being written by another program. Try again.", path=path)


def _seconds_undisturbed(root: Path | None, path: Path, seen: Stamp | None) -> float:
    """How long ago another program wrote the file."""
    if not seen:  # it may be in the middle of a save by rename: its folder tells when
        return age(stamp(path.parent))
    if root and read_mark(local_path(root, _LAST_WRITE)) == repr(seen):
        return math.inf
    return age(seen)


def _try_once(
    root: Path | None,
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
        before = _bytes_if_any(path, limit)
        file = decode(before, path)
        confirm()
        if recent and seen and not file.text.strip():
            raise HalfWritten
        planned = change(file, recent)
    except Unreadable:
        confirm()
        if recent:
            raise HalfWritten from None
        raise
    warnings = planned.warnings
    if not planned.edits:
        return Result(planned.value, warnings)
    after, converted = splice(file, planned.edits)
    warnings += encoding_warnings(path.name, file, converted)
    if before and (planned.backup or converted):
        warnings += (f"The earlier file is kept as {keep_backup(root, path, before)}.",)
    _remove_leftovers(path)
    with late_write(path, before) as landed:
        replace_file(path, after, confirm, limit)
        ours = stamp(path)
        theirs = landed()
    if theirs is not None:
        if stamp(path) == ours:
            replace_file(path, theirs)
            raise HalfWritten  # start again, on top of their version
        kept = keep_backup(root, path, theirs)
        warnings += (f"Two other writes crossed this one. The one that lost is kept as {kept}.",)
    if root:
        _note_own_write(root, path, len(after))
    return Result(planned.value, warnings)


def _bytes_if_any(path: Path, limit: int) -> bytes:
    try:
        return read_bytes(path, limit) if os.path.lexists(path) else b""
    except FileNotFoundError:  # it was there a moment ago
        raise HalfWritten from None


def _remove_leftovers(path: Path) -> None:
    """Delete the temporary files that a crash in `replace_file` has left."""
    for leftover in path.parent.glob(f".{glob.escape(path.name[:40])}.????????.tmp"):
        leftover.unlink(missing_ok=True)


def _note_own_write(root: Path, path: Path, size: int) -> None:
    """Spare the next write its wait, unless the size shows that someone else has got in."""
    written = stamp(path)
    if written and written.size == size:
        with suppress(OSError):
            write_mark(local_path(root, _LAST_WRITE), repr(written))


def replace_file(
    path: Path, data: bytes, confirm: Callable[[], None] = lambda: None, limit: int = MAX_BYTES
) -> None:
    """Leave the old file or the new one, never a part. `confirm` may raise at the last moment."""
    cause = excess(data, limit)
    if cause:
        raise TroddenError(
            f"{path} could not be read again, since {cause}. It is unchanged.", path=path
        )
    temporary = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(13, "The file is read-only")
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(temporary, "xb") as file:
            with suppress(FileNotFoundError):
                _copy_mode_and_owner(path, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        confirm()
        os.replace(temporary, path)
    except OSError as error:
        message = f"Cannot write {path}: {error.strerror}. It is unchanged."
        raise TroddenError(message, path=path) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def _copy_mode_and_owner(source: Path, target: Path) -> None:
    status = source.stat()
    os.chmod(target, stat.S_IMODE(status.st_mode))
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(target, status.st_uid, status.st_gid)


def create(root: Path, path: Path, text: str) -> None:
    """Write a new file. One that exists is left as it is."""
    real = inside(root, path)
    with locked(root):
        if not real.exists():
            replace_file(real, text.encode(), limit=MAX_DOCUMENT_BYTES)


def keep_backup(root: Path | None, path: Path, data: bytes) -> str:
    """Copy `data` to the project's backups, or with no project beside `path`. Says where."""
    unique = f"{times.file_stamp(times.now())}-{os.urandom(2).hex()}"
    if root is None:
        backup = path.with_name(f"{path.name}.{unique}.bak")
        replace_file(backup, data)
        return str(backup)
    backup = local_path(root, "backups", f"{unique}-{path.parent.name}-{path.name}")
    replace_file(backup, data)
    return relative(Path(os.path.realpath(root)), backup)
