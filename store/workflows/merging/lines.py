"""Merging lines three ways, and marking what cannot be merged."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Generic, NamedTuple, TypeVar

from store.files.edits import split_lines

T = TypeVar("T")


class UncertainMerge(Exception):
    """A merge that cannot be sure of keeping everything. Git's own merge of lines takes over."""


class Three(NamedTuple, Generic[T]):
    base: T
    ours: T
    theirs: T


class Conflict(NamedTuple):
    """Whole lines, as each side has them."""

    ours: str
    theirs: str


Pieces = list[str | Conflict]


class _Hunk(NamedTuple):
    start: int  # in the base's lines
    end: int
    side: int
    text: str


def is_contested(base: T, ours: T, theirs: T) -> bool:
    return base != ours != theirs != base


def changed(base: T, ours: T, theirs: T) -> T:
    """The version that differs from the base; ours if both do."""
    return theirs if ours == base else ours


def conflict(ours: str, theirs: str) -> Pieces:
    """Two versions of a text, in conflict only where their lines differ."""
    left, right = split_lines(ours), split_lines(theirs)
    return [
        "".join(left[a:b]) if kind == "equal" else Conflict("".join(left[a:b]), "".join(right[c:d]))
        for kind, a, b, c, d in SequenceMatcher(None, left, right).get_opcodes()
    ]


def merge_lines(base: str, ours: str, theirs: str) -> Pieces:
    """Unlike in git, changes may touch, and lines added at one place are all kept."""
    lines = split_lines(base)
    hunks = sorted(
        _Hunk(a, b, side, "".join(new[c:d]))
        for side, new in enumerate(map(split_lines, (ours, theirs)))
        for kind, a, b, c, d in SequenceMatcher(None, lines, new, autojunk=False).get_opcodes()
        if kind != "equal"
    )
    pieces: Pieces = []
    position = 0
    while hunks:
        group = [hunks.pop(0)]
        start, end = group[0][:2]
        while hunks and (hunks[0].start < end or hunks[0][:2] == (start, end)):
            group.append(hunks.pop(0))
            end = max(end, group[-1].end)
        old = "".join(lines[start:end])
        left, right = (_applied(lines, start, end, group, side) for side in (0, 1))
        pieces.append("".join(lines[position:start]))
        if not is_contested(old, left, right):
            pieces.append(changed(old, left, right))
        elif old.strip():
            pieces += conflict(left, right)
        elif f"\n{left}" in f"\n{right}" or f"\n{right}" in f"\n{left}":
            pieces.append(max(left, right, key=len))
        else:
            pieces.append(left + right)
        position = end
    return [*pieces, "".join(lines[position:])]


def _applied(lines: list[str], start: int, end: int, hunks: list[_Hunk], side: int) -> str:
    parts = []
    for hunk in hunks:
        if hunk.side == side:
            parts += [*lines[start : hunk.start], hunk.text]
            start = hunk.end
    return "".join(parts + lines[start:end])


def has_conflict(pieces: Pieces) -> bool:
    return any(isinstance(piece, Conflict) for piece in pieces)


def resolved(pieces: Iterable[str | Conflict]) -> str:
    """The text with each conflict settled: for our side, unless that deleted it."""
    return "".join(p if isinstance(p, str) else p.ours or p.theirs for p in pieces)


def marked(pieces: Pieces, size: int = 7) -> str:
    """The text with git's markers around each run of conflicts."""
    runs: Pieces = []
    for piece in filter(None, pieces):
        if isinstance(piece, Conflict) and runs and isinstance(last := runs[-1], Conflict):
            runs[-1] = Conflict(last.ours + piece.ours, last.theirs + piece.theirs)
        else:
            runs.append(piece)
    return "".join(
        run
        if isinstance(run, str)
        else f"{'<' * size} ours\n{ended(run.ours)}{'=' * size}\n"
        f"{ended(run.theirs)}{'>' * size} theirs\n"
        for run in runs
    )


def ended(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"
