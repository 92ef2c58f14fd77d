"""The detail pane. It wraps only as much of a page as has been scrolled to."""

import time
from collections.abc import Callable, Iterator
from itertools import islice

from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.strip import Strip

from tui.text.page import Page
from tui.widgets.lines import Lines

_AHEAD = 60  # rows wrapped beyond the bottom of the view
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
        self._rest: Iterator[Content] | None = None
        self._wrapped_at = 0
        self._goal: int | None = None  # a row to scroll to, once it has been wrapped

    def show(self, subject: object, page: Callable[[int], Page]) -> None:
        """Show a page. If its subject is the one in view, the scroll position stays."""
        top = self.scroll_offset.y if subject == self._subject else 0
        self._subject, self._page = subject, page
        self._start(top)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Asked only of a snug pane, which is as tall as its page if the screen allows."""
        return sum(1 for _ in islice(_wrap(self._page(width - 1), width - 1), viewport.height))

    def on_resize(self) -> None:
        if self.width != self._wrapped_at:
            self._start(self.scroll_offset.y)
        else:
            self._fill()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self._goal is None:
            self._fill()

    def action_move(self, rows: int) -> None:
        self.action_go_to(self.scroll_offset.y + rows)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - 1))

    def action_go_to(self, top: int) -> None:
        self._goal = max(0, top)
        self._fill()

    def _start(self, top: int) -> None:
        if self.size.width:
            self._wrapped_at, self._rows, self._strips = self.width, [], {}
            self._rest = _wrap(self._page(self.width), self.width)
            self.action_go_to(top)

    def _fill(self) -> None:
        """Wrap more rows, a slice at a time so that keys are answered in between."""
        goal = self.scroll_offset.y if self._goal is None else self._goal
        wanted = goal + self.size.height + _AHEAD
        deadline = time.monotonic() + _SLICE_SECONDS
        while self._rest and len(self._rows) < wanted and time.monotonic() < deadline:
            row = next(self._rest, None)
            if row is None:
                self._rest = None
            else:
                self._rows.append(row)
        self.virtual_size = Size(1, len(self._rows))
        if self._goal is not None:
            self.scroll_to(y=min(goal, len(self._rows)), animate=False, force=True)
        if self._rest and len(self._rows) < wanted:
            self.set_timer(0.005, self._fill)
        else:
            self._goal = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        if index >= len(self._rows):
            return self.strip(Content())
        if index not in self._strips:
            self._strips[index] = self.strip(self._rows[index])
        return self._strips[index]


def _wrap(page: Page, width: int) -> Iterator[Content]:
    for content, lead, hang in page:
        room = max(4, width - lead.cell_length)
        fits = content.cell_length <= room and content.plain.isprintable()
        for part in [content] if fits else content.wrap(room):
            yield lead + part if lead else part
            lead = hang or Content(" " * lead.cell_length)
