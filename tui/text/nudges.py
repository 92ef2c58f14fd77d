"""A dead-end check on screen: the matches while typing, and the prompt."""

from collections.abc import Iterator

from textual.content import Content

from store.check.check import Check
from store.check.nudge import Nudge
from store.check.report import asides
from store.check.rule import Match
from store.files import times
from store.memory import Memory
from store.model import Attempt, status_words
from store.words import count, shorten, some
from tui.text.attempts import attempt_mention, attempt_title, short_place, status
from tui.text.entries import mention
from tui.text.inline import inline
from tui.text.page import BLANK, Line, Page, labelled, labelled_list, line
from tui.text.styles import BAD, GOOD, MUTED, WARN, Part, cell, dotted, outcome, row, text

_LISTED = 30
_LABELS = 12  # the width of the column of labels


def headline(nudge: Nudge | None, verdict: str = "repeat") -> str:
    if nudge is None:
        return "No earlier dead end matches"
    if verdict == "related":
        return "Not a repeat, but related to a dead end"
    return "Tried before, but conditions have changed" if nudge.developments else "Tried before"


def _asides(result: Check) -> Page:
    return (labelled(label, inline(words), _LABELS) for label, words in asides(result))


def _warnings(result: Check) -> Page:
    return (line((f"! {shorten(warning, 400)}", WARN)) for warning in result.warnings)


def _standing(attempt: Attempt) -> Content:
    return outcome(attempt.outcome) if attempt.problem else status(attempt)


def _match_rows(match: Match, width: int, explained: bool) -> Page:
    attempt = match.attempt
    if attempt.problem:
        name = attempt.name
        right = text(" ", _standing(attempt))
        said = attempt.lesson or attempt.reason
    else:
        name = status_words(attempt.status)
        right = text((f" {short_place(attempt)}", MUTED))
        said = attempt.because
    yield Line(row(width, cell((name, "bold"), _LABELS), attempt_title(attempt), right))
    yield labelled("", cell(("; ".join(match.why), MUTED), width - _LABELS), _LABELS)
    if explained and said:
        yield labelled("", inline(shorten(said, 300), "italic"), _LABELS)


def matches_page(result: Check, width: int) -> Page:
    if not result.matches:
        yield line((result.no_match, WARN if result.warnings else GOOD))
    else:
        verdict = ("A repeat", f"bold {BAD}") if result.verdict == "repeat" else ("Related", WARN)
        if not result.proposal.about:
            verdict = ("Same strategy or tags", WARN)
        total = count(result.checked, "dead end")
        yield Line(dotted(verdict, (f"matches {len(result.matches):,} of {total}", MUTED)))
    beside = (*_warnings(result), *_asides(result))
    yield from (Line(cell(each.lead + each.content, width)) for each in beside)
    for number, match in enumerate(result.matches[:_LISTED]):
        yield from _match_rows(match, width, explained=not number)
    if not result.matches:
        yield from _nearest(result, width)


def _nearest(result: Check, width: int) -> Page:
    mentions = (attempt_mention(attempt, width - _LABELS) for attempt in result.nearest)
    return labelled_list("Nearest", mentions, _LABELS)


def nudge_page(nudge: Nudge, width: int, memory: Memory) -> Page:
    attempt = nudge.match.attempt
    state = dotted(_standing(attempt), (times.ago(attempt.timestamp), MUTED))
    name = cell((attempt.name if attempt.problem else "Tried", "bold"), _LABELS)
    yield Line(row(width, name, attempt_title(attempt, "bold"), text(" ", state)))
    if not attempt.problem:
        yield labelled("Where", attempt.place, _LABELS)
    yield labelled("Matched", "; ".join(nudge.match.why), _LABELS)
    yield labelled("Because", inline(shorten(attempt.because, 1500) or "not recorded"), _LABELS)
    if attempt.lesson:
        label = "Insight" if attempt.problem else "Lesson"
        yield labelled(label, inline(shorten(attempt.lesson, 1500), "bold"), _LABELS)
    if attempt.retry_if:
        yield labelled("Retry if", inline(shorten(attempt.retry_if, 600)), _LABELS)
    yield from labelled_list("Since", _developments(nudge, width - _LABELS), _LABELS)
    for retry in nudge.retries:
        yield labelled("Retried as", text(mention(retry), " ", outcome(retry.outcome)), _LABELS)
    yield from labelled_list("Also see", _other_matches(nudge, width - _LABELS, memory), _LABELS)


def _developments(nudge: Nudge, width: int) -> Iterator[Part]:
    for later in nudge.developments:
        yield cell(mention(later), width)
    more = nudge.developments_total - len(nudge.developments)
    if more:
        yield f"and {more:,} more", MUTED


def _other_matches(nudge: Nudge, width: int, memory: Memory) -> Iterator[Part]:
    """A line for each one in a log, and one line for the IDs of all those in the journal."""
    in_logs = [each for each in map(memory.get, nudge.also) if each]
    for each in in_logs:
        yield attempt_mention(each, width)
    in_journal = [name for name in nudge.also if not memory.get(name)]
    if in_journal:
        yield inline(some(in_journal, total=nudge.also_total - len(in_logs)))


def check_page(result: Check, plan: str, width: int, memory: Memory) -> Page:
    """The body of the prompt, under a line that says who plans what."""
    yield Line(inline(shorten(plan, 400)))
    yield from _warnings(result)
    yield BLANK
    if result.nudge:
        yield from nudge_page(result.nudge, width, memory)
        yield from _asides(result)
    else:
        yield line(result.no_match)
        yield from _asides(result)
        yield from _nearest(result, width)
