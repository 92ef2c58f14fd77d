"""Choosing, among many texts, the few that are worth comparing with an idea in full.

A shortlist has the texts that share the most rare words with the idea, and an even sample of the
others, which shows the ranker which words are common.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from heapq import nlargest
from typing import TypeVar

from store.check.similarity import word_starts
from store.index.queries import Queries, Row
from store.words import searchable

T = TypeVar("T")

_WORDS_TRIED = 6  # of the idea's, and more for a longer shortlist


def _shortlist(items: Sequence[T], scores: Sequence[float], size: int) -> list[T]:
    best = nlargest(size, range(len(items)), key=scores.__getitem__)
    sample = range(0, len(items), len(items) // size)
    return [items[number] for number in sorted({*best, *sample})]


def from_index(
    index: Queries, idea: str, groups: Sequence[Sequence[Row]], size: int
) -> list[list[Row]]:
    """A shortlist for each group of rows, so that a large group cannot crowd out another."""
    scores: Mapping[int, float] = {}
    if any(len(rows) > 2 * size for rows in groups):
        scores = index.scores(searchable(idea), word_starts(idea), _WORDS_TRIED + size // 2)
    return [
        _shortlist(rows, [scores.get(row.content, 0) for row in rows], size)
        if len(rows) > 2 * size
        else list(rows)
        for rows in groups
    ]


def from_texts(idea: str, items: Sequence[T], text_of: Callable[[T], str], size: int) -> list[T]:
    """For a comparison with only some fields of items that have been read already."""
    if len(items) <= 2 * size:
        return list(items)
    texts = [searchable(text_of(item)) for item in items]
    sample = " ".join(texts[:: len(items) // size])
    rarest = sorted(word_starts(idea), key=sample.count)[: _WORDS_TRIED + size // 2]
    scores = [0.0] * len(items)
    for words in (searchable(idea).strip(" ."), *rarest):
        having = [number for number, text in enumerate(texts) if words in text]
        rarity = math.log((len(items) + 2) / (len(having) + 1))
        for number in having:
            scores[number] += rarity
    return _shortlist(items, scores, size)
