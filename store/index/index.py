"""Keeping the index in step with the files, whatever becomes of the index's own file."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from store.errors import TroddenError
from store.history.record import is_recorded, remember
from store.index import database as tables
from store.index.part import Part
from store.index.parts import Parts, list_parts
from store.index.queries import Queries
from store.index.storing import StoredPart, remove_part, store_part
from store.layout import is_project

T = TypeVar("T")


class Index:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._values: dict[str, tuple[str, Any]] = {}  # what has been read, with its version
        self._in_memory: sqlite3.Connection | None = None
        self._asking = threading.Lock()

    def ask(self, question: Callable[[Queries], T]) -> T:
        """Bring the index up to date, and give what `question` makes of it.

        If the index turns out to be damaged, `question` is asked again of a new one. If it is
        busy or cannot be written, the new one is in memory.
        """
        with self._asking:
            parts = self.parts()
            path = self._path()
            for _ in range(2):
                if path is None:
                    break
                try:
                    with closing(tables.connect(path)) as database:
                        return self._answer(database, parts, question)
                except TroddenError:
                    raise
                except Exception as error:  # damage can show as any error; a bug will show again
                    if tables.is_busy(error):
                        break
                    with suppress(OSError):
                        path.unlink()
            self._in_memory = self._in_memory or tables.connect_in_memory()
            return self._answer(self._in_memory, parts, question)

    def parts(self) -> Parts:
        parts = list_parts(self.root)
        for name in self._values.keys() - {part.name for part in parts.all}:
            self._values.pop(name, None)
        return parts

    def value(self, part: Part[T], stored: StoredPart | None = None) -> T:
        """What a part's files hold: as they were last read, or from `stored`, or read anew."""
        value: T | None
        version, value = self._values.get(part.name, ("", None))
        if value is None and stored:
            value = part.restore(stored)
            version = part.version if stored.is_current else ""
        if value is None or version != part.version:
            value = part.read(value)
        self._values[part.name] = part.version, value
        return value

    def _path(self) -> Path | None:
        """Reading must not leave `.trodden/` in a folder that has only logs, or nothing."""
        try:
            return tables.index_path(self.root) if is_project(self.root) else None
        except (TroddenError, OSError):
            return None

    def _answer(
        self, database: sqlite3.Connection, parts: Parts, question: Callable[[Queries], T]
    ) -> T:
        """In one transaction, so that no other process can put an older view in between."""
        wanted = {part.name: part.version for part in parts.all}
        versions: dict[str, str] = {}

        def value(part: Part[Any]) -> Any:
            is_stored = part.name in versions
            stored = StoredPart(database, part, versions[part.name]) if is_stored else None
            return self.value(part, stored)

        with database:
            database.execute("BEGIN")
            versions = self._versions(database)
            if versions != wanted:
                database.execute("ROLLBACK")
                database.execute("BEGIN IMMEDIATE")
                versions = self._versions(database)
                if not versions:
                    tables.create_tables(database, self.root)
                for name in versions.keys() - wanted.keys():
                    remove_part(database, name)
                for part in parts.all:
                    if versions.get(part.name) != part.version:
                        store_part(database, part, value(part))
            for journal in parts.journals:  # before an agent can write over anything
                if not is_recorded(self.root, journal.problem, journal.stamp):
                    remember(self.root, value(journal))
            try:
                return question(Queries(database, parts, value))
            except TroddenError:  # a bad question does not undo the work
                database.commit()
                raise

    def _versions(self, database: sqlite3.Connection) -> dict[str, str]:
        if not tables.has_tables(database, self.root):
            return {}
        return dict(database.execute("SELECT name, version FROM parts"))
