"""Driving the real app, with its real watcher, and reading its screen as text."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from textual._context import visible_screen_stack
from textual.events import Key, Paste
from textual.keys import _character_to_key
from textual.widgets import Input, TextArea

from store.sources.journal.read import read_journal
from tests.helpers import PATIENCE, journal_path
from tui.app import Trodden


def in_loop(test):
    """Run an async test."""

    @functools.wraps(test)
    def runner(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return runner


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        # As Textual does before it draws, or a dialog would get a blank backdrop, and keep it.
        visible_screen_stack.set(self.app._background_screens)
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def selected(self):
        return self.app.main.tab.list.selected_key

    async def until(self, condition):
        start = time.monotonic()
        while not condition():
            waited = time.monotonic() - start
            assert waited < PATIENCE, self.text
            # Reading the screen takes time, so it is read less often as the wait grows.
            await asyncio.sleep(min(0.005 + waited / 4, 0.1))

    async def sees(self, *words):
        def all_there():
            text = self.text
            return all(each in text for each in words)

        await self.until(all_there)

    async def sees_no(self, words):
        await self.until(lambda: words not in self.text)

    async def is_on(self, key):
        await self.until(lambda: self.selected == key)

    async def press(self, *keys):
        """Keys are characters, or names such as "enter".

        Characters in a row come as fast typing does, and the app must keep their order.
        """
        for key, following in zip(keys, [*keys[1:], ""], strict=False):
            if len(key) == 1:
                self.app.post_message(Key(_character_to_key(key), key))
            else:
                self.app.post_message(Key(key, None))
            if not len(key) == len(following) == 1:
                await self._handled()

    async def paste(self, text):
        self.app.post_message(Paste(text))
        await self._handled()

    async def _handled(self):
        """Wait for the keys so far, and for any write that they began."""
        await self.pilot.pause(0)
        await self.until(lambda: not self.app.is_handling_keys)
        writes = [worker for worker in self.app.workers if worker.group == "writes"]
        await self.until(lambda: all(worker.is_finished for worker in writes))
        await self.pilot.pause(0)

    async def fill(self, *values):
        """Fill in one field after another. The last Enter submits."""
        for value in values:
            if value and isinstance(self.app.focused, Input | TextArea):
                await self.paste(value)
            else:
                await self.press(*value)
            await self.press("enter")

    async def click(self, words, times=1):
        await self.sees(words)
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        await self.pilot.click(offset=(line.index(words) + 1, y), times=times)


@asynccontextmanager
async def opened(root, tab="journal", size=(120, 36), **options):
    async with Trodden(root, tab, **options).run_test(size=size, notifications=True) as pilot:
        user = User(pilot)
        await user.sees_no("reading…")
        yield user


def on_disk(root, slug="sums"):
    return read_journal(journal_path(root, slug), slug).by_key
