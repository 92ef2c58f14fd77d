"""How a person's answer to an agent's question looks."""

from collections.abc import Sequence

from textual.content import Content

from store.check.questions import EarlierAnswer, Question, delivery_words
from store.files import times
from store.words import count, shorten
from tui.text.inline import inline
from tui.text.page import Line, Page, facts, line, section
from tui.text.styles import BAD, GOOD, MUTED, WARN, text

_ANSWERED_VIA = {"app": "in the app", "cli": "on the command line", "mcp": "as relayed by an agent"}
_RULINGS_SHOWN = 5


def decision(answer: Question | EarlierAnswer) -> Content:
    if answer.decision == "decline":
        return text(("✗ declined", BAD))
    if answer.decision != "proceed":
        return text(("? waiting", f"bold {WARN}"))
    return text(("≠ not the same" if answer.not_the_same else "✓ proceed", GOOD))


def answer_lines(answer: Question | EarlierAnswer) -> Page:
    """The decision, who made it and when, and the note."""
    who = f"{answer.answered_by}, {_ANSWERED_VIA.get(answer.via, answer.via)}"
    when = times.when(times.time_or_none(answer.answered_at))
    is_also_another_idea = answer.not_the_same and answer.decision == "decline"
    yield facts(decision(answer), "not the same idea" if is_also_another_idea else "", who, when)
    if answer.note:
        yield line(("Note: ", MUTED), answer.note[:4000])


def taken_back(answer: EarlierAnswer) -> Page:
    first, *rest = answer_lines(answer)
    yield Line(first.content, text(("Taken back: ", "bold")))
    yield from rest
    yield line((delivery_words(answer), WARN if answer.delivered_at else MUTED))


def rulings_section(rulings: Sequence[Question]) -> Page:
    """For the page of the attempt that they are about."""

    def body() -> Page:
        for question in rulings[:_RULINGS_SHOWN]:
            agent = (f"{shorten(question.agent, 60)} planned: ", MUTED)
            yield line(agent, inline(shorten(question.plan, 300)))
            yield from (Line(each.content, text("  ")) for each in answer_lines(question))
        if len(rulings) > _RULINGS_SHOWN:
            yield line((f"and {count(len(rulings) - _RULINGS_SHOWN, 'earlier one')}", MUTED))

    return section("Rulings", body())
