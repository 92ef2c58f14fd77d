"""What a report says, in no particular format. Every string in it is text, never markup."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from store.files import times
from store.formulas.spans import Formula, formulas
from store.sources.journal.dossier import Dossier
from store.sources.journal.entry import CONFIDENCE, DEAD_ENDS, OUTCOMES, Entry, has_text
from store.sources.journal.journal import Journal
from store.sources.journal.strategies import Tally, tallies, untried
from store.trees import nested
from store.words import count, one_line, printable, some

SUBTITLE = "What we tried and why it failed"
PROBLEM, STRATEGIES = "The problem", "Strategies"


@dataclass(frozen=True)
class Card:
    entry: Entry
    title: str
    facts: str  # strategy, day, author and tags
    fields: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Section:
    title: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Strategy:
    tally: Tally
    attempts: tuple[Entry, ...]  # each retry follows what it retries


@dataclass(frozen=True)
class Report:
    title: str
    facts: str
    statement: str
    summary: str
    strategies: tuple[Strategy, ...]
    untried: str
    sections: tuple[Section, ...]  # only those with something in them
    timeline: tuple[Entry, ...]
    legend: str


def build_report(dossier: Dossier) -> Report:
    journal = dossier.journal
    timeline = journal.newest_first[::-1]
    days = sorted({day(entry) for entry in timeline if entry.time})
    period = " to ".join(dict.fromkeys(days[:1] + days[-1:]))
    left = untried(journal)
    marked = any(entry.confidence for entry in timeline)
    markers = ", ".join(f"[{mark}] {meaning}" for mark, meaning in CONFIDENCE.items())
    return Report(
        title=one_line(dossier.problem.title),
        facts=_joined(dossier.domain, period, count(len(timeline), "entry", "entries")),
        statement=dossier.statement or "The problem has no written statement.",
        summary=_summary(dossier),
        strategies=_strategies(journal),
        untried=f"Not yet tried: {', '.join(left)}." if left else "",
        sections=tuple(section for section in _sections(journal) if section.cards),
        timeline=timeline,
        legend=f"Claims are marked as in the journal: {markers}." if marked else "",
    )


def outcome_name(outcome: str) -> str:
    if outcome in OUTCOMES:
        return outcome.lower().replace("_", " ")
    return one_line(outcome) if has_text(outcome) else ""


def day(entry: Entry) -> str:
    return times.local(entry.time)[:10] if entry.time else ""


def title(entry: Entry) -> str:
    return one_line(entry.title) or ("(untitled)" if entry.raw else "(only in the index)")


def overview(report: Report) -> list[list[str]]:
    """The strategies as a table, with its header."""
    rows = [["Strategy", "Standing", *(outcome_name(o).capitalize() for o in OUTCOMES)]]
    for tally in (strategy.tally for strategy in report.strategies):
        counts = (str(tally.outcomes[outcome] or "") for outcome in OUTCOMES)
        rows.append([one_line(tally.strategy), tally.standing, *counts])
    return rows


def clean(text: str) -> str:
    """`text` with no control character but the line end."""
    return printable(text).replace("\t", "    ")


def render(text: str, words: Callable[[str], str], formula: Callable[[Formula], str | None]) -> str:
    """`text` in some format. A formula that the format declines is shown as it was typed."""
    text = clean(text)
    parts = []
    position = 0
    for found in formulas(text):
        typeset = formula(found)
        if typeset is not None:
            before = text[position : found.start]
            parts += [words(before), typeset]
            position = found.end
    return "".join([*parts, words(text[position:])])


def _joined(*facts: str) -> str:
    return " · ".join(one_line(fact) for fact in facts if has_text(fact))


def _summary(dossier: Dossier) -> str:
    total = len(dossier.journal.attempts)
    outcomes = dossier.outcomes
    if not total:
        return "No proof has been attempted yet."
    parts = [f"{outcomes[o]:,} {outcome_name(o)}" for o in OUTCOMES if outcomes[o]]
    if other := total - sum(outcomes[o] for o in OUTCOMES):
        parts.append(f"{other:,} with no known outcome")
    return f"{count(total, 'attempt')}: {', '.join(parts)}."


def _strategies(journal: Journal) -> tuple[Strategy, ...]:
    attempts: dict[str, list[Entry]] = {}
    for attempt in journal.attempts:
        attempts.setdefault(attempt.strategy or "unstated", []).append(attempt)

    def ordered(own: list[Entry]) -> tuple[Entry, ...]:
        tree = nested(own, lambda attempt: attempt.key, lambda attempt: attempt.retry_of)
        return tuple(attempt for attempt, _ in tree)

    return tuple(Strategy(t, ordered(attempts[t.strategy])) for t in tallies(journal) if t.total)


def _sections(journal: Journal) -> Iterator[Section]:
    def section(name: str, why: str, entries: Iterable[Entry]) -> Section:
        return Section(name, tuple(_card(journal, entry, why) for entry in entries))

    attempts = journal.attempts
    settled = (*DEAD_ENDS, "SUCCEEDED")
    yield section("Dead ends", "Blocker", (a for a in attempts if a.outcome in DEAD_ENDS))
    yield section("What worked", "Result", (a for a in attempts if a.outcome == "SUCCEEDED"))
    yield section("What is open", "So far", (a for a in attempts if a.outcome not in settled))
    for category, name, why in (
        ("LIT", "Literature", "Found"),
        ("COMP", "Computations", "Result"),
        ("NOTE", "Notes", "Note"),
    ):
        yield section(name, why, (e for e in journal.entries if e.category == category))


def _card(journal: Journal, entry: Entry, why: str) -> Card:
    retries = [
        f"{retry.id} ({outcome_name(retry.outcome) or 'no outcome'})"
        for retry in journal.retries.get(entry.id, ())
    ]
    note = journal.resolutions.get(entry.id)
    fields = (
        ("Context" if entry.category == "NOTE" else "Tried", entry.what_tried),
        (why, entry.reasoning),
        ("Insight", entry.insight),
        *((one_line(label) or "Also", text) for label, text in entry.extras),
        ("Settled by", note.id if note else ""),
        ("Retried by", some(retries, 20)),
        ("Artifacts", entry.artifacts),
    )
    return Card(
        entry,
        title(entry),
        _joined(entry.strategy, day(entry), entry.agent, ", ".join(entry.tags)),
        tuple((label, text) for label, text in fields if has_text(text)),
    )
