"""Items of different kinds that share one list: each brings its own row and page.

What only some pages need is imported when they are drawn, so that Home is up sooner.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from textual.content import Content

from store.check.questions import QUESTIONS, Question
from store.check.second_looks import SecondLook
from store.files import times
from store.history.record import Lost
from store.model import Attempt, Target, target_of
from store.sources.journal.dossier import Dossier
from store.sources.journal.entry import Entry, digest
from store.views.news import News, activity
from store.views.snapshot import Snapshot
from store.words import count, shorten
from tui.text import entries
from tui.text.inline import inline
from tui.text.page import BLANK, Line, Page, labelled, line
from tui.text.strategy_map import strategy_map
from tui.text.styles import (
    ACCENT,
    BAD,
    GOOD,
    MUTED,
    WARN,
    Part,
    cell,
    outcome,
    row,
    sparkline,
    text,
)

_DECISIONS = {"proceed": ("✓ proceed", GOOD), "decline": ("✗ declined", BAD)}


@dataclass(frozen=True)
class Card:
    key: str
    title: str
    target: Target
    source: tuple[Path, int]
    time: datetime | None
    words: str  # to filter by, and to copy
    label: Part
    summary: Callable[[], Content]
    page: Callable[[int], Page]
    question: Question | None = None
    lost: Lost | None = None
    news: News | None = None
    look: SecondLook | None = None

    def draw(self, width: int) -> Content:
        age = (f" {times.ago(self.time):>4}", MUTED)
        return row(width, cell(self.label, 14) + " ", self.summary(), age)


def entry_card(dossier: Dossier, entry: Entry, viewing: str) -> Card:
    journal = dossier.journal
    owner = "" if dossier.slug == viewing else f"{dossier.slug}/"
    return Card(
        key=f"{dossier.slug}/{entry.key}",
        title=f"{dossier.slug}/{entry.id}",
        target=Target("entry", entry.key, dossier.slug),
        source=(journal.path, journal.line(entry)),
        time=entry.time,
        words=entry.raw,
        label=outcome(entry.outcome) or ("· note", MUTED),
        summary=lambda: text((f"{owner}{entry.id} ", MUTED), entries.title(entry)),
        page=lambda width: entries.entry_page(journal, entry, width),
    )


def attempt_card(snapshot: Snapshot, attempt: Attempt) -> Card:
    """For an item of a log."""
    from tui.text import attempts

    log = snapshot.logs.get(attempt.path)
    arrived = log.arrivals[attempt.ref.key] if log else attempt.timestamp
    return Card(
        key=str(attempt.ref),
        title=attempts.short_place(attempt),
        target=target_of(attempt),
        source=(snapshot.root / attempt.path, attempt.line),
        time=arrived if arrived != times.EPOCH else None,
        words=attempt.text,
        label=attempts.status(attempt),
        summary=lambda: attempts.attempt_title(attempt),
        page=lambda width: attempts.attempt_page(
            attempt, width, log.series(attempt) if log else ()
        ),
    )


def question_target(question: Question) -> Target:
    if question.in_journal:
        return Target("entry", question.entry, question.problem)
    return Target("attempt", question.entry)


def lost_card(lost: Lost) -> Card:
    entry = lost.entry
    return Card(
        key=f"lost:{lost.problem}/{digest(entry)}",
        title="Missing: Enter restores it",
        target=Target("entry", entry.key, lost.problem),
        source=(lost.path, 1),
        time=entry.time,
        words=entry.raw,
        label=("! missing", f"bold {BAD}"),
        summary=lambda: text((f"{entry.id} ", MUTED), entries.title(entry)),
        page=lambda width: entries.lost_page(lost, width),
        lost=lost,
    )


def question_card(snapshot: Snapshot, question: Question) -> Card:
    label = _DECISIONS.get(question.decision, ("? waiting", f"bold {WARN}"))

    def page(width: int) -> Page:
        from tui.text.nudges import question_page

        if question.pending:
            yield line((f"Asked {times.when(question.time)}. Enter answers it.", WARN))
        else:
            how = {
                "app": "in the app",
                "cli": "on the command line",
                "mcp": "as relayed by an agent",
            }
            by = f"{question.answered_by}, {how.get(question.via, question.via)}"
            yield line(label, (f" · {by} · {times.when(question.time)}", MUTED))
            if question.note:
                yield line(("Note: ", MUTED), question.note[:4000])
        yield BLANK
        yield from question_page(snapshot, question, width)

    attempt = snapshot.memory.get(question.ref)
    return Card(
        key=question.id,
        title="Question",
        target=question_target(question),
        source=(snapshot.root / attempt.path, attempt.line)
        if attempt
        else (snapshot.root / QUESTIONS / f"{question.id}.json", 1),
        time=question.time,
        words=f"{question.agent} plans: {question.plan}\n\n{question.text}\n\n{question.note}",
        label=label,
        summary=lambda: text((f"{question.agent}: ", MUTED), inline(shorten(question.plan, 200))),
        page=page,
        question=question,
    )


_CHANGES = {"new": ("+ new", GOOD), "changed": ("~ changed", WARN), "gone": ("- gone", BAD)}


def news_card(snapshot: Snapshot, item: News, viewing: str) -> Card:
    target = item.target
    dossier = snapshot.dossier(target.problem)
    entry = dossier.journal.by_key.get(item.key) if dossier else None
    key = f"news:{item.group}/{item.key}"
    if dossier and entry and item.change != "gone":
        card = entry_card(dossier, entry, viewing)
        label = ("… stalled", WARN) if item.change == "stalled" else card.label
        card = _marked_as_changed(card) if item.change == "changed" else card
        return replace(card, key=key, label=label, time=dossier.journal.settled(entry), news=item)
    attempt = snapshot.memory.get(target.key) if target.kind == "attempt" else None
    if attempt:
        card = attempt_card(snapshot, attempt)
        card = _marked_as_changed(card) if item.change == "changed" else card
        return replace(card, key=key, news=item)
    words, time, page = _described(snapshot, item)
    return Card(
        key=key,
        title=target.kind.capitalize(),
        target=target,
        source=(snapshot.root, 1),
        time=time,
        words=words,
        label=_CHANGES[item.change],
        summary=lambda: inline(shorten(words, 200)),
        page=page or (lambda _: [line(words)]),
        news=item,
    )


def _marked_as_changed(card: Card) -> Card:
    return replace(card, summary=lambda: text(("~ ", WARN), card.summary()))


def _described(
    snapshot: Snapshot, item: News
) -> tuple[str, datetime | None, Callable[[int], Page] | None]:
    target = item.target
    if item.change == "gone":
        kind = "problem" if target.kind == "entry" and not item.key else target.kind
        kind = "log" if target.kind == "attempt" and not item.key else kind
        name = f"{target.problem}/{target.key}".strip("/")
        return f"{kind.capitalize()} {name}", times.now(), None
    if target.kind == "checkpoint":
        from tui.text.checkpoints import checkpoint_page

        saved = snapshot.checkpoints.read(snapshot.checkpoints.by_key[item.key])
        return (
            f"Checkpoint: {saved.title}",
            saved.time,
            lambda width: checkpoint_page(saved, (), width),
        )
    from tui.text.analyses import analysis_page, estimate_page

    analysis = next(each for each in snapshot.analyses if item.group == f"analysis:{each.name}")
    if each := next(
        (e for e in (*analysis.hypotheses, *analysis.beliefs) if e.id == item.key), None
    ):
        moved = f"{item.before} → {item.now}" if item.before else item.now
        return f"{each.id} {moved}: {each.statement}", each.updated, lambda _: estimate_page(each)
    said = {
        "phase": f"{item.now.capitalize()}: {analysis.description}",
        **{row.file: f"Observed: {row.title}" for row in analysis.observations},
        **{f"decisions.md:{d.line}": f"Decided: {d.title}" for d in analysis.decisions},
    }
    return said[item.key], analysis.last_activity, lambda _: analysis_page(analysis)


def second_look_card(dossier: Dossier, look: SecondLook, viewing: str) -> Card:
    def page(width: int) -> Page:
        yield Line(entries.mention(look.attempt))
        yield labelled("Blocker", inline(shorten(look.attempt.reasoning, 1000)))
        yield BLANK
        yield Line(entries.mention(look.development))
        yield labelled("Insight", inline(shorten(look.development.insight, 1000), "bold"))
        yield from (BLANK, Line(inline(f"{look.reason}. x dismisses this.", MUTED)))

    card = entry_card(dossier, look.attempt, viewing)
    owner = "" if dossier.slug == viewing else f"{dossier.slug}/"
    why = f"{owner}{look.attempt.id}, given {look.development.id}: "
    return replace(
        card,
        key=f"look:{look.key}",
        label=("↺ retry?", ACCENT),
        summary=lambda: text((why, MUTED), entries.title(look.attempt)),
        time=dossier.journal.settled(look.development),
        page=page,
        look=look,
    )


def problem_card(dossier: Dossier) -> Card:
    days = activity(dossier.journal, times.now())

    def page(width: int) -> Page:
        yield Line(inline(dossier.problem.title, "bold"))
        yield line((f"{count(sum(days), 'entry', 'entries')} in the last {len(days)} days", MUTED))
        yield BLANK
        yield from strategy_map(dossier.journal, width)

    return Card(
        key=f"problem:{dossier.slug}",
        title=dossier.slug,
        target=Target("entry", "", dossier.slug),
        source=(dossier.journal.path, 1),
        time=dossier.last_activity,
        words=f"{dossier.problem.title} ({dossier.slug})",
        label=(sparkline(days, max(days)), "$text-primary"),
        summary=lambda: inline(dossier.problem.title),
        page=page,
    )
