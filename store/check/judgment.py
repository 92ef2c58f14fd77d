"""The judgment call: which attempts say what a proposal says, whatever their labels."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from store.check.rule import SHARED_TAGS, Match, Proposal, labels_in_common
from store.check.similarity import Likeness, most_alike
from store.model import DEAD, Attempt
from store.sources.journal.entry import Entry
from store.words import one_line, searchable

# Tuned with tests/evaluation; see docs/dead-ends.md.
SAME_IDEA = 0.19
GROWTH = 0.02  # added for each e-fold of attempts past twenty: more texts, more chance resemblance
RESEMBLES = 0.5  # of the threshold: worth listing, though not called a repeat
STRONG = 1.3  # of the threshold: worth mentioning unasked
SAME_STRATEGY = 1.1
QUOTED_WORDS = 5
TITLE_SHARE = 0.35  # of its score, when a title alone is compared
TELLING_WORDS = 3  # a request such as "fix the bound" is no plan, however well its words match
_ACCOUNT = 600  # characters of one field


def attempt_text(attempt: Attempt) -> str:
    """A long account is cut, or it would dilute the words that name the idea."""
    account = (attempt.tried[:_ACCOUNT], attempt.reason[:_ACCOUNT], attempt.lesson[:_ACCOUNT])
    return " ".join((attempt.title, *attempt.tags, *account))


def entry_text(entry: Entry) -> str:
    return " ".join((entry.title, *entry.tags, entry.what_tried, entry.reasoning, entry.insight))


def blocker_text(attempt: Entry) -> str:
    return " ".join((attempt.reasoning, attempt.insight, *attempt.tags))


def proposal_text(proposal: Proposal) -> str:
    """Tags count twice: they name the method, where a description spends words on the goal."""
    return " ".join((*proposal.tags, *proposal.tags, proposal.about))


def repeat_threshold(size: int) -> float:
    """The score at which one of `size` texts is called the same idea."""
    return SAME_IDEA + GROWTH * math.log(max(size, 20) / 20)


def alike_attempts(attempts: Sequence[Attempt], proposal: Proposal, among: int) -> list[Match]:
    """The attempts, of any outcome, that have words in common with a proposal; the best first.

    `attempts` may be a shortlist, chosen from `among` attempts. A match's `strength` is its score
    as a share of the threshold, so 1 or more is the same idea.
    """
    idea, level = proposal_text(proposal), repeat_threshold(among)
    found = most_alike(idea, attempts, attempt_text)
    # By the title alone too: a long account must not hide the same idea.
    by_title = most_alike(idea, [each.item for each in found], lambda attempt: attempt.title)
    title_scores = {likeness.item.ref: likeness.score for likeness in by_title}
    wording = searchable(one_line(proposal.about)).rstrip(".")
    matches = []
    for likeness in found:
        score = max(likeness.score, TITLE_SHARE * title_scores.get(likeness.item.ref, 0))
        if searchable(likeness.item.title).rstrip(".") == wording:
            score = 1
        matches.append(_match(likeness, proposal, score / level))
    return sorted(matches, key=lambda match: -match.strength)


def _match(found: Likeness[Attempt], proposal: Proposal, strength: float) -> Match:
    attempt, words = found.item, tuple(found.words)
    same_strategy, _, why = labels_in_common(attempt, proposal)
    if same_strategy:
        strength *= SAME_STRATEGY
    if strength >= 1 and found.thin:
        strength = RESEMBLES
    if strength < 1 and _quotes(proposal, attempt):
        strength = 1
    if strength >= RESEMBLES:
        verdict = "says the same" if strength >= 1 else "similar words"
        why = (f"{verdict}: {', '.join(words)}".removesuffix(": "), *why)
    elif not why:
        why = (f"shares only: {', '.join(words) or 'parts of words'}",)
    return Match(attempt, False, why, strength, words)


def _quotes(proposal: Proposal, attempt: Attempt) -> bool:
    """Whether the idea stands word for word in an attempt, whose length may have diluted it."""
    idea = searchable(one_line(proposal.about)).rstrip(".")
    said = (searchable(one_line(text)) for text in (attempt.title, attempt.tried))
    return idea.count(" ") + 1 >= QUOTED_WORDS and any(idea in text for text in said)


def judged(by_rule: Sequence[Match], alike: Sequence[Match]) -> list[Match]:
    """Every match of the rule, and the dead ends that resemble the proposal; the best first."""
    unscored = {match.attempt.ref: match for match in by_rule}
    scored = []
    for match in alike:
        ruled = unscored.pop(match.attempt.ref, None) is not None
        if ruled or (match.attempt.status == DEAD and match.strength >= RESEMBLES):
            scored.append(replace(match, by_rule=ruled))
    return scored + list(unscored.values())


def same_by_words(alike: Sequence[Match]) -> list[Match]:
    return [match for match in alike if match.strength >= 1]


def same_by_labels(attempts: Iterable[Attempt], proposal: Proposal) -> list[Match]:
    """Without a description, two labels in common are all that can make an idea the same."""
    found = []
    for attempt in attempts:
        same_strategy, shared_tags, why = labels_in_common(attempt, proposal)
        if shared_tags + same_strategy >= SHARED_TAGS:
            found.append(Match(attempt, False, why))
    return found


def rank_by_relevance(attempt: Entry, later: Sequence[Entry], among: int) -> list[Entry]:
    """Developments, those that bear most on the attempt's blocker first, and then as they came.

    `later` may be a shortlist, chosen from `among` developments.
    """
    alike = most_alike(blocker_text(attempt), later, entry_text)
    strengths = {each.item.key: each.score / repeat_threshold(among) for each in alike}
    for entry in later:
        if attempt.id in entry.raw and attempt.id in entry.references:
            strengths[entry.key] = strengths.get(entry.key, 0.0) + 0.5
    return sorted(later, key=lambda entry: -strengths.get(entry.key, 0.0))
