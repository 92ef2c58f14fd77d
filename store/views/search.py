"""Ranking what matches a query, and showing where."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from pathlib import Path

from store.files import times
from store.files.json_files import Json
from store.files.paths import relative
from store.index.items import Findable
from store.terms import Term, folded_text, hits_in, read_terms
from store.words import one_line, searchable

_TITLE = 3.0  # a word in a title or tag, against one in the text
_CHECKPOINT = 0.6  # it mostly quotes entries, which should come first
_PHRASE, _FORMULA = 1.5, 5.0  # the whole query, as typed; a formula's letters say little apart
_USUAL_LENGTH = 1500
_BEFORE, _AFTER = 40, 140  # characters around a hit


@dataclass(frozen=True)
class SearchResult:
    item: Findable
    score: float
    terms: Sequence[Term]

    @property
    def snippet(self) -> str:
        """The words around the first hit, in the line that has the most of the terms."""
        lines = [line for line in self.item.text.split("\n") if line.strip()]
        others = [line for line in lines if line != self.item.title] or [""]
        best = max(others, key=lambda line: self._in(folded_text(line)))
        if not self._in(folded_text(best)):
            best = max(others[:12], key=len)
        best = one_line(best)
        first = next(hits_in(best, self.terms), (0, 0))[0]
        start = best.find(" ", first - _BEFORE, first) + 1 or first if first > _BEFORE else 0
        end = first + _AFTER
        before = "…" if start else ""
        after = "…" if end < len(best) else ""
        return before + best[start:end] + after

    def _in(self, folded: str) -> int:
        return sum(bool(term.presence(folded)) for term in self.terms)


def _weight(term: Term, item: Findable) -> float:
    """A hit in the title counts for more, and one in a long text for less."""
    dilution = math.sqrt(max(1, len(item.folded) / _USUAL_LENGTH))
    return _TITLE * term.presence(item.folded_title) + term.presence(item.folded) / dilution


def search(items: Sequence[Findable], query: str, limit: int) -> tuple[list[SearchResult], int]:
    """The best items that have every word of the query, and how many have."""
    terms = read_terms(query)
    scored = [(0.0, item) for item in items] if terms else []
    for term in terms:
        having = [i for i in items if term.root in i.folded or term.root in i.folded_title]
        rarity = math.log(2 + len(items) / (len(having) + 1))
        weighed = ((score, _weight(term, item), item) for score, item in scored)
        scored = [(score + rarity * weight, item) for score, weight, item in weighed if weight]
    phrase = one_line(searchable(query))
    if len(terms) > 1:
        gain = _FORMULA if set(phrase) & set("\\^_") else _PHRASE
        scored = [
            (s * (gain if phrase in i.folded_title or phrase in i.folded else 1), i)
            for s, i in scored
        ]
    scored = [(s * _CHECKPOINT if i.kind == "checkpoint" else s, i) for s, i in scored]
    best = nlargest(limit, scored, key=lambda pair: (pair[0], pair[1].time or times.EPOCH))
    return [SearchResult(item, score, terms) for score, item in best], len(scored)


def result_json(root: Path, result: SearchResult) -> Json:
    item, snippet = result.item, result.snippet
    return {
        "kind": item.kind,
        "ref": item.name,
        "id": item.name.rpartition("/")[2],
        "problem": item.target.problem or None,
        "title": item.title[:300],
        "path": relative(root, item.path),
        "snippet": snippet,
        "highlights": [list(span) for span in hits_in(snippet, result.terms)],
        "score": round(result.score, 3),
    }
