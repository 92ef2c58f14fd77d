"""The vectors in the index. Each is keyed by its text, so an item that only moves keeps it."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping

from store.index.packing import digest
from store.index.storing import Content, load_content
from store.model import Attempt
from store.sources.journal.entry import Entry

_OPENING = 300  # characters


def gist(content: Content) -> str:
    """The text that stands for a content's meaning."""
    if isinstance(content, Entry):
        parts = (content.title, *content.tags, content.what_tried[:_OPENING])
    elif isinstance(content, Attempt):
        parts = (content.title, *content.tags, content.tried[:_OPENING])
    else:
        parts = (content.title, content.text[:_OPENING])
    return ". ".join(part[:_OPENING] for part in dict.fromkeys(parts) if part)


def _key(text: str) -> bytes:
    return digest(text.encode(errors="replace"))


class Vectors:
    """What one question reads and adds. `Index` saves the additions once it is answered."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._new_keys: dict[int, bytes] = {}  # by content
        self._new_vectors: dict[bytes, bytes] = {}  # by key
        self._drops_unused = False

    def missing(self, contents: Iterable[int]) -> Iterator[str]:
        """The gists of those contents that have no vector."""
        linked = {content for (content,) in self._database.execute("SELECT content FROM gists")}
        for content in contents:
            if content not in linked:
                text = gist(load_content(self._database, content))
                self._new_keys[content] = _key(text)
                if self._vector(_key(text)) is None:
                    yield text

    def add(self, by_text: Mapping[str, bytes]) -> None:
        self._new_vectors |= {_key(text): vector for text, vector in by_text.items()}

    def of(self, content: int) -> bytes:
        """For a content whose gist was not `missing`, or has been added."""
        if content in self._new_keys:
            return self._vector(self._new_keys[content]) or b""
        query = "SELECT vector FROM gists JOIN vectors USING (key) WHERE content = ?"
        return bytes(self._database.execute(query, [content]).fetchone()[0])

    def drop_unused(self) -> None:
        """Only after `missing` has gone through every content, or a moved one loses its vector."""
        self._drops_unused = True

    @property
    def has_changes(self) -> bool:
        return bool(self._new_vectors or self._drops_unused or self._new_links())

    def write(self) -> None:
        self._database.executemany("REPLACE INTO vectors VALUES (?, ?)", self._new_vectors.items())
        self._database.executemany("REPLACE INTO gists VALUES (?, ?)", self._new_links())
        if self._drops_unused:
            self._database.execute("DELETE FROM vectors WHERE key NOT IN (SELECT key FROM gists)")

    def _new_links(self) -> list[tuple[int, bytes]]:
        return [(content, key) for content, key in self._new_keys.items() if self._vector(key)]

    def _vector(self, key: bytes) -> bytes | None:
        found = self._database.execute("SELECT vector FROM vectors WHERE key = ?", [key]).fetchone()
        return found[0] if found else self._new_vectors.get(key)
