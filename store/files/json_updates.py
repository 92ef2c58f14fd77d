"""Changing a JSON file without reformatting it."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import TypeVar

from store.files.json_edits import json_edits
from store.files.json_files import Json, parse_object
from store.files.safe import Change, rewrite
from store.files.text import TextFile
from store.result import Result

T = TypeVar("T")


def update_object(root: Path, path: Path, update: Callable[[Json], T]) -> Result[T]:
    """Let `update` change a JSON object in place. A corrupt file is never overwritten."""

    def change(file: TextFile, recent: bool) -> Change[T]:
        old = parse_object(file.text, path) if file.text.strip() else {}
        new = deepcopy(old)
        value = update(new)
        return Change(json_edits(file.text, old, new), value)

    return rewrite(root, path, change)
