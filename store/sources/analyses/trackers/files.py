"""Reading a tracker's file, and changing it under the lock that the analysts' scripts take."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from store.errors import TroddenError
from store.files.json_edits import json_edits
from store.files.json_files import MAX_JSON_BYTES, Json, parse_json
from store.files.local import file_lock
from store.files.paths import inside
from store.files.safe import Change, rewrite
from store.files.text import TextFile, Unreadable, read_text
from store.result import Result
from store.sources.analyses.trackers.records import Misshapen, Record, Series, as_record

Contents = TypeVar("Contents")
T = TypeVar("T")


class Tracker(ABC, Generic[Contents]):
    """One tracker's JSON file. A missing file is a blank one; a damaged one is never written."""

    FILE_NAME: ClassVar[str]  # in an analysis's folder
    _BLANK: ClassVar[Json]  # every key, in the scripts' order
    _OWN_KEYS: ClassVar[tuple[str, ...]]  # any of these tells the file from other JSON
    _SERIES: ClassVar[tuple[Series, ...]]
    _BARE_LIST: ClassVar[str] = ""  # the key whose list an old file holds on its own

    def __init__(self, path: str | Path, root: Path | None = None) -> None:
        """`root` is the project that writes must stay within. Without one, `path` is anywhere."""
        self.path = Path(path)
        self.root = root

    def read(self) -> Result[Contents]:
        """All that the file holds."""
        with self._advice_on_damage():
            contents = self.load()
        if self.root is None and not os.path.exists(self.path):  # its name may be mistyped
            return Result(contents, (f"{self.path} does not exist.",))
        return Result(contents)

    def load(self) -> Contents:
        """As `read`, but with no warning, and an error gives its cause alone."""
        try:
            value = self._decode(read_text(self.path, MAX_JSON_BYTES))
        except FileNotFoundError:
            value = {}
        return self._understand(value)[1]

    @abstractmethod
    def _parse(self, file: Record) -> Contents: ...

    def _update(self, change: Callable[[Json], T]) -> Result[T]:
        """Let `change` alter the file's object in place. It may be called more than once."""

        def as_edits(file: TextFile, recent: bool) -> Change[T]:
            missing = not file.text and not self.path.exists()
            old = {} if missing else self._decode(file.text)
            new = self._understand(old)[0]
            value = change(new)
            return Change(json_edits(file.text, old, new), value)

        real = Path(os.path.realpath(self.path))
        # The scripts lock the name that they are given, so a link and its target are both locked.
        by_name = Path(os.path.realpath(self.path.parent), f"{self.path.name}.lock")
        by_target = Path(f"{real}.lock")
        if self.root:
            for path in (self.path, by_name, by_target):
                inside(self.root, path)
        if real.is_dir():
            raise TroddenError(f"{self.path} is a folder. Name a JSON file in it.")
        if not real.parent.exists():  # locking makes the folder: first see that the change is valid
            change(deepcopy(self._BLANK))
        with file_lock(by_name), file_lock(by_target), self._advice_on_damage():
            return rewrite(self.root, self.path, as_edits, MAX_JSON_BYTES)

    @contextmanager
    def _advice_on_damage(self) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            advice = "The file is left as it is: repair it, or move it away to start afresh"
            raise Unreadable(self.path, f"{error.cause}.\n{advice}", error.line) from None

    def _decode(self, text: str) -> Any:
        if not text.strip():
            raise Unreadable(self.path, "it is empty, perhaps half-written")
        return parse_json(text, self.path)

    def _understand(self, value: Any) -> tuple[Json, Contents]:
        """A copy of the file's object with every key and sound counters, and what it says."""
        if self._BARE_LIST and isinstance(value, list):
            value = {self._BARE_LIST: value}
        try:
            data = deepcopy(as_record(value).data)
            if data and not any(key in data for key in self._OWN_KEYS):
                raise Misshapen(
                    f'it has no "{self._OWN_KEYS[0]}", so it is not this tracker\'s file'
                )
            for key, blank in self._BLANK.items():
                data.setdefault(key, deepcopy(blank))
            for series in self._SERIES:
                data[series.counter] = series.next_number(Record(data))
            return data, self._parse(Record(data))
        except Misshapen as error:
            raise Unreadable(self.path, str(error)) from None
