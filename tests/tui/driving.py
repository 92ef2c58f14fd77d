"""Driving the real app, with its real watcher, and reading its screen as text."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from textual._context import visible_screen_stack
from textual.events import Key
from textual.keys import _character_to_key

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
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.01)

    async def sees(self, *words):
        await self.until(lambda: all(each in self.text for each in words))

    async def sees_no(self, words):
        await self.until(lambda: words not in self.text)

    async def is_on(self, key):
        await self.until(lambda: self.selected == key)

    async def press(self, *keys):
        """Characters in a row come as fast typing does, and the app must keep their order."""
        for key, following in zip(keys, [*keys[1:], ""], strict=False):
            if len(key) == len(following) == 1:
                self.app.post_message(Key(_character_to_key(key), key))
            else:
                await self.pilot.press(key)
        await self.until(lambda: self.app._key_timer is None)

    async def fill(self, *values):
        """Type into one field after another. The last Enter submits."""
        for value in values:
            await self.press(*value, "enter")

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
