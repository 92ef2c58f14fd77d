"""The Home tab: what is waiting for the researcher, and what has been going on."""

from collections.abc import Sequence
from heapq import nlargest
from pathlib import Path

from textual.binding import Binding
from textual.content import Content

from store.files.times import EPOCH
from tui.tabs.base import Tab
from tui.tabs.entries import NO_PROBLEM
from tui.text.cards import Card, entry_card, question_card
from tui.text.page import Page
from tui.text.styles import text
from tui.widgets.rows import Heading

RECENT = 40
DECISIONS_SHOWN = 5


class HomeTab(Tab[Card]):
    BINDINGS = [Binding("enter", "open", "Open", tooltip="Answer the question, or go to the item")]

    def rows(self) -> Sequence[Card | Heading]:
        snapshot = self.app.snapshot
        asked = [question_card(snapshot, question) for question in snapshot.questions]
        answered = [card for card in asked if card.question and not card.question.pending]
        answered.sort(key=lambda card: card.time or EPOCH, reverse=True)
        newest = ((d, e) for d in snapshot.dossiers for e in d.journal.newest_first[:RECENT])
        recent = nlargest(RECENT, newest, key=lambda pair: pair[1].time or EPOCH)
        groups = {
            "Waiting for you": [c for c in asked if c.question and c.question.pending],
            "Decisions": answered[:DECISIONS_SHOWN],
            "Recent activity": [entry_card(d, entry, self.app.viewing) for d, entry in recent],
            "Earlier decisions": answered[DECISIONS_SHOWN:],
        }
        rows: list[Card | Heading] = []
        for title, cards in groups.items():
            if cards := [card for card in cards if self.passes(card.words)]:
                rows += [Heading(), Heading(title), *cards]
        return rows[1:]

    def key(self, row: Card) -> str:
        return row.key

    def title(self) -> Content:
        return text("Home")

    def page_title(self, row: Card) -> Content:
        return text(row.title)

    def why_empty(self) -> str:
        if not self.app.snapshot.dossiers:
            return NO_PROBLEM
        return (
            "Nothing has happened yet. Press t to try an idea.\n"
            "To connect an agent, run: trodden setup claude (or codex)"
        )

    def draw(self, row: Card, width: int) -> Content:
        return row.draw(width)

    def page(self, row: Card, width: int) -> Page:
        return row.page(width)

    def source(self, row: Card) -> tuple[Path, int]:
        return row.source

    def copied(self, row: Card) -> str:
        return row.words

    def reference_slug(self) -> str:
        return (self.list.selected and self.list.selected.target.problem) or self.app.viewing

    def action_open(self) -> None:
        from tui.dialogs.question import QuestionPrompt

        card = self.list.selected
        if card and card.question and card.question.pending:
            self.app.push_screen(QuestionPrompt(self.app, card.question))
        elif card:
            self.app.go(card.target)
