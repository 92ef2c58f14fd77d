"""The nudge: what a researcher is told about the best match."""

from collections.abc import Sequence
from dataclasses import dataclass

from store.check import shortlists
from store.check.judgment import blocker_text, entry_text, rank_by_relevance
from store.check.rule import Match
from store.files.json_files import Json
from store.index.queries import Queries
from store.model import Attempt
from store.sources.journal.entry import Entry
from store.sources.journal.journal import Journal
from store.words import QUOTED_AS_DATA, quoted, shorten, some

SHOWN = 5  # of the developments, and of the other matches
_SHORTLIST = 12  # of the developments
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


def make_nudge(index: Queries, best: Match, others: Sequence[str]) -> Nudge:
    """`others` are the names of the other matches. Only a journal has developments and retries."""
    journal = index.journal(best.attempt.problem)
    if journal is None:
        return _nudge(best, others)
    own = index.row_of(journal, best.attempt)
    entry = index.entry(own)
    since = index.development_rows(journal, own.time) if own.time else []
    (alike,) = shortlists.from_index(index, blocker_text(entry), [since], _SHORTLIST)
    mentions = index.containing(entry.id.lower())
    naming_it = [row for row in since if row.content in mentions]
    chosen = {row.content for row in (*since[:SHOWN], *alike, *naming_it[:_SHORTLIST])}
    later = [index.entry(row) for row in since if row.content in chosen]
    retries = [index.entry(row) for row in index.retry_rows(journal, entry.id)[-SHOWN:]]
    return _nudge(best, others, rank_by_relevance(entry, later, len(since)), len(since), retries)


def nudge_from_journal(journal: Journal | None, best: Match, others: Sequence[str]) -> Nudge:
    """As `make_nudge`, for a screen that has the journal and cannot wait for the index."""
    if journal is None:
        return _nudge(best, others)
    entry = journal.by_key[best.attempt.ref.key]
    ended = journal.settled(entry)
    developments = (each for each in journal.newest_first if each.is_development)
    since = [each for each in developments if ended and (journal.settled(each) or ended) > ended]
    alike = shortlists.from_texts(blocker_text(entry), since, entry_text, _SHORTLIST)
    naming_it = [each for each in since if entry.id in each.raw]
    chosen = {each.key for each in (*since[:SHOWN], *alike, *naming_it[:_SHORTLIST])}
    later = [each for each in since if each.key in chosen]
    retries = journal.retries.get(entry.id, [])[-SHOWN:]
    return _nudge(best, others, rank_by_relevance(entry, later, len(since)), len(since), retries)


def _nudge(
    best: Match,
    others: Sequence[str],
    developments: Sequence[Entry] = (),
    total: int = 0,
    retries: Sequence[Entry] = (),
) -> Nudge:
    also = tuple(others[:SHOWN])
    return Nudge(best, tuple(developments[:SHOWN]), total, also, len(others), tuple(retries))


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
        more = nudge.developments_total - len(since)
        if more:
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
