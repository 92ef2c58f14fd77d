"""What a person answered earlier about an idea. It is told again, and never taken as an answer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

from store.check.judgment import RESEMBLES, attempt_gist, same_wording
from store.check.questions import Question
from store.check.rule import Match, Proposal
from store.check.similarity import most_alike
from store.files import times
from store.words import fold

_SAME_PLAN = 0.45  # the likeness of two plans, from 0 to 1
_JUST_NOW = timedelta(days=1)


def rulings_on(
    proposal: Proposal, repeats: Sequence[Match], questions: Iterable[Question]
) -> list[Question]:
    """The answers about this plan, or about retrying an attempt that it repeats; newest first."""
    repeated = {_as_asked(match): match for match in repeats}
    found = []
    for question in questions:
        match = repeated.get(question.ref)
        if match and question.not_the_same:
            applies = _is_that_plan(proposal, question, match)
        else:
            applies = bool(match) or same_wording(question.about, proposal.about)
        if applies and not question.pending:
            found.append(question)
    return sorted(found, key=lambda question: question.answered_at)[::-1]


def without_false_alarms(
    matches: Iterable[Match], proposal: Proposal, rulings: Sequence[Question]
) -> list[Match]:
    """An attempt of which a person has last said "not the same idea" is only related."""
    latest = {ruling.ref: ruling for ruling in reversed(rulings)}
    found = []
    for match in matches:
        ruling = latest.get(_as_asked(match))
        if ruling and ruling.not_the_same and _is_that_plan(proposal, ruling, match):
            why = ("ruled not the same idea", f"similar words: {', '.join(match.words)}")
            found.append(replace(match, strength=min(match.strength, RESEMBLES), why=why))
        else:
            found.append(match)
    return sorted(found, key=lambda match: -match.strength)


def is_fresh_approval(ruling: Question) -> bool:
    """Whether the agent that asked is likely to be at work on it now."""
    if ruling.decision != "proceed" or ruling.not_the_same or ruling.time is None:
        return False
    return times.now() - ruling.time <= _JUST_NOW


def _is_that_plan(proposal: Proposal, ruling: Question, match: Match) -> bool:
    """Whether a proposal is the plan that was ruled on, rather than the attempt itself."""
    if not (proposal.about and ruling.about):
        return _labels(proposal) == _labels(ruling)
    if same_wording(proposal.about, ruling.about):
        return True
    texts = [ruling.about, match.attempt.title, attempt_gist(match.attempt)]
    best = most_alike(proposal.about, texts, str)[:1]
    return any(each.item == ruling.about and each.score >= _SAME_PLAN for each in best)


def _labels(plan: Proposal | Question) -> object:
    return plan.about, fold(plan.strategy), set(map(fold, plan.tags))


def _as_asked(match: Match) -> str:
    """The attempt's ref as a question has it, which does not tell two uses of one ID apart."""
    attempt = match.attempt
    return f"{attempt.problem}/{attempt.name}" if attempt.problem else attempt.name
