"""All of a project's logs: which files count, and their attempts taken together."""

import os
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import islice
from pathlib import Path

from store.errors import Finding
from store.files.paths import SETTLE_SECONDS, Stamp, age, files_under, relative, stamp
from store.files.text import Unreadable
from store.layout import OWN_LOG, SETTINGS
from store.model import UNCLEAR, Attempt, oldest_first
from store.sources.logs import names
from store.sources.logs.finding import MAX_FOLDERS, list_files, walk, well_known_logs
from store.sources.logs.log import Log, read_log
from store.sources.logs.settings import Choices, is_among, read_choices

WATCHED_FOLDERS = 200  # the nearest to the root, in which a new log is noticed at once
_SEARCH_SECONDS = 4.0  # the least time between two searches, unless such a folder has changed
_SPEAKS_OF_OUTCOMES = re.compile(
    r"(?i)dead.end|discard|verdict|outcome|why.failed|status.{0,4}fail"
)
_SEARCH_SHARE = 0.005  # of the time, at most


@dataclass(frozen=True)
class Logs:
    files: tuple[Log, ...] = ()
    faults: tuple[Finding, ...] = ()  # in the settings or the search
    ignored: tuple[str, ...] = ()  # at the root and named like logs, but ignored by git

    def get(self, path: str) -> Log | None:
        return next((log for log in self.files if log.path == path), None)

    @property
    def findings(self) -> list[Finding]:
        return [*self.faults, *(finding for log in self.files for finding in log.findings)]

    @cached_property
    def attempts(self) -> tuple[Attempt, ...]:
        """Every log's attempts. One that a second file also records is there once."""
        everything = [attempt for log in self.files for attempt in log.attempts]
        return tuple(attempt for attempt in everything if self.listed_as(attempt) is attempt)

    @cached_property
    def timeline(self) -> list[tuple[datetime, Attempt]]:
        """The attempts with the times at which they came, the oldest first."""
        found = [
            (log.arrivals[attempt.ref.key], attempt)
            for log in self.files
            for attempt in oldest_first(log.attempts)
            if self.listed_as(attempt) is attempt
        ]
        return sorted(found, key=lambda pair: pair[0])

    @cached_property
    def newest_first(self) -> list[Attempt]:
        return [attempt for _, attempt in reversed(self.timeline)]

    def listed_as(self, attempt: Attempt) -> Attempt:
        """The attempt itself, or the fuller record of it in another log."""
        if len(self.files) < 2 or attempt.ref.source != "log":
            return attempt
        fullest = self._fullest[_identity(attempt)]
        return fullest if _is_copy(attempt, fullest) else attempt

    @cached_property
    def _fullest(self) -> dict[tuple[str, str], Attempt]:
        everything = (attempt for log in self.files for attempt in log.attempts)
        fullest: dict[tuple[str, str], Attempt] = {}
        for attempt in sorted(everything, key=lambda attempt: -len(attempt.because)):
            fullest.setdefault(_identity(attempt), attempt)
        return fullest


def _identity(attempt: Attempt) -> tuple[str, str]:
    return attempt.title.casefold().rstrip("."), attempt.status


def _is_copy(attempt: Attempt, other: Attempt) -> bool:
    """What `trodden failed` recorded is never a copy: someone had a reason to add it."""
    if attempt.path == other.path or OWN_LOG in (attempt.path, other.path):
        return False
    measured_apart = attempt.run and other.run and attempt.run.value != other.run.value
    return " " in attempt.title and not measured_apart


class LogReader:
    """Reads a project's logs, and on later calls only those that have changed."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folders: list[Path] = []  # to watch for new logs
        self._logs = Logs()
        self._read: dict[str, Log] = {}
        self._candidates: list[str] = []
        self._ignored: list[str] = []
        self._search_faults: list[Finding] = []
        self._folder_stamps: list[Stamp | None] = []
        self._search_due = 0.0

    def read(self, keeps_earlier: Callable[[str], bool] = lambda path: False) -> Logs:
        """`keeps_earlier` says whether to go on showing a log that now looks half-written."""
        faults = []
        try:
            choices = read_choices(self.root)
        except Unreadable as error:
            choices = Choices()
            faults.append(Finding(self.root / SETTINGS, 1, f"cannot be read: {error.cause}"))
        self._search()
        earlier, self._read = self._read, {}
        for path in self._paths(choices):
            log = before = earlier.get(path)
            if log is None or log.stamp != stamp(self.root / path):
                log = read_log(self.root, path, before)
            if before and _looks_half_written(log, before) and keeps_earlier(path):
                log = before
            self._read[path] = log
        counted = (log for log in self._read.values() if _counts(log, choices))
        ignored = (p for p in self._ignored if p not in self._read and not choices.removes(p))
        logs = Logs(tuple(counted), (*faults, *self._search_faults), tuple(ignored))
        if logs != self._logs:
            self._logs = logs
        return self._logs

    def read_settled(self) -> Logs:
        """The logs, after a brief wait for any that is being written."""
        deadline = time.monotonic() + SETTLE_SECONDS
        while True:
            logs = self.read()
            unsettled = any(log.findings and age(log.stamp) < SETTLE_SECONDS for log in logs.files)
            if not unsettled or time.monotonic() > deadline:
                return logs
            time.sleep(0.05)

    def _search(self) -> None:
        unchanged = self._folder_stamps == [stamp(folder) for folder in self.folders]
        started = time.monotonic()
        if self.folders and unchanged and started < self._search_due:
            return
        if self._search_due:  # only a reader that is asked again has a use for the folders
            near = islice(walk(self.root, heed_ignored=False), WATCHED_FOLDERS)
            self.folders = [self.root / folder for folder, _ in near]
            self._folder_stamps = [stamp(folder) for folder in self.folders]
        listing = list_files(self.root)
        self._candidates = [p for p in listing.paths if names.implied_status(p) is not None]
        self._ignored = [p for p in well_known_logs(self.root) if p not in self._candidates]
        cut = f"was searched for logs only as far as its first {MAX_FOLDERS:,} folders"
        self._search_faults = [] if listing.complete else [Finding(self.root, 1, cut)]
        took = time.monotonic() - started
        self._search_due = started + max(_SEARCH_SECONDS, took / _SEARCH_SHARE)

    def _paths(self, choices: Choices) -> list[str]:
        found = [p for p in (OWN_LOG, *self._candidates) if os.path.lexists(self.root / p)]
        for path in choices.add:
            found += _logs_under(self.root, path) if os.path.isdir(self.root / path) else [path]
        # Of two names for one file, the one that is no link.
        by_target: dict[str, str] = {}
        for path in sorted(found, key=lambda path: os.path.islink(self.root / path)):
            if not choices.removes(path):
                by_target.setdefault(os.path.realpath(self.root / path), path)
        return sorted(by_target.values())


def _logs_under(root: Path, folder: str) -> list[str]:
    files = (relative(root, file) for file in files_under(root / folder))
    return [path for path in files if path.lower().endswith(names.SUFFIXES)]


def _looks_half_written(log: Log, earlier: Log) -> bool:
    return len(log.findings) > len(earlier.findings) or 2 * len(log.text) < len(earlier.text)


def _counts(log: Log, choices: Choices) -> bool:
    """Whether a file is a log. Many that are named like one hold plain data or other notes."""
    if log.dead_ends or is_among(log.path, choices.add):
        return True
    judged = any(attempt.status != UNCLEAR for attempt in log.attempts)
    if not names.is_well_known(log.path):
        is_broken = bool(log.findings and _SPEAKS_OF_OUTCOMES.search(log.text))
        return (judged or is_broken) and names.implied_status(log.path) == UNCLEAR
    is_plain_data = log.path.lower().endswith(names.DATA_SUFFIXES) and log.text.count("\n") > 1
    described = any(" " in attempt.title for attempt in log.attempts)
    return judged or described or bool(log.findings) or not is_plain_data
