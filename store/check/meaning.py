"""What meaning adds to the check: a better order, and dead ends that are put in other words.

It changes no match's strength, and so no verdict.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from heapq import nlargest

from store.check.rule import Match, Proposal, labels_in_common
from store.index.queries import Queries, Row

NEAR = 0.35  # the cosine from which meaning alone lists a dead end
WEIGHT = 3.0  # of a cosine, against a strength by words
_CANDIDATES = 30
_WHY = "near in meaning"


def with_meaning(
    index: Queries,
    alike: Sequence[Match],
    rows: Sequence[Row],
    cosines: Mapping[Row, float],
    proposal: Proposal,
) -> list[Match]:
    """The matches by words, and after them those of `rows` that only meaning finds."""
    compared = [row for row in rows if row in cosines] if cosines else []
    nearest = nlargest(_CANDIDATES, compared, key=cosines.__getitem__)
    if not nearest:
        return list(alike)
    least = cosines[nearest[-1]]
    matches = {
        match.attempt.ref: replace(match, nearness=least)  # too far to be worth looking up
        for match in alike
    }
    for row in nearest:
        attempt, cosine = index.attempt(row), cosines[row]
        match = matches.get(attempt.ref)
        if match is None and cosine >= NEAR:
            _, _, labels = labels_in_common(attempt, proposal)
            match = Match(attempt, False, labels)
        if match is not None:
            why = (*match.why, _WHY) if cosine >= NEAR else match.why
            matches[attempt.ref] = replace(match, why=why, nearness=cosine)
    return list(matches.values())


def rank(match: Match) -> float:
    """Without the model, this is the strength."""
    return match.strength + WEIGHT * match.nearness


def best_first(matches: Sequence[Match]) -> list[Match]:
    """A repeat stays before whatever is none."""
    return sorted(matches, key=lambda match: (match.strength < 1, -rank(match)))
