"""Work that would make a first key slow, done after the first paint, a little at a time."""

import gc
import time
from collections.abc import Iterator
from importlib import import_module
from inspect import isawaitable

from store.sources.checkpoints.folder import digest
from tui import TABS
from tui.main_screen import MainScreen

_SLICE_SECONDS = 0.004
_AHEAD = 20_000  # entries; past this, the memory is better left until a filter needs it
_MODULES = ("store.formulas.unicode", "tui.dialogs.resume", "tui.dialogs.try_form")


def _steps(main: MainScreen) -> Iterator[object]:
    app = main.app
    first = main.tab
    yield from map(main.prepare, TABS)
    yield first.filter_box()  # the first of its kind loads its styles
    checkpoints = app.snapshot.checkpoints
    yield from map(digest, checkpoints.files)
    yield app.read_marks.unread(app.snapshot)
    if dossier := app.dossier:
        journal = dossier.journal
        yield from (getattr(journal, name) for name in ("attempts", "dead_ends", "in_progress"))
        yield from map(app.matching.text, journal.newest_first[:_AHEAD])
    yield from map(checkpoints.read, checkpoints.files)
    yield from map(import_module, _MODULES)
    gc.freeze()  # or each full collection would look through all of this, and hold up a key


async def warm_up(main: MainScreen) -> None:
    rest_at = 0.0
    for step in _steps(main):
        if isawaitable(step):
            await step
        if time.monotonic() > rest_at:
            await main.app.lull()
            rest_at = time.monotonic() + _SLICE_SECONDS
