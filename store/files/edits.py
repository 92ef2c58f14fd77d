"""Applying edits to a text, and finding those that turn one text into another."""

import re
from collections.abc import Iterable
from itertools import accumulate

from store.files.text import Edit


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    parts = []
    position = 0
    for start, end, new in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += [text[position:start], new]
        position = end
    return "".join(parts) + text[position:]


def split_lines(text: str) -> list[str]:
    """With their line ends. `str.splitlines` would break at other characters too."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def edits_between(old: str, new: str) -> list[Edit]:
    """Edits of whole lines, so that the other lines keep their own line ends."""
    from difflib import SequenceMatcher

    before, after = split_lines(old), split_lines(new)
    starts = [0, *accumulate(map(len, before))]
    return [
        Edit(starts[a], starts[b], "".join(after[c:d]))
        for kind, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes()
        if kind != "equal"
    ]
