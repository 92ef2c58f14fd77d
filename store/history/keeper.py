"""Keeping the record of entries up to date while the app is open."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from store.errors import TroddenError
from store.files.local import FOLDER
from store.files.paths import stamp
from store.history.record import RECORD, really_lost, vanished_from, vanished_with_their_problem
from store.sources.journal.journal import Journal, Lost

# Git changes the files before it changes branch, so an alarm waits until it has had time to.
ALARM_SECONDS = 1.0


class RecordKeeper:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._vanished: dict[Journal, list[Lost]] = {}
        self._orphans: list[Lost] = []
        self._recorded: object = None
        self._suspects: list[Lost] = []
        self._since: float | None = None  # when the suspects changed, until they have been judged
        self.lost: tuple[Lost, ...] = ()

    @property
    def undecided(self) -> bool:
        return self._since is not None

    def keep(self, journals: Sequence[Journal]) -> None:
        with suppress(TroddenError, OSError):  # `doctor` says why no record can be kept
            self._record(journals)
        suspects = [*(lost for each in self._vanished.values() for lost in each), *self._orphans]
        if suspects != self._suspects:
            self._suspects, self._since = suspects, self._since or time.monotonic()
            still = set(suspects)
            self.lost = tuple(lost for lost in self.lost if lost in still)
        if self._since and time.monotonic() - self._since >= ALARM_SECONDS:
            self._since, self.lost = None, tuple(really_lost(self._root, suspects))

    def _record(self, journals: Sequence[Journal]) -> None:
        record = self._root / FOLDER / RECORD
        # Another process may have recorded or forgotten entries.
        known = self._vanished if stamp(record) == self._recorded else {}
        if list(known) != journals or not known:
            self._vanished = {
                each: known[each] if each in known else vanished_from(self._root, each)
                for each in journals
            }
            self._orphans = vanished_with_their_problem(self._root, journals)
            self._recorded = stamp(record)
