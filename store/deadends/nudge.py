"""The nudge: what a researcher is told about the best match."""

from collections.abc import Sequence
from dataclasses import dataclass

from store.deadends.judgment import by_bearing
from store.deadends.rule import Match, developments
from store.files.json_files import Json
from store.journal.entry import Entry
from store.journal.journal import Journal
from store.words import shorten, some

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


def make_nudge(journal: Journal, best: Match, others: Sequence[str]) -> Nudge:
    since = developments(journal, best.entry)
    return Nudge(
        best,
        tuple(by_bearing(best.entry, since)[:SHOWN]),
        len(since),
        tuple(others[:SHOWN]),
        len(others),
        tuple(journal.retries.get(best.entry.id, ())[-SHOWN:]),
    )


def nudge_text(nudge: Nudge) -> str:
    """The nudge in the protocol's words."""
    entry = nudge.match.entry
    strategy = entry.strategy or "an unstated strategy"
    insight = f"Insight: {_sentence(entry.insight)}"
    if nudge.developments:
        since = [f"- {later.id}: {shorten(later.title, 120)}" for later in nudge.developments]
        if more := nudge.developments_total - len(since):
            since.append(f"- and {more:,} more")
        lines = [
            f"Previous attempt '{shorten(entry.title, 120)}' ({entry.id}) used {strategy}",
            f"and was {entry.outcome} because: {_sentence(entry.reasoning)}",
            insight,
            "",
            "However, since then:",
            *since,
        ]
    else:
        lines = [
            f"Note: A similar approach was tried before -- see {entry.id}.",
            f"Strategy: {strategy}. Outcome: {entry.outcome}.",
            insight,
        ]
    if nudge.retries:
        retries = ", ".join(f"{retry.id} ({retry.outcome})" for retry in nudge.retries)
        lines += ["", f"Already retried as {retries}."]
    lines += ["", nudge.question]
    if nudge.also:
        also = some(nudge.also, SHOWN, nudge.also_total)
        lines += ["", f"Also see {also} for related prior attempts."]
    return "\n".join(lines)


def _sentence(text: str) -> str:
    text = shorten(text, _QUOTED) or "not recorded"
    return text if text[-1] in ".!?…。" else text + "."


def nudge_json(nudge: Nudge) -> Json:
    return {
        "kind": nudge.kind,
        "entry": nudge.match.entry.id,
        "developments": [entry.id for entry in nudge.developments],
        "developments_total": nudge.developments_total,
        "also": list(nudge.also),
        "also_total": nudge.also_total,
        "text": nudge_text(nudge),
    }
