"""Reading a tracker's file, and changing it under the lock that the analysts' scripts take."""

import os
import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from store.errors import TroddenError
from store.files.json_edits import json_edits
from store.files.json_files import MAX_JSON_BYTES, parse_json
from store.files.local import file_lock
from store.files.paths import PATIENCE_SECONDS, SETTLE_SECONDS, age, inside, stamp
from store.files.safe import QUIET_SECONDS, HalfWritten, replace_file
from store.files.text import TextFile, Unreadable, decode, read_bytes, splice
from store.result import Result
from store.sources.analyses.trackers.records import Json, Misshapen, Record, Series, as_record

S = TypeVar("S")
T = TypeVar("T")


@dataclass(frozen=True)
class Layout(Generic[S]):
    """What one tracker keeps in its file."""

    blank: Json  # every key, in the scripts' order
    marks: tuple[str, ...]  # keys that tell this tracker's file from any other JSON
    series: tuple[Series, ...]
    parse: Callable[[Record], S]
    bare_list: str = ""  # the key whose list an old file holds on its own


def read(path: Path, layout: Layout[S]) -> S:
    """A missing file reads as a blank one. Anything else that is amiss raises `Unreadable`."""
    return _understand(path, _load(path)[1], layout)[1]


def update(
    root: Path | None, path: Path, layout: Layout[S], change: Callable[[Json], T]
) -> Result[T]:
    """Let `change` alter the file's object in place. It may be called more than once.

    The file must be within `root`. None is for a file that the user named, which may be anywhere.
    """
    real = Path(os.path.realpath(path))
    # The scripts lock the name that they are given; a link and its target must exclude each other.
    by_name = Path(os.path.realpath(path.parent), f"{path.name}.lock")
    by_target = Path(f"{real}.lock")
    if root is not None:
        for each in (path, by_name, by_target):
            inside(root, each)
    if real.is_dir():
        raise TroddenError(f"{path} is a folder. Name a JSON file in it.")
    if not real.parent.exists():  # locking makes the folder: not for a change that will be refused
        change(deepcopy(layout.blank))
    with file_lock(by_name), file_lock(by_target):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                return _attempt(real, layout, change)
            except HalfWritten:
                time.sleep(QUIET_SECONDS)
            except Unreadable as error:
                raise with_advice(path, error) from None
    raise TroddenError(f"{path} is still being written by another program. Try again.")


def with_advice(path: Path, error: Unreadable) -> Unreadable:
    advice = "The file is left as it is: repair it, or move it away to start afresh"
    return Unreadable(path, f"{error.cause}.\n{advice}")


def _attempt(path: Path, layout: Layout[S], change: Callable[[Json], T]) -> Result[T]:
    seen = stamp(path)

    def confirm() -> None:  # an editor or an agent takes no lock
        if stamp(path) != seen:
            raise HalfWritten

    try:
        file, old = _load(path)
    except Unreadable:
        confirm()
        if age(seen) < SETTLE_SECONDS:
            raise HalfWritten from None
        raise
    new = _understand(path, old, layout)[0]
    value = change(new)
    edits = json_edits(file.text, old, new)
    if not edits:
        return Result(value)
    data, converted = splice(file, edits)
    replace_file(path, data, confirm, MAX_JSON_BYTES)
    return Result(value, (f"{path.name} is now UTF-8, to hold the new text.",) if converted else ())


def _load(path: Path) -> tuple[TextFile, Any]:
    try:
        file = decode(read_bytes(path, MAX_JSON_BYTES), path)
    except FileNotFoundError:
        return TextFile("", ""), {}
    if not file.text.strip():
        raise Unreadable(path, "it is empty, perhaps half-written")
    return file, parse_json(file.text, path)


def _understand(path: Path, value: Any, layout: Layout[S]) -> tuple[Json, S]:
    """A copy of the file's object with every key and sound counters, and what it says."""
    try:
        if layout.bare_list and isinstance(value, list):
            value = {layout.bare_list: value}
        data = deepcopy(as_record(value).data)
        if data and not any(mark in data for mark in layout.marks):
            raise Misshapen(f'it has no "{layout.marks[0]}", so it is not this tracker\'s file')
        for key, blank in layout.blank.items():
            data.setdefault(key, deepcopy(blank))
        for series in layout.series:
            data[series.counter] = series.next_number(Record(data))
        return data, layout.parse(Record(data))
    except Misshapen as error:
        raise Unreadable(path, str(error)) from None
    except RecursionError:
        raise Unreadable(path, "its JSON nests too deeply") from None
