"""Reading files that another program may be in the middle of writing."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from store.files.paths import PATIENCE_SECONDS, SETTLE_SECONDS, age, stamp

T = TypeVar("T")

_POLL_SECONDS = 0.02


def read_settled(
    paths: Sequence[Path], read: Callable[[], T], looks_half_written: Callable[[T], bool]
) -> T:
    """What `read` makes of the files at `paths`, once they are whole.

    What looks half-written is read again when a file changes. It is believed once the files have
    been left alone for a while, since a file may simply be like that.
    """
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        seen = [stamp(path) for path in paths]
        value = read()
        if not looks_half_written(value) or time.monotonic() > deadline:
            return value
        while seen == [stamp(path) for path in paths]:
            # A missing file may be in the middle of a save by rename: its folder tells when.
            if all(age(stamp(path) or stamp(path.parent)) >= SETTLE_SECONDS for path in paths):
                return value
            if time.monotonic() > deadline:
                return value
            time.sleep(_POLL_SECONDS)
