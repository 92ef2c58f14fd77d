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
from typing import Generic, TypeVar

from store.words import searchable

T = TypeVar("T")

# In a large journal only the texts that share the most rare words are scored in full, beside an
# even sample of the others that shows which words are common. So no index is needed.
_SHORTLIST = 30
_SAMPLE = 30
_PROBES = 24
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
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: a word is about two characters
_WORD = re.compile(rf"\\[a-z]+|([{_UNSPACED}]+|[^\W_{_UNSPACED}]{{2,}})")


@dataclass(frozen=True)
class Likeness(Generic[T]):
    item: T
    score: float  # 0 for nothing in common, 1 for the same words
    words: tuple[str, ...]  # those of the query that count most


def _words(text: str) -> list[str]:
    found = [w for w in _WORD.findall(searchable(text[:_LONGEST])) if w and w not in _COMMON]
    if text.isascii():
        return found
    return [
        part
        for word in found
        for part in (
            [word[n : n + 2] for n in range(max(1, len(word) - 1))]
            if "\u3040" <= word[0] <= "\u9fff"
            else [word]
        )
    ]


@lru_cache(maxsize=1 << 13)
def _pieces(word: str) -> tuple[tuple[str, ...], float]:
    """A word's pieces, and the weight of each: a long word must not outvote a short one."""
    padded = f" {word} "
    pieces = tuple({padded[n : n + 4] for n in range(max(1, len(padded) - 3))})
    return pieces, len(pieces) ** -0.5


@lru_cache(maxsize=256)
def _vector(text: str) -> dict[str, float]:
    weights: dict[str, float] = {}
    for word in _words(text):
        pieces, weight = _pieces(word)
        for piece in pieces:
            weights[piece] = weights.get(piece, 0.0) + weight
    return {piece: weight**0.75 for piece, weight in weights.items()}


def _shortlist(query: str, texts: list[str]) -> list[int]:
    if len(texts) <= _SHORTLIST + _SAMPLE:
        return list(range(len(texts)))
    folded = [searchable(text) for text in texts]
    longest_first = sorted(_words(query), key=len, reverse=True)
    scores = [0.0] * len(texts)
    for probe in list(dict.fromkeys(word[:6] for word in longest_first))[:_PROBES]:
        having = [n for n, text in enumerate(folded) if probe in text]
        rarity = math.log(len(texts) / (len(having) + 1))
        for n in having:
            scores[n] += rarity
    best = nlargest(_SHORTLIST, range(len(texts)), key=scores.__getitem__)
    return sorted({*best, *range(0, len(texts), len(texts) // _SAMPLE)})


def most_alike(query: str, items: Sequence[T], text_of: Callable[[T], str]) -> list[Likeness[T]]:
    """The items that have anything in common with `query`, the most alike first."""
    asked = _vector(query)
    if not asked:
        return []
    texts = [text_of(item) for item in items]
    vectors = {n: _vector(texts[n]) for n in _shortlist(query, texts)}
    having = Counter(piece for vector in vectors.values() for piece in vector)
    total = len(vectors) + _PRIOR + 1
    rarity = [math.log(total / (max(n, 1) + 0.5)) for n in range(len(vectors) + 1)]
    wanted = {piece: weight * rarity[having[piece]] for piece, weight in asked.items()}
    length = math.hypot(*wanted.values())
    words = list(dict.fromkeys(_words(query)))
    found = []
    for n, vector in vectors.items():
        shared = {p: wanted[p] * vector[p] * rarity[having[p]] for p in wanted.keys() & vector}
        if shared:
            own = math.hypot(*[weight * rarity[having[p]] for p, weight in vector.items()])
            score = math.fsum(shared.values()) / length / own
            found.append((score, n, shared))
    found.sort(key=lambda each: (-each[0], each[1]))
    return [Likeness(items[n], score, _telling(words, shared)) for score, n, shared in found]


def _telling(words: list[str], shared: dict[str, float]) -> tuple[str, ...]:
    weights = {}
    for word in words:
        pieces = _pieces(word)[0]
        hits = [shared[piece] for piece in pieces if piece in shared]
        if 2 * len(hits) >= len(pieces):
            weights[word] = math.fsum(hits)
    return tuple(nlargest(4, weights, key=weights.__getitem__))
