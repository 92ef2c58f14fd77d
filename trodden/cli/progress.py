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


class _Counter:
    def __init__(self) -> None:
        self.doing = "Working"
        self.terminal = threading.RLock()
        self.since = time.monotonic()
        self.shown = ""

    def show(self, words: str) -> None:
        if words != self.shown:
            print(f"\r{words}\x1b[K", end="", file=sys.stderr, flush=True)
            self.shown = words

    def run(self, done: threading.Event) -> None:
        while not done.wait(_TICK_SECONDS):
            with self.terminal:
                seconds = time.monotonic() - self.since
                if seconds > _AFTER_SECONDS and not done.is_set() and _in_foreground():
                    self.show(f"{self.doing}… {seconds:.0f} s")


_counter = _Counter()


def _in_foreground() -> bool:
    """A job in the background would write over whatever is being typed."""
    if sys.platform != "win32":
        with suppress(OSError):  # it is not this process's own terminal
            return os.tcgetpgrp(sys.stderr.fileno()) == os.getpgrp()
    return True


@contextmanager
def counting() -> Iterator[None]:
    done = threading.Event()
    # While it completes a word, the terminal's line is the one that is being typed.
    if sys.stderr and sys.stderr.isatty() and "_TRODDEN_COMPLETE" not in os.environ:
        threading.Thread(target=_counter.run, args=(done,), daemon=True).start()
    try:
        yield
    finally:
        with terminal():
            done.set()


@contextmanager
def terminal() -> Iterator[None]:
    """Have the terminal alone: to print, to ask, or to give it to another program."""
    with _counter.terminal:
        _counter.show("")
        try:
            yield
        finally:
            _counter.since = time.monotonic()


def echo(text: str, **options: Any) -> None:
    with terminal():
        click.echo(text, **options)  # noqa: TID251


def now_doing(words: str) -> None:
    _counter.doing = words
