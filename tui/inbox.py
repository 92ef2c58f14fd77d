"""When an agent's question may interrupt: once, and never while the person is typing."""

import time

from textual.timer import Timer
from textual.widgets import Input

from tui.base import ProjectApp

QUIET_SECONDS = 1.0  # since the last key


class Inbox:
    def __init__(self, app: ProjectApp) -> None:
        self._app = app
        self._arrived: set[str] = set()
        self._timer: Timer | None = None

    def receive(self) -> None:
        """Ring for new questions. Those from before the app opened are only listed."""
        app = self._app
        old = {q.id for q in app.first_snapshot.questions} if app.first_snapshot else set()
        new = {q.id for q in app.snapshot.questions if q.pending} - old - self._arrived
        if new:
            self._arrived |= new
            app.bell()
            self._offer()

    def _offer(self) -> None:
        from tui.dialogs.question import QuestionPrompt

        app = self._app
        if self._timer:
            self._timer.stop()
        due = [
            q for q in app.snapshot.questions if q.pending and q.id in self._arrived - app.prompted
        ]
        if not due:
            return
        busy = len(app.screen_stack) > 1 or isinstance(app.focused, Input)
        if not busy and time.monotonic() - app.last_key >= QUIET_SECONDS:
            app.push_screen(QuestionPrompt(app, due[0], unasked=True))
        self._timer = app.set_timer(0.1, self._offer)
