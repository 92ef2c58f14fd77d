"""The one-line bars above and below a tab."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from tui.text.styles import key_hint, row

_KEY_NAMES = {
    "question_mark": "?", "slash": "/", "escape": "esc", "left": "←", "right": "→",
    "up": "↑", "down": "↓", "pageup": "pgup", "pagedown": "pgdn", "dollar_sign": "$",
}  # fmt: skip


def key_name(binding: Binding) -> str:
    """A binding's first key, as it is written for the user."""
    first = binding.key.split(",")[0]
    return binding.key_display or _KEY_NAMES.get(first, first)


def hint(binding: Binding) -> Content:
    return key_hint(key_name(binding), binding.description, binding.key.split(",")[0])


class Bar(Widget):
    """Content at the left, which gives way to content at the right."""

    ALLOW_SELECT = False

    def __init__(self, left: Content | None = None, id: str | None = None) -> None:
        super().__init__(id=id)
        self._sides = left or Content(), Content()

    def show(self, left: Content, right: Content | None = None) -> None:
        if (sides := (left, right or Content())) != self._sides:
            self._sides = sides
            self.refresh()

    def render(self) -> Content:
        return row(self.size.width, "", *self._sides)


class KeyBar(Widget):
    """As many key hints as fit. The last one always shows."""

    ALLOW_SELECT = False

    def __init__(self, hints: Sequence[Content] = ()) -> None:
        super().__init__()
        self._hints = hints

    def show(self, hints: Sequence[Content]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.refresh()

    def render(self) -> Content:
        hints = list(self._hints)
        while len(hints) > 2 and sum(h.cell_length + 2 for h in hints) - 2 > self.size.width:
            del hints[-2]
        return Content("  ").join(hints)
