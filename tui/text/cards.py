"""Items of different kinds that share one list: each brings its own row and page."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from textual.content import Content

from store.deadends.questions import QUESTIONS, Question
from store.files import times
from store.journal.dossier import Dossier
from store.journal.entry import Entry
from store.references import Target
from store.snapshot import Snapshot
from store.words import shorten
from tui.text import entries
from tui.text.inline import inline
from tui.text.nudges import question_page
from tui.text.page import BLANK, Page, line
from tui.text.styles import BAD, GOOD, MUTED, WARN, Part, cell, outcome, row, text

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

    def draw(self, width: int) -> Content:
        age = (f" {times.ago(self.time):>4}", MUTED)
        return row(width, cell(self.label, 13) + " ", self.summary(), age)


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


def question_card(snapshot: Snapshot, question: Question) -> Card:
    label = _DECISIONS.get(question.decision, ("? waiting", f"bold {WARN}"))

    def page(width: int) -> Page:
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

    found = snapshot.dossier(question.problem)
    entry = found and found.journal.by_key.get(question.entry)
    return Card(
        key=question.id,
        title="Question",
        target=Target("entry", question.entry, question.problem),
        source=(found.journal.path, found.journal.line(entry))
        if found and entry
        else (snapshot.root / QUESTIONS / f"{question.id}.json", 1),
        time=question.time,
        words=f"{question.agent} plans: {question.plan}\n\n{question.text}\n\n{question.note}",
        label=label,
        summary=lambda: text((f"{question.agent}: ", MUTED), inline(shorten(question.plan, 200))),
        page=page,
        question=question,
    )
