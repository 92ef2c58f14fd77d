"""Showing that a command is still at work."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_AFTER_SECONDS = 0.7


@contextmanager
def working(doing: str) -> Iterator[None]:
    """Count the seconds on a terminal while the block runs, which must print nothing itself."""
    done = threading.Event()

    def show() -> None:
        if done.wait(_AFTER_SECONDS):
            return
        for seconds in count(1):
            print(f"\r{doing}… {seconds} s", end="", file=sys.stderr, flush=True)
            if done.wait(1):
                break
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=show, daemon=True)
    if sys.stderr.isatty():
        thread.start()
    try:
        yield
    finally:
        done.set()
        if thread.is_alive():
            thread.join()
