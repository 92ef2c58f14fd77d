"""The judgment call: which attempts say what a proposal says, whatever their labels."""

import math
from collections.abc import Sequence
from dataclasses import replace

from store.deadends.rule import SHARED_TAGS, Match, Proposal, labels_in_common
from store.deadends.similarity import Likeness, most_alike
from store.journal.entry import DEAD_ENDS, Entry
from store.journal.journal import Journal
from store.words import fold, one_line, searchable

# Tuned with tests/evaluation; see docs/dead-ends.md.
SAME_IDEA = 0.19
GROWTH = 0.02  # added for each e-fold of attempts past twenty: more texts, more chance resemblance
RESEMBLES = 0.5  # of the bar: worth listing, though not called a repeat
STRONG = 1.3  # of the bar: worth mentioning unasked
SAME_STRATEGY = 1.1
QUOTED_WORDS = 5


def attempt_text(entry: Entry) -> str:
    return " ".join((entry.title, *entry.tags, entry.what_tried, entry.reasoning, entry.insight))


def blocker_text(attempt: Entry) -> str:
    return " ".join((attempt.reasoning, attempt.insight, *attempt.tags))


def proposal_text(proposal: Proposal) -> str:
    """Tags count twice: they name the method, where a description spends words on the goal."""
    return " ".join((*proposal.tags, *proposal.tags, proposal.about))


def bar(size: int) -> float:
    """The score at which one of `size` texts is called the same idea."""
    return SAME_IDEA + GROWTH * math.log(max(size, 20) / 20)


def alike_attempts(journals: Sequence[Journal], proposal: Proposal) -> list[Match]:
    """The attempts, of any outcome, that have words in common with a proposal; the best first.

    A match's `strength` is its score as a share of the bar, so 1 or more is the same idea.
    """
    pool = [(journal.slug, entry) for journal in journals for entry in reversed(journal.attempts)]
    level = bar(len(pool))
    found = most_alike(proposal_text(proposal), pool, lambda pair: attempt_text(pair[1]))
    matches = [_match(likeness, proposal, level) for likeness in found]
    return sorted(matches, key=lambda match: -match.strength)


def _match(found: Likeness[tuple[str, Entry]], proposal: Proposal, level: float) -> Match:
    slug, entry = found.item
    same_strategy, _, why = labels_in_common(entry, proposal)
    strength = found.score * (SAME_STRATEGY if same_strategy else 1) / level
    if strength >= 1 and found.thin:
        strength = RESEMBLES
    if strength < 1 and _quotes(proposal, entry):
        strength = 1
    if strength >= RESEMBLES:
        verdict = "says the same" if strength >= 1 else "similar words"
        why = (f"{verdict}: {', '.join(found.words)}".removesuffix(": "), *why)
    return Match(entry, slug, False, why, strength)


def _quotes(proposal: Proposal, entry: Entry) -> bool:
    """Whether the idea stands word for word in an attempt, whose length may have diluted it."""
    idea = searchable(one_line(proposal.about)).rstrip(".")
    said = (searchable(one_line(text)) for text in (entry.title, entry.what_tried))
    return idea.count(" ") + 1 >= QUOTED_WORDS and any(idea in text for text in said)


def judged(by_rule: Sequence[Match], alike: Sequence[Match]) -> list[Match]:
    """Every match of the rule, and the dead ends that resemble the proposal; the best first."""
    unscored = {match.entry.key: match for match in by_rule}
    scored = [
        replace(match, by_rule=ruled)
        for match in alike
        if match.entry.outcome in DEAD_ENDS
        and ((ruled := bool(unscored.pop(match.entry.key, None))) or match.strength >= RESEMBLES)
    ]
    return scored + list(unscored.values())


def same_idea(
    journals: Sequence[Journal], proposal: Proposal, alike: Sequence[Match]
) -> list[Match]:
    """The attempts that are the proposal. Without a description, only their labels can say so."""
    if proposal.about:
        return [match for match in alike if match.strength >= 1]
    found = []
    tags = set(map(fold, proposal.tags))
    for journal in journals:
        for entry in reversed(journal.attempts):
            if not tags.isdisjoint(map(fold, entry.tags)):
                same_strategy, shared, why = labels_in_common(entry, proposal)
                if shared + same_strategy >= SHARED_TAGS:
                    found.append(Match(entry, journal.slug, False, why))
    return found


def by_bearing(attempt: Entry, later: Sequence[Entry]) -> list[Entry]:
    """Developments, those that bear most on the attempt's blocker first, and then the newest."""
    alike = most_alike(blocker_text(attempt), later, attempt_text, shortlist=12)
    strengths = {each.item.key: each.score / bar(len(later)) for each in alike}
    for entry in later:
        if attempt.id in entry.raw and attempt.id in entry.references:
            strengths[entry.key] = strengths.get(entry.key, 0.0) + 0.5
    return sorted(later, key=lambda entry: -strengths.get(entry.key, 0.0))
