"""The checkpoint folder: what counts as a checkpoint in it, and the statuses kept beside it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from store.checkpoints.checkpoint import STATUSES, Checkpoint
from store.errors import TroddenError, did_you_mean
from store.files.documents import MAX_DOCUMENT_BYTES, Document, documents
from store.files.json_files import Json, read_object
from store.files.local import FOLDER
from store.files.paths import files_under, relative
from store.files.text import read_text
from store.project import CHECKPOINTS
from store.words import some

# Statuses given to other tools' checkpoints, by key, and what was last resumed.
LOCAL = f"{FOLDER}/checkpoints/state.json"
_NOT_CHECKPOINTS = re.compile(r"(?i)readme([._-].*)?|(.*[._-])?template|template[._-].*")


@dataclass(frozen=True)
class Checkpoints:
    """The folder at one moment. Its files are parsed when first asked for, and once each."""

    root: Path = Path()
    files: tuple[Document, ...] = ()
    local: Json = field(default_factory=dict)

    def read(self, document: Document) -> Checkpoint:
        checkpoint = _parsed(document, self.root)
        given = self.local.get("statuses")
        status = given.get(checkpoint.key) if isinstance(given, dict) else None
        return replace(checkpoint, status=status) if status in STATUSES else checkpoint

    @cached_property
    def newest_first(self) -> list[Checkpoint]:
        return sorted(
            map(self.read, self.files), key=lambda c: (c.time, c.modified_ns), reverse=True
        )

    def matching(self, reference: str) -> list[Checkpoint]:
        """Those with this ID or file name, or else those that start so."""
        name = reference.removeprefix(f"{self.root}/").removeprefix(f"{CHECKPOINTS}/")
        names = [(c, (c.id, c.key, c.path.name, c.path.stem)) for c in self.newest_first]
        return [c for c, known in names if name in known] or [
            c for c, known in names if name and any(each.startswith(name) for each in known)
        ]

    def find(self, reference: str) -> Checkpoint:
        found = self.matching(reference)
        if len(found) == 1:
            return found[0]
        if found:
            raise TroddenError(f"'{reference}' could be {some([c.key for c in found], 3)}.")
        hint = did_you_mean(reference, (c.key for c in self.newest_first), 0.8)
        raise TroddenError(
            f"There is no checkpoint '{reference}'.{hint or ' See `trodden checkpoint list`.'}"
        )


@lru_cache(maxsize=1 << 14)
def _parsed(document: Document, root: Path) -> Checkpoint:
    from store.checkpoints.read import read_checkpoint

    return read_checkpoint(document, checkpoint_key(root, document.path))


def checkpoint_key(root: Path, path: Path) -> str:
    return relative(root / CHECKPOINTS, path)


def list_checkpoints(root: Path) -> Checkpoints:
    paths = (p for p in files_under(root / CHECKPOINTS) if not _NOT_CHECKPOINTS.fullmatch(p.stem))
    files = documents(paths)
    try:
        local = read_object(root / LOCAL)
    except (FileNotFoundError, TroddenError):
        local = {}
    return Checkpoints(root, tuple(each for each in files if not _is_alias(each, files)), local)


def _text(path: Path) -> str:
    try:
        return read_text(path, MAX_DOCUMENT_BYTES).strip()
    except (FileNotFoundError, TroddenError):
        return ""


def _is_alias(document: Document, files: Sequence[Document]) -> bool:
    """Whether this is a `latest` that only links to, names or copies another checkpoint."""
    path = document.path
    if "latest" not in path.name.lower() and path.stem.lower() not in ("current", "last"):
        return False
    if document.stamp is None:  # a link to nothing
        return True
    text, size = _text(path), document.stamp.size
    if len(text) < 300 and text.count("\n") < 5 and re.search(r"\.(md|json|ya?ml)\b", text):
        return not re.search(r"(?m)^(##|[-*] )", text)
    others = (o for o in files if o.stamp and "latest" not in o.path.name.lower() and o != document)
    return any(_text(o.path) == text for o in others if o.stamp and abs(o.stamp.size - size) < 8)
