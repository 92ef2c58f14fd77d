"""Work that would make a first key slow, done after the first paint, a little at a time."""

import time
from collections.abc import Iterator
from importlib import import_module

from tui import TABS
from tui.base import ProjectApp

_SLICE_SECONDS = 0.008
_QUIET_SECONDS = 0.15  # since the last key
_AHEAD = 20_000  # entries; past this, the memory is better left until a filter needs it


def _steps(app: ProjectApp) -> Iterator[object]:
    yield from (import_module(f"tui.tabs.{name}") for name in TABS)
    yield from map(import_module, ("tui.dialogs.resume", "tui.dialogs.try_form"))
    yield app.reading.unread(app.snapshot)
    checkpoints = app.snapshot.checkpoints
    yield from map(checkpoints.read, checkpoints.files)
    if dossier := app.dossier:
        journal = dossier.journal
        yield from (getattr(journal, name) for name in ("attempts", "dead_ends", "in_progress"))
        yield from map(app.matching.text, journal.newest_first[:_AHEAD])


def warm_up(app: ProjectApp) -> None:
    steps = _steps(app)

    def some() -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        while app.loaded and app.last_key + _QUIET_SECONDS < time.monotonic() < deadline:
            if next(steps, steps) is steps:
                timer.stop()
                return

    timer = app.set_interval(2 * _SLICE_SECONDS, some)
