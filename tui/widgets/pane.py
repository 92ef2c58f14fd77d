"""The detail pane. It wraps only as much of a page as has been scrolled to."""

import asyncio
import time
from collections.abc import Callable, Iterator
from itertools import islice

from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip

from tui.text.page import Line, Page
from tui.widgets.lines import Lines

_AHEAD = 20  # rows wrapped beyond the bottom of the view
_SLICE_SECONDS = 0.03


class Pane(Lines, inherit_bindings=False, can_focus=True):
    BINDINGS = [
        Binding("down,j", "move(1)", "Down", show=False),
        Binding("up,k", "move(-1)", "Up", show=False),
        Binding("pagedown,space", "turn(1)", "Page down", show=False),
        Binding("pageup", "turn(-1)", "Page up", show=False),
        Binding("g,home", "go_to(0)", "Top", show=False),
        Binding("G,end", "go_to(1000000000)", "Bottom", show=False),
    ]

    def __init__(self, page: Callable[[int], Page] = lambda _: (), snug: bool = False) -> None:
        super().__init__(classes="snug" if snug else "")
        self._page = page
        self._subject: object = None
        self._rows: list[Content] = []
        self._strips: dict[int, Strip] = {}
        self._rest: Iterator[Line] | None = None
        self._wrapped_at = 0
        self._continuing = False
        self._starts: list[int] = []  # the first row of each line that has been wrapped
        self._goal: int | None = None  # a row to scroll to, once it has been wrapped
        self._goal_line: int | None = None

    def show(self, subject: object, page: Callable[[int], Page]) -> None:
        """Show a page. If its subject is the one in view, the scroll position stays."""
        top = self.scroll_offset.y if subject == self._subject else 0
        self._goal_line = self._goal_line if subject == self._subject else None
        self._subject, self._page = subject, page
        self._start(top)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Asked only of a snug pane, which is as tall as its page if the screen allows."""
        lines = islice(self._page(width - 1), viewport.height)
        return sum(len(_wrap(line, width - 1)) for line in lines)

    def on_resize(self) -> None:
        self.measure()
        if self.width != self._wrapped_at:
            self._start(self.scroll_offset.y)
        elif self._hungry() and not self._continuing:
            self._fill()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.on_resize()  # the event comes only after the first frame, which would be empty
        if self.restyled():
            self._strips.clear()
        return super().render_lines(crop)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self._goal is None:
            self._fill()

    async def find(self, wanted: Callable[[Line], object], limit: int) -> list[tuple[int, Line]]:
        """The first lines of the page that are wanted, each with its number."""
        lines = enumerate(self._page(self.width))
        found = islice(((number, line) for number, line in lines if wanted(line)), limit)
        return await asyncio.to_thread(list, found)

    def go_to_line(self, number: int) -> None:
        self._goal_line = number
        self._fill()

    def action_move(self, rows: int) -> None:
        self.action_go_to(self.scroll_offset.y + rows)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - 1))

    def action_go_to(self, top: int) -> None:
        self._goal, self._goal_line = max(0, top), None
        self._fill()

    def _start(self, top: int) -> None:
        if self.width:
            self._wrapped_at, self._rows, self._strips, self._starts = self.width, [], {}, []
            self._rest = iter(self._page(self.width))
            self._goal = top
            self._fill()

    def _target(self) -> int:
        """The row that should be at the top. While a line is sought, that is always further on."""
        if (line := self._goal_line) is not None:
            return self._starts[line] if line < len(self._starts) else len(self._rows)
        return self.scroll_offset.y if self._goal is None else self._goal

    def _hungry(self) -> bool:
        return (
            bool(self._rest)
            and len(self._rows) < self._target() + (self.size.height or _AHEAD) + _AHEAD
        )

    def _fill(self) -> None:
        """Wrap more rows, a slice at a time so that keys are answered in between."""
        deadline = time.monotonic() + _SLICE_SECONDS
        while self._rest and self._hungry() and time.monotonic() < deadline:
            if (line := next(self._rest, None)) is None:
                self._rest = None
            else:
                self._starts.append(len(self._rows))
                self._rows += _wrap(line, self._wrapped_at)
        self.virtual_size = Size(1, len(self._rows))
        self._goal = self._target()
        if self._goal != self.scroll_offset.y:
            self.scroll_to(y=min(self._goal, len(self._rows)), animate=False, force=True)
        if self._hungry() and not self._continuing:
            self._continuing = True
            self.set_timer(0.005, self._continue)
        elif self._wrapped_at and not self._hungry():
            self._goal = self._goal_line = None
        self.refresh()

    def _continue(self) -> None:
        self._continuing = False
        self._fill()

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        if index >= len(self._rows):
            return self.strip(Content())
        if index not in self._strips:
            self._strips[index] = self.strip(self._rows[index])
        return self._strips[index]


def _wrap(line: Line, width: int) -> list[Content]:
    content, lead = line.content, line.lead
    room = max(4, width - lead.cell_length)
    fits = content.cell_length <= room and content.plain.isprintable()
    parts = [content] if fits else content.wrap(room)
    if not lead:
        return parts
    hang = line.hang or Content(" " * lead.cell_length)
    return [(hang if number else lead) + part for number, part in enumerate(parts)]
