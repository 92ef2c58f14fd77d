"""The protocol's rule for a possible dead end."""

from collections.abc import Iterable
from dataclasses import dataclass

from store.model import Attempt
from store.words import fold

SHARED_TAGS = 2


@dataclass(frozen=True)
class Proposal:
    strategy: str = ""
    tags: tuple[str, ...] = ()
    about: str = ""


@dataclass(frozen=True)
class Match:
    attempt: Attempt
    by_rule: bool
    why: tuple[str, ...]
    strength: float = 0.0  # 1 or more is the same idea
    words: tuple[str, ...] = ()  # those of the idea that count most
    differences: tuple[str, ...] = ()  # those of `why` that point out another number or direction
    nearness: float = 0.0  # in meaning, as a cosine, if the model is installed


def labels_in_common(attempt: Attempt, proposal: Proposal) -> tuple[bool, int, tuple[str, ...]]:
    """Whether the strategy is the same, how many tags are shared, and both in words."""
    tags = set(map(fold, proposal.tags))
    shared = {fold(tag): tag for tag in attempt.tags if fold(tag) in tags}
    same = bool(proposal.strategy) and fold(attempt.strategy) == fold(proposal.strategy)
    why = ["same strategy"] if same else []
    if shared:
        label = "tags" if len(shared) > 1 else "tag"
        why.append(f"{label} {', '.join(shared.values())}")
    return same, len(shared), tuple(why)


def rule_matches(dead_ends: Iterable[Attempt], proposal: Proposal) -> list[Match]:
    """The dead ends with the same strategy, and then those that only share tags."""
    first: list[Match] = []
    then: list[Match] = []
    for attempt in dead_ends:
        same_strategy, shared, why = labels_in_common(attempt, proposal)
        if same_strategy or shared >= SHARED_TAGS:
            (first if same_strategy else then).append(Match(attempt, True, why))
    return first + then
