"""Dialogs that are answered with one key."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen

from tui.base import ProjectApp
from tui.text.page import Page, line
from tui.text.styles import key_hint, text
from tui.widgets.bars import Bar, KeyBar
from tui.widgets.pane import Pane

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """A box above the tabs. Esc closes it, and decides nothing."""

    app = getters.app(ProjectApp)
    AUTO_FOCUS = None
    BINDINGS = [Binding("escape", "close", "Close")]

    def on_mount(self) -> None:
        self.app.clear_notifications()  # they would cover the keys at the foot of the box

    def box(self, title: str, classes: str = "") -> Vertical:
        box = Vertical(classes=f"box {classes}")
        box.border_title = text(title)
        return box

    def action_close(self) -> None:
        self.close(None)

    def close(self, result: T | None) -> None:
        if self.app.screen is self:  # a doubled key must not close what lies below
            self.dismiss(result)


class Answer(NamedTuple):
    key: str
    label: str


class Prompt(Dialog[str]):
    """A page and a question. It has no button, so a doubled Enter decides nothing.

    It closes with the key of one of `answers`, or with `None`. `later` says what Esc does.
    With `only_tells` nothing is left to decide, so Enter closes it too.
    """

    def __init__(
        self,
        title: str,
        page: Callable[[int], Page],
        answers: Sequence[Answer],
        question: str = "",
        later: str = "Cancel",
        classes: str = "",
        only_tells: bool = False,
    ) -> None:
        super().__init__()
        self._heading = title
        self._answers = answers
        self._question = question
        self._later = later
        self._box_classes = classes
        self._only_tells = only_tells
        self.pane = Pane(page, snug=True)

    def compose(self) -> ComposeResult:
        with self.box(self._heading, self._box_classes):
            yield self.pane
            with Vertical(classes="foot"):
                if self._question:
                    yield Bar(text((self._question, "bold")))
                hints = [key_hint(*answer) for answer in self._answers]
                yield KeyBar([*hints, key_hint("esc", self._later, "escape")])

    def on_mount(self) -> None:
        self.set_focus(self.pane)

    def on_key(self, event: events.Key) -> None:
        if any(event.key.lower() == answer.key for answer in self._answers):
            event.stop()
            self.close(event.key.lower())
        elif event.key == "enter" and self._only_tells:
            self.close(None)


async def confirm(
    app: ProjectApp, question: str, detail: str, verb: str, proceed: Callable[[], None]
) -> None:
    def answered(key: str | None) -> None:
        if key == "y":
            proceed()

    prompt = Prompt(question, lambda _: [line(detail)], [Answer("y", verb), Answer("n", "No")])
    await app.push_screen(prompt, answered)
