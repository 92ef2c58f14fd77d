"""The protocol's rule for a possible dead end, and what has happened since one."""

from collections.abc import Iterable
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


def rule_matches(journal: Journal, proposal: Proposal) -> list[Match]:
    """Dead ends with the same strategy, then those that only share tags; the most recent first."""
    strategy, tags = fold(proposal.strategy), set(map(fold, proposal.tags))
    same, sharing = [], []
    for entry in journal.dead_ends:
        shared = {fold(tag): tag for tag in entry.tags if fold(tag) in tags}
        why = (f"tag{'s' * (len(shared) > 1)} {', '.join(shared.values())}",) if shared else ()
        if strategy and fold(entry.strategy) == strategy:
            same.append(Match(entry, journal.slug, True, ("same strategy", *why)))
        elif len(shared) >= SHARED_TAGS:
            sharing.append(Match(entry, journal.slug, True, why))
    return same + sharing


def is_development(entry: Entry) -> bool:
    """New literature, a new computation, or a lemma that has been proved."""
    if entry.category == "PROOF":
        return entry.outcome == "SUCCEEDED"
    return entry.category != "NOTE"


def developments(journal: Journal, attempt: Entry) -> Iterable[Entry]:
    """The developments since an attempt ended, the newest first."""
    ended = journal.settled(attempt)
    return [
        entry
        for entry in (journal.newest_first if ended else ())
        if is_development(entry) and ended and (journal.settled(entry) or ended) > ended
    ]
