"""The judgment call: which attempts say what a proposal says, whatever their labels."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from store.check.differences import differing_number, opposite_direction
from store.check.rule import SHARED_TAGS, Match, Proposal, labels_in_common
from store.check.similarity import Collection, Likeness, most_alike
from store.check.vocabulary import telling_words
from store.model import DEAD, Attempt, Ref
from store.sources.journal.attempts import RETRY_IF
from store.sources.journal.entry import Entry
from store.words import one_line, searchable

# Tuned with tests/evaluation; see docs/dead-ends.md.
SAME_IDEA = 0.19
GROWTH = 0.02  # added for each e-fold of comparisons past twenty: more chance resemblance
RESEMBLES = 0.5  # of the threshold: worth listing, though not called a repeat
SAME_STRATEGY = 1.1
OPPOSITE_DIRECTION = 0.85
QUOTED_WORDS = 5
TELLING_WORDS = 3  # a request such as "fix the bound" is no plan, however well its words match
# A cosine falls as a text gets longer, so a score is scaled to a text of the usual length.
USUAL_WORDS, FEWEST_WORDS, LENGTH_POWER = 15, 5, 0.45
PASSAGE_WORDS = 40  # a longer text is compared a passage at a time
_LONGEST_IDEA = 20_000  # characters; of a longer one, the start and the end are read
_ACCOUNT = 600  # characters of one field


def attempt_text(attempt: Attempt) -> str:
    """A long account is cut, or it would dilute the words that name the idea."""
    account = (attempt.tried[:_ACCOUNT], attempt.reason[:_ACCOUNT], attempt.lesson[:_ACCOUNT])
    return " ".join((attempt.title, *attempt.tags, *account))


def attempt_gist(attempt: Attempt) -> str:
    """What the idea was, without its subject's tags or how it went."""
    return " ".join((attempt.title, attempt.tried[: _ACCOUNT // 2]))


def entry_text(entry: Entry) -> str:
    return " ".join((entry.title, *entry.tags, entry.what_tried, entry.reasoning, entry.insight))


def blocker_text(attempt: Entry) -> str:
    retry_if = dict(attempt.extras).get(RETRY_IF, "")
    return " ".join((attempt.reasoning, attempt.insight, retry_if, *attempt.tags))


def proposal_text(proposal: Proposal) -> str:
    """Tags count twice: they name the method, where a description spends words on the goal."""
    about, half = proposal.about, _LONGEST_IDEA // 2
    if len(about) > _LONGEST_IDEA:
        about = f"{about[:half]} {about[-half:]}"
    return " ".join((*proposal.tags, *proposal.tags, about))


def repeat_threshold(size: int) -> float:
    """The score at which one of `size` texts is called the same idea."""
    return SAME_IDEA + GROWTH * math.log(max(size, 20) / 20)


def alike_attempts(attempts: Sequence[Attempt], proposal: Proposal, among: int) -> list[Match]:
    """The attempts, of any outcome, that have words in common with a proposal; the best first.

    `attempts` may be a shortlist, chosen from `among` attempts. A match's `strength` is its score
    as a share of the threshold, so 1 or more is the same idea.
    """
    collection = Collection(attempts, attempt_text, attempt_gist)
    passages = _passages(telling_words(proposal_text(proposal)))
    threshold = repeat_threshold(among * len(passages))
    best: dict[Ref, tuple[float, Likeness[Attempt]]] = {}
    for words in passages:
        for_length = (max(len(set(words)), FEWEST_WORDS) / USUAL_WORDS) ** LENGTH_POWER
        for found in collection.most_alike(" ".join(words)):
            strength, ref = found.score * for_length / threshold, found.item.ref
            if ref not in best or strength > best[ref][0]:
                best[ref] = strength, found
    matches = [_match(found, proposal, strength) for strength, found in best.values()]
    return sorted(matches, key=lambda match: -match.strength)


def _passages(words: Sequence[str]) -> list[Sequence[str]]:
    """They overlap by half, so that no idea is only seen cut in two."""
    step = PASSAGE_WORDS // 2
    starts = range(0, max(len(words) - step, 1), step)
    return [words[start : start + PASSAGE_WORDS] for start in starts]


def _match(found: Likeness[Attempt], proposal: Proposal, strength: float) -> Match:
    attempt, words = found.item, tuple(found.words)
    same_strategy, _, why = labels_in_common(attempt, proposal)
    if same_strategy:
        strength *= SAME_STRATEGY
    if strength >= 1 and found.thin:
        strength = RESEMBLES
    differences = []
    if strength >= RESEMBLES:
        direction = opposite_direction(proposal.about, attempt)
        differences = list(filter(None, (differing_number(proposal.about, attempt), direction)))
        if direction:
            strength *= OPPOSITE_DIRECTION
    if same_wording(attempt.title, proposal.about):
        strength = 1 / SAME_IDEA
    elif strength < 1 and _quotes(proposal, attempt):
        strength = 1
    if strength >= RESEMBLES:
        verdict = "says the same" if strength >= 1 else "similar words"
        why = (f"{verdict}: {', '.join(words)}".removesuffix(": "), *why)
    elif not why:
        why = (f"shares only: {', '.join(words) or 'parts of words'}",)
    return Match(attempt, False, (*why, *differences), strength, words, tuple(differences))


def same_wording(one: str, other: str) -> bool:
    return _wording(one) == _wording(other) != ""


@lru_cache(maxsize=8)
def _wording(text: str) -> str:
    return searchable(one_line(text[:_LONGEST_IDEA])).rstrip(".")


def _quotes(proposal: Proposal, attempt: Attempt) -> bool:
    """Whether one stands word for word in the other, whose length may have diluted it."""
    idea, title, tried = map(_wording, (proposal.about, attempt.title, attempt.tried))
    pairs = ((idea, title), (idea, tried), (title, idea))
    return any(part in whole and len(part.split()) >= QUOTED_WORDS for part, whole in pairs)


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
