"""The detail pane. It wraps only the lines near the view, so a long page costs no more to read."""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import islice

from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.timer import Timer

from tui.progress import counted
from tui.text.page import Line, Page
from tui.text.styles import WARN, text, wrap
from tui.widgets.lines import Lines

_NEAR = 20  # rows wrapped beyond each end of the view
_BATCH = 200  # lines
_SLICE_SECONDS = 0.02  # of reading a page, between two keys
_END = 10**9

Spot = tuple[int, int]  # a line of the page, and a row within it


class Pane(Lines, inherit_bindings=False, can_focus=True):
    BINDINGS = [
        Binding("down,j", "move(1)", "Down", show=False),
        Binding("up,k", "move(-1)", "Up", show=False),
        Binding("pagedown,space", "turn(1)", "Page down", show=False),
        Binding("pageup", "turn(-1)", "Page up", show=False),
        Binding("g,home", "go_to_line(0)", "Top", show=False),
        Binding("G,end", f"go_to_line({_END})", "Bottom", show=False),
    ]

    def __init__(self, page: Callable[[int], Page] = lambda _: (), snug: bool = False) -> None:
        super().__init__(classes="snug" if snug else "")
        self._page = page
        self._subject: object = None
        # A line that is not wrapped yet stands as one row.
        self._rows: list[tuple[Spot, Content | Line]] = []
        self._rest: Iterator[tuple[int, Line]] | None = None
        self._strips: dict[Spot, Strip] = {}
        self._wrapped_at = 0
        self._goal: Spot | None = None  # to be at the top, once the page has been read that far
        self._before: list[Content] = []  # what was in view, which stays until the goal is reached
        self._busy = ""
        self._timer: Timer | None = None

    def show(self, subject: object, page: Callable[[int], Page]) -> None:
        """Show a page. If its subject is the one in view, the scroll position stays."""
        top = self._top_spot if subject == self._subject else (0, 0)
        self._subject, self._page = subject, page
        self._start(top)

    async def find(self, wanted: Callable[[Line], object], limit: int) -> list[tuple[int, Line]]:
        """The first lines of the page that are wanted, each with its number."""
        lines = enumerate(self._page(self.width))
        found = islice(((number, line) for number, line in lines if wanted(line)), limit)
        return await counted(lambda: list(found), self._say_busy)

    def _say_busy(self, words: str) -> None:
        self._busy = words
        self.refresh()

    def action_go_to_line(self, number: int) -> None:
        self._aim_at((number, 0))
        self._settle()

    def move_view(self, lines: int) -> None:
        if self._goal is None or self._goal[0] == _END:  # a place that was kept is waited for
            self._goal = None
            self._settle(lines)

    @property
    def top_line(self) -> int:
        return self._top_spot[0]

    def action_move(self, rows: int) -> None:
        self.move_view(rows)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - 1))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Asked only of a snug pane, which is as tall as its page if the screen allows."""
        lines = islice(self._page(width - 1), viewport.height)
        return sum(len(_wrap(line, width - 1)) for line in lines)

    def forget_lines(self) -> None:
        self._strips.clear()

    def on_resize(self) -> None:
        self.measure()
        if self.width != self._wrapped_at:
            self._start(self._top_spot)
        self.top = max(0, min(self.top, self.length - self.size.height))

    def render_lines(self, crop: Region) -> list[Strip]:
        self.on_resize()  # the event comes only after the first frame, which would be empty
        in_view = self._rows[self.top : self.top + self.size.height]
        short = self._rest and self.top + self.size.height >= self.length
        if self._goal is None and (short or any(isinstance(row, Line) for _, row in in_view)):
            self._settle()  # the pane has grown, or its scroll bar has been dragged
        return super().render_lines(crop)

    @property
    def length(self) -> int:
        return len(self._rows)

    @property
    def _top_spot(self) -> Spot:
        here = self._rows[self.top : self.top + 1]
        return self._goal or (here[0][0] if here else (0, 0))

    @property
    def length_is_known(self) -> bool:
        return self._rest is None

    def _aim_at(self, goal: Spot) -> None:
        if self._goal is None:
            in_view = self._rows[self.top : self.top + self.size.height]
            self._before = [row for _, row in in_view if isinstance(row, Content)]
        self._goal = goal

    def _start(self, top: Spot) -> None:
        self._aim_at(top)
        if self.width:
            self._wrapped_at, self._rows, self._strips = self.width, [], {}
            self._rest = enumerate(self._page(self.width))
            self._settle()

    def _index(self, spot: Spot) -> int:
        return bisect_left(self._rows, spot, key=lambda row: row[0])

    @property
    def _lines_read(self) -> int:
        return self._rows[-1][0][0] + 1 if self._rows else 0

    def _read_to(self, number: int, patiently: bool) -> bool:
        """Read the page as far as a line. Unless patient, give up soon, and say so."""
        deadline = time.monotonic() + _SLICE_SECONDS
        while self._rest and (wanted := number - self._lines_read) > 0:
            if not patiently and time.monotonic() > deadline:
                return False
            batch = list(islice(self._rest, min(wanted, _BATCH)))
            self._rows += (((n, 0), line) for n, line in batch)
            if len(batch) < min(wanted, _BATCH):
                self._rest = None
        return True

    def _settle(self, shift: int = 0) -> None:
        """Read and wrap around the top row, and scroll to it, or `shift` rows from it."""
        top, reach = self._top_spot, (self.size.height or _NEAR) + _NEAR
        if self._timer:
            self._timer.stop()
        if not self._read_to(top[0] + 2 * reach, patiently=self._goal is None or top == (0, 0)):
            self._timer = self.set_timer(0.001, self._settle)
            self.refresh()
            return
        at = self._index((top[0], 0))
        near = slice(max(0, at - reach), at + top[1] + reach + max(shift, 0))
        self._rows[near] = [each for row in self._rows[near] for each in self._wrapped(*row)]
        self._goal = None
        self.set_top(self._index(top) + shift)

    def _wrapped(self, spot: Spot, row: Content | Line) -> list[tuple[Spot, Content | Line]]:
        if isinstance(row, Content):
            return [(spot, row)]
        return [((spot[0], n), part) for n, part in enumerate(_wrap(row, self._wrapped_at))]

    def line(self, y: int) -> Strip:
        if y == self.size.height - 1 and (self._busy or self._goal):
            return self.strip(text((self._busy or f"◌ reading… line {self._lines_read:,}", WARN)))
        if self._goal:
            return self.strip(self._before[y]) if y < len(self._before) else self.blank
        for spot, row in self._rows[y + self.top : y + self.top + 1]:
            if isinstance(row, Content):
                if spot not in self._strips:
                    self._strips[spot] = self.strip(row)
                return self._strips[spot]
        return self.blank


def _wrap(line: Line, width: int) -> list[Content]:
    lead = line.lead
    parts = wrap(line.content, max(4, width - lead.cell_length))
    if not lead:
        return parts
    hang = line.hang or Content(" " * lead.cell_length)
    return [(hang if number else lead) + part for number, part in enumerate(parts)]
