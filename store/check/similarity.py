"""How alike two pieces of research prose are: TF-IDF cosine over four-letter pieces of words.

Pieces of words make plurals, other endings and compounds match, in any language, with no model.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest
from itertools import chain
from typing import Generic, TypeVar

from store.check.vocabulary import telling_words

T = TypeVar("T")

_LONGEST = 4000  # characters of one text
_NUMBER_WEIGHT = 0.6  # of a word's
_PRIOR = 5  # imagined texts, which keep rarity meaningful in a journal of three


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


@lru_cache(maxsize=1 << 13)
def _pieces(word: str) -> tuple[tuple[str, ...], float]:
    """A word's pieces, and the weight of each: a long word must not outvote a short one."""
    padded = f" {word} "
    if word[0].isdecimal():  # 0.02 is no more like 0.025 than like 0.03
        return (padded,), _NUMBER_WEIGHT
    pieces = tuple({padded[n : n + 4] for n in range(len(word) - 1)})
    return pieces, len(pieces) ** -0.5


@lru_cache(maxsize=512)
def _piece_weights(text: str) -> dict[str, float]:
    """Saying a word again adds less each time."""
    weights: dict[str, float] = {}
    for word, times in Counter(telling_words(text[:_LONGEST])).items():
        pieces, weight = _pieces(word)
        for piece in pieces:
            weights[piece] = weights.get(piece, 0.0) + weight * times
    return {piece: weight**0.75 for piece, weight in weights.items()}


def word_starts(text: str) -> list[str]:
    """The beginnings of a text's words, the longest word first, by which to find similar texts."""
    words = sorted(telling_words(text), key=len, reverse=True)
    return list(dict.fromkeys(word[:6] for word in words))


class Collection(Generic[T]):
    """Items to compare texts with. This is slow for thousands: see `store.check.shortlists`.

    Each of `views` gives a text for an item, and its score is the mean over them. The first view
    decides which words are rare.
    """

    def __init__(self, items: Sequence[T], *views: Callable[[T], str]) -> None:
        self._items = items
        having = Counter(chain.from_iterable(_piece_weights(views[0](item)) for item in items))
        total = len(items) + _PRIOR + 1
        self._rarity = {piece: math.log(total / (texts + 0.5)) for piece, texts in having.items()}
        self._rarest = math.log(total / 1.5)
        self._vectors = [self._mean_vector([view(item) for view in views]) for item in items]

    def most_alike(self, query: str) -> list[Likeness[T]]:
        """The items that have anything in common with `query`, the most alike first."""
        wanted = self._mean_vector([query])
        words = tuple(dict.fromkeys(telling_words(query[:_LONGEST])))
        found = []
        for item, vector in zip(self._items, self._vectors, strict=True):
            shared = {piece: wanted[piece] * vector[piece] for piece in wanted.keys() & vector}
            if shared:
                found.append(Likeness(item, math.fsum(shared.values()), words, shared))
        return sorted(found, key=lambda likeness: -likeness.score)

    def _mean_vector(self, texts: Sequence[str]) -> dict[str, float]:
        """The mean of the texts' vectors, each of length 1."""
        mean: dict[str, float] = {}
        for text in texts:
            weights = _piece_weights(text).items()
            vector = {piece: w * self._rarity.get(piece, self._rarest) for piece, w in weights}
            scale = math.hypot(*vector.values()) * len(texts)
            for piece, weight in vector.items():
                mean[piece] = mean.get(piece, 0.0) + weight / scale
        return mean


def most_alike(query: str, items: Sequence[T], text_of: Callable[[T], str]) -> list[Likeness[T]]:
    return Collection(items, text_of).most_alike(query)
