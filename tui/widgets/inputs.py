"""The fields of a form. Each has a text `value`, and posts `Input.Changed` or the like."""

from collections.abc import Mapping, Sequence

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input, TextArea

from store.words import fold, one_line, printable
from tui.text.styles import MUTED, clickable

NEXT = Binding("enter", "screen.next_field", "Next field", show=False)


class LineInput(Input):
    BINDINGS = [NEXT, Binding("tab", "complete", "Complete", show=False)]

    def __init__(self, value: str, hint: str, suggester: Suggester | None = None) -> None:
        super().__init__(value, hint, suggester=suggester, compact=True, select_on_focus=False)
        self.cursor_blink = False

    def action_complete(self) -> None:
        """Tab takes the suggestion if there is one, and otherwise moves on."""
        if self.cursor_at_end and len(self._suggestion) > len(self.value):
            self.action_cursor_right()
        else:
            self.screen.focus_next()

    def on_paste(self, event: events.Paste) -> None:
        event.text = printable(one_line(event.text))  # `Input` would keep only the first line


class TagSuggester(Suggester):
    """Completes the tag being typed from those in the journal."""

    def __init__(self, tags: Sequence[str]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._tags = [tag for tag in tags if tag.isprintable() and "," not in tag]

    async def get_suggestion(self, value: str) -> str | None:
        *earlier, last = value.split(",")
        typed = last.lstrip().lower()
        used = {fold(tag) for tag in earlier}
        found = [
            tag for tag in self._tags if tag.lower().startswith(typed) and fold(tag) not in used
        ]
        is_complete = any(len(tag) == len(typed) for tag in found)
        if not typed or not found or is_complete:
            return None
        return value + found[0][len(typed) :]


class ProseInput(TextArea):
    """Several lines. Enter moves on, as in every field, and Ctrl+J breaks the line."""

    BINDINGS = [NEXT, Binding("ctrl+j,shift+enter", "break_line", "New line", show=False)]

    def __init__(self, value: str, hint: str) -> None:
        super().__init__(value, compact=True, placeholder=hint, highlight_cursor_line=False)
        self.cursor_blink = False
        self.move_cursor(self.document.end)

    @property
    def value(self) -> str:
        return self.text

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.text = printable(event.text.replace("\r\n", "\n").replace("\r", "\n"))

    def action_break_line(self) -> None:
        self.insert("\n")


class Choice(Widget, can_focus=True):
    """One of a few words, all in view. Type its first letters, use the arrows, or click."""

    ALLOW_SELECT = False
    BINDINGS = [
        NEXT,
        Binding("right,down", "step(1)", "Next choice", show=False),
        Binding("left,up", "step(-1)", "Previous choice", show=False),
    ]

    class Changed(Message):
        pass

    def __init__(self, value: str, choices: Sequence[str], styles: Mapping[str, str]) -> None:
        super().__init__()
        self.value = value if value in choices else ""
        self._choices = choices
        self._choice_styles = styles
        self._typed = ""

    def choose(self, value: str) -> None:
        self.value = value
        self.refresh()
        self.post_message(self.Changed())

    def action_step(self, step: int) -> None:
        self._typed = ""
        if self.value:
            index = self._choices.index(self.value) + step
            self.choose(self._choices[index % len(self._choices)])
        else:
            self.choose(self._choices[0 if step > 0 else -1])

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace":
            self._typed = self._typed[:-1]
        elif event.is_printable and event.character:
            letter = "-" if event.character in " _" else event.character.lower()
            for typed in (self._typed + letter, letter):  # go on with a word, or start another
                found = [choice for choice in self._choices if fold(choice).startswith(typed)]
                if found:
                    self._typed = typed
                    self.choose(found[0])
                    break

    def on_blur(self) -> None:
        self._typed = ""

    def on_click(self, event: events.Click) -> None:
        if "choice" in event.style.meta:
            self.choose(event.style.meta["choice"])

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._words(width).plain.count("\n") + 1

    def render(self) -> Content:
        return self._words(self.size.width)

    def _label(self, choice: str) -> Content:
        name = choice.lower().replace("_", " ") if choice[-1].isalpha() else choice
        if choice == self.value:
            return clickable((f"[{name}]", "bold reverse $text-primary"), choice=choice)
        return clickable((f" {name} ", self._choice_styles.get(choice, MUTED)), choice=choice)

    def _words(self, width: int) -> Content:
        rows = [Content()]
        for label in map(self._label, self._choices):
            if rows[-1] and rows[-1].cell_length + label.cell_length > width:
                rows.append(Content())
            rows[-1] += label
        return Content("\n").join(rows)
