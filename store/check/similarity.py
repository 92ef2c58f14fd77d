"""How alike two pieces of research prose are: TF-IDF cosine over four-letter pieces of words.

Pieces of words make plurals, other endings and compounds match, in any language, with no model.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest
from itertools import chain, pairwise, repeat
from operator import mul
from typing import Generic, TypeVar

from store.words import searchable

T = TypeVar("T")

_LONGEST = 4000  # characters of one text
_PRIOR = 5  # imagined texts, which keep rarity meaningful in a journal of three

_COMMON = frozenset(
    """about above after again against all also an and any are as at be because been before being
    below between both but by can cannot could did do does down each every for from further get
    give gives had has have here how if in into is it its itself just let may more most must no nor
    not now of off on once one only or other our out over own same should show shows so some such
    take than that the their them then there these they this those through to too try tried trying
    under until up use used uses using via very was we were what when where whether which while who
    whose why will with without would prove proof argue argument conclude deduce apply applied
    attempt re""".split()  # noqa: SIM905
)
_WORD = re.compile(r"\\[a-z]+|([^\W_]{2,})")
_UNSPACED = "([\u3040-\u30ff\u3400-\u9fff]+)"  # Chinese and Japanese: a word is about two signs


@dataclass(frozen=True)
class Likeness(Generic[T]):
    item: T
    score: float  # 0 for nothing in common, 1 for the same words
    _asked: tuple[str, ...]
    _shared: dict[str, float]

    @property
    def thin(self) -> bool:
        """Whether it rests on one word of several, which in a short text can score highly."""
        return len(self._asked) > 1 and len(self.words) < 2

    @property
    def words(self) -> list[str]:
        """The words of the query that count most."""
        weights = {}
        for word in self._asked:
            # The ending is most of the pieces of "caching", which would not count as "cache".
            stem = word.removesuffix("ing") if len(word) > 6 else word
            pieces = _pieces(stem)[0]
            hits = [self._shared[piece] for piece in pieces if piece in self._shared]
            if 2 * len(hits) >= len(pieces):
                weights[word] = math.fsum(hits)
        return nlargest(4, weights, key=weights.__getitem__)


def _words(text: str) -> list[str]:
    text = searchable(text[:_LONGEST])
    if not text.isascii() and max(text) >= "\u3040":
        text = re.sub(_UNSPACED, lambda run: f" {' '.join(map(''.join, pairwise(run[0])))} ", text)
    return [word for word in _WORD.findall(text) if word and word not in _COMMON]


@lru_cache(maxsize=1 << 13)
def _pieces(word: str) -> tuple[tuple[str, ...], float]:
    """A word's pieces, and the weight of each: a long word must not outvote a short one."""
    padded = f" {word} "
    pieces = tuple({padded[n : n + 4] for n in range(len(word) - 1)})
    return pieces, len(pieces) ** -0.5


@lru_cache(maxsize=256)
def _vector(text: str) -> dict[str, float]:
    weights: dict[str, float] = {}
    so_far = weights.get
    for word, times in Counter(_words(text)).items():
        pieces, weight = _pieces(word)
        weight *= times
        for piece in pieces:
            weights[piece] = so_far(piece, 0.0) + weight
    return dict(zip(weights, map(pow, weights.values(), repeat(0.75)), strict=True))


def word_starts(text: str) -> list[str]:
    """The beginnings of a text's words, the longest word first, by which to find similar texts."""
    return list(dict.fromkeys(word[:6] for word in sorted(_words(text), key=len, reverse=True)))


def most_alike(query: str, items: Sequence[T], text_of: Callable[[T], str]) -> list[Likeness[T]]:
    """The items that have anything in common with `query`, the most alike first.

    This is slow for thousands of items: see `store.check.shortlists`.
    """
    asked = _vector(query)
    if not asked:
        return []
    vectors = {number: _vector(text_of(item)) for number, item in enumerate(items)}
    having = Counter(chain.from_iterable(vectors.values()))
    total = len(vectors) + _PRIOR + 1
    by_count = [math.log(total / (max(n, 1) + 0.5)) for n in range(len(vectors) + 1)]
    rarity = {piece: by_count[n] for piece, n in having.items()}
    wanted = {piece: weight * rarity.get(piece, by_count[0]) for piece, weight in asked.items()}
    length = math.hypot(*wanted.values())
    words = tuple(dict.fromkeys(_words(query)))
    found = []
    for n, vector in vectors.items():
        shared = {p: wanted[p] * vector[p] * rarity[p] for p in wanted.keys() & vector}
        if shared:
            own = math.hypot(*map(mul, vector.values(), map(rarity.__getitem__, vector)))
            found.append(
                Likeness(items[n], math.fsum(shared.values()) / length / own, words, shared)
            )
    return sorted(found, key=lambda likeness: -likeness.score)
