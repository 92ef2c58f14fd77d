"""An agent's question on screen."""

from functools import lru_cache

from store.check.nudge import Nudge, nudge_from_journal
from store.check.questions import Question
from store.check.rule import Match
from store.memory import Memory
from store.views.snapshot import Snapshot
from store.words import shorten
from tui.text.inline import inline
from tui.text.nudges import nudge_page
from tui.text.page import BLANK, Page, facts, line, verbatim


def question_page(snapshot: Snapshot, question: Question, width: int) -> Page:
    """A question against the journal as it is now, or as the agent saw it if that is gone."""
    plan = inline(shorten(question.plan, 600))
    yield line((shorten(question.agent, 60), "bold"), " plans: ", plan)
    yield facts(question.problem, question.strategy, ", ".join(question.tags)[:300])
    yield BLANK
    nudge = question_nudge(snapshot, question)
    if nudge:
        yield from nudge_page(nudge, width)
    else:
        yield from verbatim(question.text)


def question_nudge(snapshot: Snapshot, question: Question) -> Nudge | None:
    return _nudge_for(snapshot.memory, question)


@lru_cache(maxsize=1)
def _nudge_for(memory: Memory, question: Question) -> Nudge | None:
    attempt = memory.get(question.ref)
    if attempt is None:
        return None
    match = Match(attempt, False, question.why)
    return nudge_from_journal(memory.journal(attempt.problem), match, question.also)
