"""The prompt for an agent's question."""

import time

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from store.check.nudge import UNCHANGED_QUESTION
from store.check.questions import Question
from tui.base import ProjectApp
from tui.dialogs.prompt import Answer, Prompt
from tui.text.cards import question_target
from tui.text.nudges import headline
from tui.text.questions import question_nudge, question_page
from tui.widgets.inputs import LineInput

GUARD_SECONDS = 0.6  # a key this soon after the prompt opened was meant for something else


class QuestionPrompt(Prompt):
    BINDINGS = [Binding("tab,shift+tab", "next_field", "Note", priority=True)]

    def __init__(self, app: ProjectApp, question: Question, unasked: bool = False) -> None:
        nudge = question_nudge(app.snapshot, question)
        super().__init__(
            headline(nudge) if nudge else "Tried before",
            lambda width: question_page(app.snapshot, question, width),
            [Answer("y", "Proceed"), Answer("n", "Try something else"), Answer("o", "Read entry")],
            nudge.question if nudge else UNCHANGED_QUESTION,
            later="Later",
            classes="warning",
        )
        app.prompted.add(question.id)
        self._asked = question
        self._deaf_until = time.monotonic() + GUARD_SECONDS * unasked
        draft = app.drafts.get(question.id).get("note", "")
        self._note = LineInput(draft, "Tab for a note: what is different this time?")

    def extras(self) -> ComposeResult:
        yield self._note

    @property
    def listening(self) -> bool:
        return time.monotonic() >= self._deaf_until

    def on_key(self, event: events.Key) -> None:
        if not self.listening:
            event.stop()
            event.prevent_default()
            if event.key not in ("y", "n"):  # still typing elsewhere, perhaps without looking
                self._deaf_until = time.monotonic() + GUARD_SECONDS

    def on_input_changed(self) -> None:
        self.app.drafts.put(
            self._asked.id, {"note": self._note.value} if self._note.value else None
        )

    def action_next_field(self) -> None:
        """Even at first: if Tab were ignored, a note that starts with n would be the answer."""
        self.set_focus(self.pane if self._note.has_focus else self._note)

    def action_close(self) -> None:
        if self._note.has_focus:
            self.set_focus(self.pane)
        else:
            self.close(None)

    def answer(self, key: str) -> None:
        app, question, note = self.app, self._asked, self._note.value
        self.close(None)
        if key == "o":
            app.go(question_target(question))
            return
        decision = "proceed" if key == "y" else "decline"

        def answered(_: Question) -> None:
            app.drafts.put(question.id, None)
            app.say(f"Answered {question.agent}: {decision}.")

        questions = app.project.questions
        app.perform(lambda: questions.answer(question.id, decision, note, via="app"), answered)

    def redraw(self) -> None:
        """Close if someone else has answered."""
        now = next((q for q in self.app.snapshot.questions if q.id == self._asked.id), None)
        if now is None or not now.pending:
            self.close(None)
            if now:
                self.app.say(f"{now.answered_by} answered via {now.via}: {now.decision}.")
