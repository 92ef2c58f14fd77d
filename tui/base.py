"""What tabs and dialogs may ask of the app: the snapshot, a write, a jump, a word to the user."""

import asyncio
import math
import os
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from textual import events
from textual.app import App
from textual.message import Message
from textual.notifications import SeverityLevel
from textual.timer import Timer

from store.errors import TroddenError, explain
from store.files.safe import Done
from store.journal.dossier import Dossier
from store.journal.query import EntryFilter
from store.news import News, Reading
from store.references import Target
from store.snapshot import Reader, Snapshot
from store.watch import Follower
from store.words import printable
from tui.drafts import Drafts

T = TypeVar("T")
_HOLD_SECONDS = 1.0
_LOST_SECONDS = 0.5


class Arrived(Message):
    """A new snapshot, from the loader thread."""

    def __init__(self, snapshot: Snapshot, trouble: str) -> None:
        super().__init__()
        self.snapshot, self.trouble = snapshot, trouble


class Go(Message):
    """Show an item, as soon as a snapshot has it."""

    def __init__(self, target: Target) -> None:
        super().__init__()
        self.target = target


class Moved(Message):
    """The selection changed, and with it the header and the keys that apply."""


class KeyHandled(Message):
    """Follows a key from the focused widget up to the app, and so arrives when it is done."""

    def __init__(self, turn: int) -> None:
        super().__init__()
        self.turn = turn


class ProjectApp(App[None]):
    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.root: Path = reader.snapshot.root
        self.snapshot = reader.snapshot
        self.trouble = ""  # why the view is not live
        self.viewing = ""  # the slug of the problem on screen, which need not be the current one
        self.loaded = False
        self.first_snapshot: Snapshot | None = None  # to mark what has come since
        self.reading = Reading(self.root)
        self.matching = EntryFilter()
        self.drafts = Drafts(self.root)
        self.follower = Follower(reader, lambda *state: self.post_message(Arrived(*state)))
        self.last_key = self._keys_held_until = self._own_until = 0.0
        self._unread_before: set[News] = set()
        self.shown: set[str] = set()  # the questions that have had their prompt
        self._keys: deque[events.Event] = deque()
        self._turn = 0
        self._key_timer: Timer | None = None

    @property
    def dossier(self) -> Dossier | None:
        return self.snapshot.dossier(self.viewing)

    def say(self, message: str, severity: SeverityLevel = "information", seconds: int = 3) -> None:
        seconds = seconds if severity == "information" else 8
        self.notify(printable(message), severity=severity, markup=False, timeout=seconds)

    def go(self, target: Target) -> None:
        self.screen_stack[0].post_message(Go(target))

    def view_problem(self, slug: str) -> None:
        self.viewing = slug
        self.screen_stack[0].post_message(Moved())

    def follow(self, reference: str, slug: str = "") -> None:
        """Go to `ID` in the problem on screen, or to `slug/ID`."""
        if found := self.snapshot.entry(reference, slug or self.viewing):
            self.go(Target("entry", found[1].key, found[0]))
        else:
            self.say(f"There is no entry {reference}.", "warning")

    def perform(
        self,
        operation: Callable[[], Done[T]],
        done: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Run a store operation, which may wait for a lock, without holding up the screen."""

        # What is typed next is meant for what comes after the write, so it waits a moment.
        self._keys_held_until = time.monotonic() + _HOLD_SECONDS
        self._unread_before = set(self.reading.unread(self.snapshot))
        self._own_until = math.inf

        async def work() -> None:
            try:
                result = await asyncio.to_thread(operation)
            except (TroddenError, OSError) as error:
                self._keys_held_until = self._own_until = 0.0
                cause = explain(error).replace(f"{self.root}{os.sep}", "")
                if failed:
                    failed(cause)
                else:
                    self.say(cause, "error")
                return
            self._keys_held_until, self._own_until = 0.0, time.monotonic() + _HOLD_SECONDS
            self.follower.poke()
            if result.warnings:
                self.say("\n".join(result.warnings), "warning")
            done(result.value)

        self.run_worker(work(), group="writes")

    def mark_own_work(self) -> None:
        """What the person has just done here is no news to them. Entries are marked when shown."""
        if time.monotonic() < self._own_until:
            for item in set(self.reading.unread(self.snapshot)) - self._unread_before:
                if item.target.kind != "entry":
                    self.reading.mark(item)

    # Textual hands each key to the focused widget without waiting for the one before, so in a
    # burst, such as "/q" over a slow link, the "q" would miss the filter and quit. These methods
    # let one key through at a time.

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.last_key = time.monotonic()
            self._keys.append(event)
            if self._key_timer is None:
                await self._next_key(self._turn)
        else:
            await super().on_event(event)

    async def on_key_handled(self, message: KeyHandled) -> None:
        await self._next_key(message.turn)

    async def _next_key(self, turn: int) -> None:
        if turn != self._turn:  # a timer and a message may both report the same key
            return
        self._turn = turn = turn + 1
        if self._key_timer:
            self._key_timer.stop()
            self._key_timer = None
        if self._keys and time.monotonic() < self._keys_held_until:
            self._key_timer = self.set_timer(0.01, partial(self._next_key, turn))
        elif self._keys and self.screen_stack:
            receiver = self.focused or self.screen
            await super().on_event(self._keys.popleft())
            # If the key closes its widget, the message is lost with it.
            self._key_timer = self.set_timer(_LOST_SECONDS, partial(self._next_key, turn))
            self.screen.call_later(receiver.post_message, KeyHandled(turn))
