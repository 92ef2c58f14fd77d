"""A dead-end check on screen: the matches while typing, and the prompt."""

from functools import lru_cache

from store.deadends.check import Check, asides
from store.deadends.nudge import Nudge, make_nudge
from store.deadends.questions import Question
from store.deadends.rule import Match
from store.files import times
from store.journal.journal import Journal
from store.snapshot import Snapshot
from store.words import count, shorten, some
from tui.text.entries import mention, title
from tui.text.inline import inline
from tui.text.page import BLANK, Line, Page, labelled, line, verbatim
from tui.text.styles import BAD, GOOD, MUTED, WARN, cell, dotted, outcome, row, text

_LISTED = 30


def headline(nudge: Nudge | None, verdict: str = "repeat") -> str:
    if nudge is None:
        return "No earlier dead end matches"
    if verdict == "related":
        return "Not a repeat, but related to a dead end"
    return "Tried before, but conditions have changed" if nudge.developments else "Tried before"


def _asides(result: Check) -> Page:
    return (labelled(label, inline(words), 12) for label, words in asides(result))


def matches_page(result: Check, width: int) -> Page:
    if not result.matches:
        yield line((result.no_match, GOOD))
    else:
        verdict = ("A repeat", f"bold {BAD}") if result.verdict == "repeat" else ("Related", WARN)
        if not result.proposal.about:
            verdict = ("Same strategy or tags", WARN)
        total = count(result.checked, "dead end")
        yield Line(dotted(verdict, (f"matches {len(result.matches):,} of {total}", MUTED)))
    yield from (Line(cell(each.lead + each.content, width)) for each in _asides(result))
    for number, match in enumerate(result.matches[:_LISTED]):
        entry = match.entry
        yield Line(
            row(
                width, cell((entry.id, "bold"), 12), title(entry), text(" ", outcome(entry.outcome))
            )
        )
        yield labelled("", cell(("; ".join(match.why), MUTED), width - 12), 12)
        if not number and entry.insight:
            yield labelled("", inline(shorten(entry.insight, 300), "italic"), 12)


def nudge_page(nudge: Nudge, width: int) -> Page:
    entry = nudge.match.entry
    state = dotted(outcome(entry.outcome), (times.ago(entry.time), MUTED))
    yield Line(row(width, cell((entry.id, "bold"), 12), title(entry, "bold"), text(" ", state)))
    yield labelled("Matched", "; ".join(nudge.match.why), 12)
    yield labelled("Because", inline(shorten(entry.reasoning, 1500) or "not recorded"), 12)
    yield labelled("Insight", inline(shorten(entry.insight, 1500) or "not recorded", "bold"), 12)
    for number, later in enumerate(nudge.developments):
        yield labelled("" if number else "Since", cell(mention(later), width - 12), 12)
    if more := nudge.developments_total - len(nudge.developments):
        yield labelled("", (f"and {more:,} more", MUTED), 12)
    for retry in nudge.retries:
        yield labelled("Retried as", text(mention(retry), " ", outcome(retry.outcome)), 12)
    if nudge.also:
        yield labelled("Also see", inline(some(nudge.also, total=nudge.also_total)), 12)


def check_page(result: Check, plan: str, width: int) -> Page:
    """The body of the prompt, under a line that says who plans what."""
    yield Line(inline(shorten(plan, 400)))
    yield BLANK
    yield from nudge_page(result.nudge, width) if result.nudge else [line(result.no_match)]
    yield from _asides(result)


def question_page(snapshot: Snapshot, question: Question, width: int) -> Page:
    """A question against the journal as it is now, or as the agent saw it if that is gone."""
    plan = inline(shorten(question.plan, 600))
    yield line((shorten(question.agent, 60), "bold"), " plans: ", plan)
    labels = (question.problem, question.strategy, ", ".join(question.tags)[:300])
    yield Line(dotted(*((label, MUTED) for label in labels)))
    yield BLANK
    nudge = question_nudge(snapshot, question)
    yield from nudge_page(nudge, width) if nudge else verbatim(question.text)


def question_nudge(snapshot: Snapshot, question: Question) -> Nudge | None:
    dossier = snapshot.dossier(question.problem)
    return _nudge_for(dossier.journal, question) if dossier else None


@lru_cache(maxsize=1)
def _nudge_for(journal: Journal, question: Question) -> Nudge | None:
    entry = journal.by_key.get(question.entry)
    if entry is None:
        return None
    return make_nudge(journal, Match(entry, journal.slug, False, question.why), question.also)
