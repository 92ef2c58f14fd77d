"""A dead-end check on screen: the matches while typing, and the prompt."""

from store.deadends.check import Check, Nudge
from store.files import times
from store.words import count, shorten, some
from tui.text.entries import mention, title
from tui.text.inline import inline
from tui.text.page import BLANK, Line, Page, labelled, line
from tui.text.styles import GOOD, MUTED, WARN, cell, dotted, outcome, row, text

_LISTED = 30


def headline(result: Check) -> str:
    if result.nudge is None:
        return "No earlier dead end matches"
    return (
        "Tried before, but conditions have changed" if result.nudge.developments else "Tried before"
    )


def matches_page(result: Check, width: int) -> Page:
    if not result.matches:
        yield line((result.no_match, GOOD))
        return
    total = count(result.checked, "dead end")
    yield line((f"Matches {len(result.matches):,} of {total}", f"bold {WARN}"))
    for number, match in enumerate(result.matches[:_LISTED]):
        entry = match.entry
        yield Line(
            row(
                width, cell((entry.id, "bold"), 11), title(entry), text(" ", outcome(entry.outcome))
            )
        )
        yield labelled("", cell(("; ".join(match.why), MUTED), width - 11), 11)
        if not number and entry.insight:
            yield labelled("", inline(shorten(entry.insight, 300), "italic"), 11)


def nudge_page(nudge: Nudge, width: int) -> Page:
    entry = nudge.match.entry
    state = dotted(outcome(entry.outcome), (times.ago(entry.time), MUTED))
    yield Line(row(width, cell((entry.id, "bold"), 11), title(entry, "bold"), text(" ", state)))
    yield labelled("Matched", "; ".join(nudge.match.why), 11)
    yield labelled("Because", inline(shorten(entry.reasoning, 1500) or "not recorded"), 11)
    yield labelled("Insight", inline(shorten(entry.insight, 1500) or "not recorded", "bold"), 11)
    for number, later in enumerate(nudge.developments):
        yield labelled("" if number else "Since", cell(mention(later), width - 11), 11)
    if more := nudge.developments_total - len(nudge.developments):
        yield labelled("", (f"and {more:,} more", MUTED), 11)
    for retry in nudge.retries:
        yield labelled("Retried as", text(mention(retry), " ", outcome(retry.outcome)), 11)
    if nudge.also:
        yield labelled("Also see", inline(some(nudge.also, total=nudge.also_total)), 11)


def check_page(result: Check, plan: str, width: int) -> Page:
    """The body of the prompt, under a line that says who plans what."""
    yield Line(inline(shorten(plan, 400)))
    yield BLANK
    yield from nudge_page(result.nudge, width) if result.nudge else [line(result.no_match)]
