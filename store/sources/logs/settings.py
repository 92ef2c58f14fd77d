"""`trodden.toml`: the logs that a team has added to those found by name, or left out."""

import os
from dataclasses import dataclass
from pathlib import Path

from store.files.text import MAX_DOCUMENT_BYTES, Unreadable, read_text
from store.layout import SETTINGS


@dataclass(frozen=True)
class Choices:
    """Paths from the project's root, each of a file or of a folder."""

    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()

    def removes(self, path: str) -> bool:
        """A file that is added by its own name stays, even if its folder is left out."""
        return path not in self.add and is_among(path, self.remove)


def is_among(path: str, chosen: tuple[str, ...]) -> bool:
    return any(path == each or path.startswith(f"{each}/") for each in chosen)


def normal_path(path: str) -> str:
    return os.path.normpath(path.replace("\\", "/")).replace(os.sep, "/")


def read_choices(root: Path) -> Choices:
    path = root / SETTINGS
    try:
        return parse_choices(read_text(path, MAX_DOCUMENT_BYTES), path)
    except FileNotFoundError:
        return Choices()


def parse_choices(text: str, path: Path) -> Choices:
    import tomllib

    try:
        sources = tomllib.loads(text).get("sources", {})
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Unreadable(path, f"invalid TOML: {error}") from None
    if not isinstance(sources, dict):
        raise Unreadable(path, "`sources` must be a table, with the lists `add` and `remove`")

    def paths(key: str) -> tuple[str, ...]:
        listed = sources.get(key, [])
        if not isinstance(listed, list) or not all(isinstance(each, str) for each in listed):
            raise Unreadable(path, f"`sources.{key}` must be a list of paths")
        return tuple(map(normal_path, listed))

    return Choices(paths("add"), paths("remove"))
