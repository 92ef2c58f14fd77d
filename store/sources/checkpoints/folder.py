"""The checkpoint folder: what counts as a checkpoint in it, and the statuses kept beside it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from zlib import crc32

from store.errors import TroddenError, did_you_mean
from store.files.documents import Document, documents, text_if_any
from store.files.json_files import Json, read_object
from store.files.local import FOLDER
from store.files.paths import files_under, relative
from store.layout import CHECKPOINTS
from store.sources.checkpoints.checkpoint import STATUSES, Checkpoint
from store.words import some

# Statuses given to other tools' checkpoints, by key, and what was last resumed.
LOCAL = f"{FOLDER}/checkpoints/state.json"
_KIND = r"(?:check ?point|session|state|handoff|example|blank|\W|_)*"
# Only a name that says nothing else: "fix-the-template.md" is a checkpoint.
_NOT_CHECKPOINTS = re.compile(rf"(?i)_*readme([._-][a-z_-]+)?|{_KIND}templates?{_KIND}(\.\w+)?")
_LATEST = re.compile(rf"(?i){_KIND}(current|last){_KIND}|(?!.*\d{{4}}).*latest.*")
_POINTER_BYTES = 600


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
        def order(c: Checkpoint) -> tuple[object, ...]:
            return c.time, c.sequence.zfill(9), c.modified_ns

        return sorted(map(self.read, self.files), key=order, reverse=True)

    @cached_property
    def by_key(self) -> dict[str, Document]:
        return {checkpoint_key(self.root, each.path): each for each in self.files}

    def named(self, reference: str) -> list[Checkpoint]:
        """The one with this path, or else those with this ID or file name."""
        name = self._name(reference)
        if name in self.by_key:
            return [self.read(self.by_key[name])]
        return [c for c in self.newest_first if name in _names(c)]

    def matching(self, reference: str) -> list[Checkpoint]:
        """Those with this ID or file name, or else those that start so."""
        name = self._name(reference)
        return self.named(reference) or [
            c for c in self.newest_first if name and any(n.startswith(name) for n in _names(c))
        ]

    def _name(self, reference: str) -> str:
        name = reference.removeprefix(f"{self.root}/").removeprefix("./")
        return name.removeprefix(f"{CHECKPOINTS}/")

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


def _names(checkpoint: Checkpoint) -> tuple[str, ...]:
    return checkpoint.id, checkpoint.key, checkpoint.path.name, checkpoint.path.stem


@lru_cache(maxsize=1 << 14)
def _parsed(document: Document, root: Path) -> Checkpoint:
    from store.sources.checkpoints.read import read_checkpoint

    return read_checkpoint(document, checkpoint_key(root, document.path))


def checkpoint_key(root: Path, path: Path) -> str:
    return relative(root / CHECKPOINTS, path)


def list_checkpoints(root: Path) -> Checkpoints:
    folder = root / CHECKPOINTS
    files = documents(
        path
        for path in files_under(folder)
        if not _NOT_CHECKPOINTS.fullmatch(path.stem) and path.parent.name.lower() != "templates"
    )
    try:
        local = read_object(root / LOCAL)
    except (FileNotFoundError, TroddenError):
        local = {}
    return Checkpoints(root, tuple(_without_aliases(root, files)), local)


@lru_cache(maxsize=1 << 14)
def digest(document: Document) -> str:
    """The same for the same words, however they were saved, and whether paused or resumed."""
    text = text_if_any(document.path).strip().replace("\nStatus: active\n", "\nStatus: paused\n", 1)
    return f"{crc32(''.join(text.split()).encode(errors='replace')):x}"


def _without_aliases(root: Path, files: Sequence[Document]) -> list[Document]:
    """Leave out each `latest` that only links to, names or copies another checkpoint."""
    latest = {each for each in files if _LATEST.fullmatch(each.path.stem)}
    kept = [each for each in files if each not in latest]
    for each in sorted(latest, key=lambda each: (os.path.islink(each.path), each.path)):
        copied = each.stamp is None or any(digest(other) == digest(each) for other in kept)
        if not copied and not _is_pointer(root, each, kept):
            kept.append(each)
    return kept


def _is_pointer(root: Path, document: Document, others: Sequence[Document]) -> bool:
    """A short file that names another, which may be gone, and has no work of its own."""
    if not document.stamp or document.stamp.size > _POINTER_BYTES:
        return False
    text, saved = text_if_any(document.path).strip(), _parsed(document, root)
    if saved.pending or saved.completed or saved.decisions:
        return False
    if any(len(other.path.stem) > 7 and other.path.stem in text for other in others):
        return True
    points = r"""\.(md|json|ya?ml)\b|\A\S*\Z|(?i:latest\w*|path|file|ref)["']?:"""
    return not saved.has_content and bool(re.search(points, text))
