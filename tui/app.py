"""The app: it starts the loader, passes snapshots to the screen, and remembers the theme."""

import gc
import math
import sys
import threading
from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.screen import Screen

from store import personal
from store.glance import glance
from store.layout import analysis_folders
from store.model import Target
from store.sources.journal.problems import list_problems
from store.views.snapshot import Reader
from tui import TABS
from tui.base import Arrived, ProjectApp
from tui.inbox import Inbox
from tui.main_screen import MainScreen
from tui.text.inline import NOTATION
from tui.warming import warm_up

DEFAULT_THEME = "tokyo-night"
_FIRST_READ_SECONDS = 0.6  # after this the app opens without its rows, and says that it is reading
_NEED_NO_FILES = ("q", "ctrl+q", "ctrl+c", "escape", *TABS.values())
_MOVES = ("j", "k", "down", "up")
_SHOW_NEWEST = ("", "home", "journal")


def _read_in_time(reader: Reader) -> bool:
    thread = threading.Thread(target=reader.read, daemon=True)
    thread.start()
    thread.join(_FIRST_READ_SECONDS)
    return not thread.is_alive()


def _first_tab(root: Path) -> str:
    """A project that has only logs, or nothing yet, has little to show on Home."""
    return "home" if list_problems(root)[0] or analysis_folders(root) else "attempts"


class Trodden(ProjectApp):
    TITLE = "Trodden"
    CSS_PATH = "app.tcss"

    def __init__(
        self,
        root: Path,
        tab: str = "",
        target: Target | None = None,
        slug: str = "",
        picker: bool = False,
    ) -> None:
        reader, slug = Reader(root), (target and target.problem) or slug
        newest = glance(root, slug) if tab in _SHOW_NEWEST and not (target or picker) else None
        loaded = newest is None and _read_in_time(reader)
        super().__init__(reader)
        self.snapshot, self.loaded = newest or self.snapshot, loaded
        self.viewing = newest.dossiers[0].slug if newest else slug
        self._settle_on_a_problem()
        theme = personal.settings().get("theme")
        self.theme = theme if str(theme) in self.available_themes and theme else DEFAULT_THEME
        self._picker = picker
        self._loaded_at = 0.0 if loaded else math.inf  # by the clock of messages
        NOTATION.source = False
        self.inbox = Inbox(self)
        self.main = MainScreen(tab or _first_tab(root), target)

    def get_default_screen(self) -> Screen[Any]:
        return self.main

    def on_ready(self) -> None:
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self.watcher.start()
        if self.loaded:
            self._after_first_read()
        if self.loaded and self.read_marks.seen is None:
            self.read_marks.begin(self.snapshot)
            self.main.redraw()
        if self._picker:
            self.main.call_later(self.main.action_resume)

    def _after_first_read(self) -> None:
        # What exists now stays for long, so the collector need never look at it.
        gc.freeze()
        gc.enable()
        self.call_after_refresh(self.run_worker, partial(warm_up, self.main))

    def on_unmount(self) -> None:
        self.watcher.stop()
        self.read_marks.save()

    def _remember_theme(self, _: object) -> None:
        if personal.settings().get("theme", DEFAULT_THEME) != self.theme:
            personal.remember(theme=self.theme)

    def _settle_on_a_problem(self) -> None:
        """Stay on the problem in view, even if an agent makes another current."""
        if self.loaded and not self.dossier:
            first = self.snapshot.current or next(iter(self.snapshot.dossiers), None)
            self.viewing = first.slug if first else ""
        if self.loaded and self.first_snapshot is None:
            self.first_snapshot = self.snapshot

    def on_arrived(self, message: Arrived) -> None:
        if (message.snapshot, message.trouble, True) == (self.snapshot, self.trouble, self.loaded):
            return
        if message.trouble and message.trouble != self.trouble:
            self.say(f"Looking for changes twice a second, because {message.trouble}", "warning")
        if not self.loaded:
            self._loaded_at = message.time
            self._after_first_read()
        self.snapshot, self.trouble, self.loaded = message.snapshot, message.trouble, True
        self._settle_on_a_problem()
        self.read_marks.begin(self.snapshot)
        self.mark_own_work()
        for screen in self.screen_stack:
            if redraw := getattr(screen, "redraw", None):
                redraw()
        self.inbox.receive()

    def on_slow(self) -> None:
        self.main.count_seconds()

    def holds(self, key: str) -> bool:
        # A check or a filter of part of a journal would miss what is there.
        can_go = key in _NEED_NO_FILES or (key in _MOVES and self.main.tab.list.rows)
        return not (self.loaded or can_go) or super().holds(key)

    def drops(self, key: events.Key) -> bool:
        """Enter and y, meant for an entry, must not answer a question that has come above it."""
        tab = self.main.tab
        unseen = key.time < self._loaded_at and not tab.EARLY_ROWS_STAY
        return unseen and self.focused in (tab.list, tab.pane) and tab.acts_on_row(key.key)

    async def on_event(self, event: events.Event) -> None:
        if self.loaded or not isinstance(event, events.MouseDown | events.MouseUp):
            await super().on_event(event)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            if self.screen is self.main:
                self.main.set_focus(self.main.tab.list)  # or the filter would take the key as text
            self.simulate_key(key)

    def action_command_palette(self) -> None:
        # Not Textual's own, which runs whatever was listed last if Enter comes too soon.
        from tui.dialogs.palette import Palette

        if self.screen is self.main:
            self.push_screen(Palette(self.main))


def run_app(
    root: Path, tab: str = "", target: Target | None = None, slug: str = "", picker: bool = False
) -> int:
    # At Python's usual 5 ms, a key would wait that long at every turn while the loader works.
    sys.setswitchinterval(0.001)
    app = Trodden(root, tab, target, slug, picker)
    app.run()
    return app.return_code or 0
