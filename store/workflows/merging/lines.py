"""Merging lines three ways, and marking what cannot be merged."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import groupby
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
    """Whether both sides changed it, and not alike."""
    return ours != base and theirs != base and ours != theirs


def changed(base: T, ours: T, theirs: T) -> T:
    """The version that differs from the base; ours if both do."""
    return theirs if ours == base else ours


def conflict(ours: str, theirs: str) -> Pieces:
    """Two versions of a text, in conflict only where their lines differ."""
    left, right = split_lines(ours), split_lines(theirs)
    pieces: Pieces = []
    for kind, a, b, c, d in SequenceMatcher(None, left, right).get_opcodes():
        our_part, their_part = "".join(left[a:b]), "".join(right[c:d])
        pieces.append(our_part if kind == "equal" else Conflict(our_part, their_part))
    return pieces


def merge_lines(base: str, ours: str, theirs: str) -> Pieces:
    """Unlike in git, changes may touch, and lines added at one place are all kept."""
    lines = split_lines(base)
    hunks = sorted([*_hunks(lines, ours, side=0), *_hunks(lines, theirs, side=1)])
    pieces: Pieces = []
    position = 0
    while hunks:
        group = [hunks.pop(0)]
        start, end = group[0].start, group[0].end
        # Take the hunks that overlap it, or that add lines at the same place.
        while hunks and (hunks[0].start < end or (hunks[0].start, hunks[0].end) == (start, end)):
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
            pieces.append(max(left, right, key=len))  # it holds all that the other added
        else:
            pieces.append(left + right)
        position = end
    return [*pieces, "".join(lines[position:])]


def _hunks(lines: list[str], text: str, side: int) -> list[_Hunk]:
    """The changes that turn the base's `lines` into one side's `text`."""
    new = split_lines(text)
    return [
        _Hunk(a, b, side, "".join(new[c:d]))
        for kind, a, b, c, d in SequenceMatcher(None, lines, new, autojunk=False).get_opcodes()
        if kind != "equal"
    ]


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
    text = []
    for is_conflict, run in groupby(filter(None, pieces), lambda p: isinstance(p, Conflict)):
        if is_conflict:
            ours, theirs = (ended("".join(side)) for side in zip(*run, strict=True))
            text.append(f"{'<' * size} ours\n{ours}{'=' * size}\n{theirs}{'>' * size} theirs\n")
        else:
            text.append(resolved(run))
    return "".join(text)


def ended(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"
