"""Counting the seconds, on a terminal, whenever a command has been silent for long."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

_AFTER_SECONDS = 0.6
_TICK_SECONDS = 0.2
_ERASE_REST_OF_LINE = "\x1b[K"


class _Counter:
    """A line such as "Working… 3 s" on standard error, kept up to date by a thread."""

    def __init__(self) -> None:
        self.activity = "Working"
        self.terminal_lock = threading.RLock()
        self.silent_since = time.monotonic()
        self.shown = ""

    def show(self, words: str) -> None:
        if words != self.shown:
            print(f"\r{words}{_ERASE_REST_OF_LINE}", end="", file=sys.stderr, flush=True)
            self.shown = words

    def run(self, done: threading.Event) -> None:
        while not done.wait(_TICK_SECONDS):
            with self.terminal_lock:
                seconds = time.monotonic() - self.silent_since
                if seconds > _AFTER_SECONDS and not done.is_set() and _in_foreground():
                    self.show(f"{self.activity}… {seconds:.0f} s")


_counter = _Counter()


def _in_foreground() -> bool:
    """A job in the background would write over whatever is being typed."""
    if sys.platform != "win32":
        with suppress(OSError):  # it is not this process's own terminal
            return os.tcgetpgrp(sys.stderr.fileno()) == os.getpgrp()
    return True


@contextmanager
def counting() -> Iterator[None]:
    """Show the count of seconds, when it is due, until the block ends."""
    done = threading.Event()
    # During shell completion, the count would write over the command that is being typed.
    if sys.stderr and sys.stderr.isatty() and "_TRODDEN_COMPLETE" not in os.environ:
        threading.Thread(target=_counter.run, args=(done,), daemon=True).start()
    try:
        yield
    finally:
        with terminal():
            done.set()


@contextmanager
def terminal() -> Iterator[None]:
    """Erase the count and pause it, in order to print, prompt or run another program."""
    with _counter.terminal_lock:
        _counter.show("")
        try:
            yield
        finally:
            _counter.silent_since = time.monotonic()


def echo(text: str, **options: Any) -> None:
    with terminal():
        click.echo(text, **options)  # noqa: TID251


def now_doing(words: str) -> None:
    """Name the work, in place of "Working"."""
    _counter.activity = words
