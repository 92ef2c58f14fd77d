"""A large project's newest entries, for the app to show while it reads the rest.

A glance is a guess: it looks only where the sections of a journal meet, which is where entries are
added. Nothing may be counted, checked or written from it.
"""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from heapq import nlargest
from pathlib import Path
from typing import BinaryIO

from store.files.paths import stamp
from store.files.text import MAX_BYTES, Unreadable, decode, open_ordinary
from store.sources.journal.dossier import Dossier
from store.sources.journal.entry import SECTIONS
from store.sources.journal.journal import Journal
from store.sources.journal.problems import Problem, list_problems
from store.sources.journal.read import parse_journal
from store.views.snapshot import Snapshot

LARGE_BYTES = 2_000_000  # of journals; less is read whole about as quickly
ENTRIES = 60
_OTHER_PROBLEMS = 2  # beside the one in view: those written to last
_WINDOW = 32_000  # bytes before the end of a section
_PROBE = 8_000
_CATEGORY = re.compile(rf"\n### ({'|'.join(SECTIONS)})-".encode())


def glance(root: Path, slug: str = "") -> Snapshot | None:
    """A few entries of the problem in view and of the busiest others, if the project is large."""
    problems = list_problems(root)[0]
    stamps = {problem: seen for problem in problems if (seen := stamp(problem.journal_path))}
    if sum(seen.size for seen in stamps.values()) < LARGE_BYTES:
        return None
    first = next((p for p in problems if p.slug == slug or (p.current and not slug)), problems[0])
    others = nlargest(_OTHER_PROBLEMS, stamps.keys() - {first}, key=stamps.__getitem__)
    return Snapshot(root, tuple(Dossier(p, _newest(p), (), "", "", "") for p in (first, *others)))


def _newest(problem: Problem) -> Journal:
    path = problem.journal_path
    try:
        with open_ordinary(path, MAX_BYTES) as file:
            text = decode(b"".join(_section_ends(file)), path).text
    except (FileNotFoundError, Unreadable):  # the whole read says why
        text = ""
    found = parse_journal(text, path, problem.slug).newest_first[:ENTRIES]
    return Journal(path, problem.slug, found[::-1])


def _section_ends(file: BinaryIO) -> Iterator[bytes]:
    """Whole entries from around each place where the category changes, and from the file's end."""

    def read(start: int, size: int) -> bytes:
        file.seek(start)
        return file.read(size)

    def category(at: int) -> bytes:
        match = _CATEGORY.search(read(at, _PROBE))
        return match[1] if match else b""

    size = file.seek(0, os.SEEK_END)
    places, number, ends = range(0, size, _PROBE // 4), 0, list[int]()
    while number < len(places) and len(ends) <= len(SECTIONS):  # the front matter is one more
        here = category(places[number])
        number = bisect_left(places, True, number + 1, key=lambda at: category(at) != here)
        ends.append(places.step * number)
    done = 0
    for end in (*ends, size):
        start, stop = max(done, end - _WINDOW), min(end + _PROBE, size)
        data = read(start, max(0, stop - start))
        first, last = data.find(b"\n### "), len(data) if stop == size else data.rfind(b"\n### ")
        if 0 <= first < last:
            yield data[first:last]
            done = start + last
