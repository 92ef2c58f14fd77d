"""The protocol's rule for a possible dead end, and what has happened since one."""

from dataclasses import dataclass

from store.journal.entry import Entry
from store.journal.journal import Journal
from store.words import fold

SHARED_TAGS = 2


@dataclass(frozen=True)
class Proposal:
    strategy: str = ""
    tags: tuple[str, ...] = ()
    about: str = ""


@dataclass(frozen=True)
class Match:
    entry: Entry
    problem: str
    by_rule: bool
    why: tuple[str, ...]
    strength: float = 0.0


def labels_in_common(entry: Entry, proposal: Proposal) -> tuple[bool, int, tuple[str, ...]]:
    """Whether the strategy is the same, how many tags are shared, and both in words."""
    tags = set(map(fold, proposal.tags))
    shared = {fold(tag): tag for tag in entry.tags if fold(tag) in tags}
    same = bool(proposal.strategy) and fold(entry.strategy) == fold(proposal.strategy)
    why = ["same strategy"] * same
    if shared:
        why.append(f"tag{'s' * (len(shared) > 1)} {', '.join(shared.values())}")
    return same, len(shared), tuple(why)


def rule_matches(journal: Journal, proposal: Proposal) -> list[Match]:
    """Dead ends with the same strategy, then those that only share tags; the most recent first."""
    first: list[Match] = []
    then: list[Match] = []
    strategy, tags = fold(proposal.strategy), set(map(fold, proposal.tags))
    for entry in journal.dead_ends:
        if fold(entry.strategy) != strategy and tags.isdisjoint(map(fold, entry.tags)):
            continue
        same_strategy, shared, why = labels_in_common(entry, proposal)
        if same_strategy or shared >= SHARED_TAGS:
            (first if same_strategy else then).append(Match(entry, journal.slug, True, why))
    return first + then


def is_development(entry: Entry) -> bool:
    """New literature, a new computation, or a lemma that has been proved."""
    if entry.category == "PROOF":
        return entry.outcome == "SUCCEEDED"
    return entry.category != "NOTE"


def developments(journal: Journal, attempt: Entry) -> list[Entry]:
    """The developments since an attempt ended, the newest first."""
    ended = journal.settled(attempt)
    return [
        entry
        for entry in (journal.newest_first if ended else ())
        if is_development(entry) and ended and (journal.settled(entry) or ended) > ended
    ]
