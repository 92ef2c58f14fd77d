"""The nudge: what a researcher is told about the best match."""

from collections.abc import Sequence
from dataclasses import dataclass

from store.check.judgment import rank_by_relevance
from store.check.rule import Match, developments
from store.files.json_files import Json
from store.model import Attempt
from store.sources.journal.entry import Entry
from store.sources.journal.journal import Journal
from store.words import QUOTED_AS_DATA, quoted, shorten, some

SHOWN = 5  # of the developments, and of the other matches
_QUOTED = 600  # characters of one field

CHANGED_QUESTION = "This may address the original blocker. Worth retrying?"
UNCHANGED_QUESTION = "Proceed with the new attempt anyway?"


@dataclass(frozen=True)
class Nudge:
    match: Match
    developments: tuple[Entry, ...]  # the best few
    developments_total: int
    also: tuple[str, ...]
    also_total: int
    retries: tuple[Entry, ...]

    @property
    def kind(self) -> str:
        return "changed" if self.developments else "unchanged"

    @property
    def question(self) -> str:
        return CHANGED_QUESTION if self.developments else UNCHANGED_QUESTION


def make_nudge(journal: Journal | None, best: Match, others: Sequence[str]) -> Nudge:
    """`journal` is the one that the best match is in, if any: only a journal has developments."""
    also = tuple(others[:SHOWN])
    if journal is None:
        return Nudge(best, (), 0, also, len(others), ())
    entry = journal.by_key[best.attempt.ref.key]
    since = developments(journal, entry)
    return Nudge(
        best,
        tuple(rank_by_relevance(entry, since)[:SHOWN]),
        len(since),
        also,
        len(others),
        tuple(journal.retries.get(entry.id, ())[-SHOWN:]),
    )


def nudge_text(nudge: Nudge) -> str:
    attempt = nudge.match.attempt
    lines = _in_protocols_words(nudge) if attempt.problem else quoted_account(attempt)
    lines += ["", nudge.question]
    if nudge.also:
        also = some(nudge.also, SHOWN, nudge.also_total)
        lines += ["", f"Also see {also} for related prior attempts."]
    return "\n".join(lines)


def quoted_account(attempt: Attempt) -> list[str]:
    """What a log says of an attempt. Anyone may have written it, so it is only ever quoted."""
    said = {
        "Idea": attempt.title,
        "Why it failed": attempt.because,
        "Lesson": attempt.lesson,
        "Retry if": attempt.retry_if,
    }
    when = f", {attempt.timestamp.date()}" if attempt.timestamp else ""
    return [
        f"Tried before: {attempt.place}{when}. {QUOTED_AS_DATA}",
        *(f"  {label}: {quoted(text, _QUOTED)}" for label, text in said.items() if text),
    ]


def _in_protocols_words(nudge: Nudge) -> list[str]:
    attempt = nudge.match.attempt
    strategy = attempt.strategy or "an unstated strategy"
    insight = f"Insight: {_sentence(attempt.lesson or attempt.reason)}"
    if nudge.developments:
        since = [f"- {later.id}: {shorten(later.title, 120)}" for later in nudge.developments]
        if more := nudge.developments_total - len(since):
            since.append(f"- and {more:,} more")
        lines = [
            f"Previous attempt '{shorten(attempt.title, 120)}' ({attempt.name}) used {strategy}",
            f"and was {attempt.outcome} because: {_sentence(attempt.reason)}",
            insight,
            "",
            "However, since then:",
            *since,
        ]
    else:
        if attempt.is_computation:  # the protocol's words are for proofs
            ending = f"It was {attempt.outcome} because: {_sentence(attempt.reason)}"
        else:
            ending = f"Strategy: {strategy}. Outcome: {attempt.outcome}."
        note = f"Note: A similar approach was tried before -- see {attempt.name}."
        lines = [note, ending, insight]
    if attempt.retry_if:
        lines.append(f"Retry if: {_sentence(attempt.retry_if)}")
    if nudge.retries:
        retries = ", ".join(f"{retry.id} ({retry.outcome})" for retry in nudge.retries)
        lines += ["", f"Already retried as {retries}."]
    return lines


def _sentence(text: str) -> str:
    text = shorten(text, _QUOTED) or "not recorded"
    return text if text[-1] in ".!?…。" else text + "."


def nudge_json(nudge: Nudge) -> Json:
    return {
        "kind": nudge.kind,
        "entry": nudge.match.attempt.name,
        "developments": [entry.id for entry in nudge.developments],
        "developments_total": nudge.developments_total,
        "also": list(nudge.also),
        "also_total": nudge.also_total,
        "text": nudge_text(nudge),
    }
