"""The whole project at one moment, for the app to draw."""

from __future__ import annotations

import threading
import time
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from store.check.questions import QUESTIONS, Question, list_questions
from store.errors import Finding
from store.files.documents import Document, documents
from store.files.paths import SETTLE_SECONDS, Stamp, age, files_under, stamp
from store.layout import analysis_folders
from store.memory import Memory
from store.sources.analyses.folders import consolidated_documents, read_pointers
from store.sources.checkpoints.folder import Checkpoints, list_checkpoints
from store.sources.journal.dossier import Dossier, problem_documents, read_dossier
from store.sources.journal.entry import Entry, normal_id
from store.sources.journal.journal import Journal
from store.sources.journal.problems import Problem, list_problems
from store.sources.journal.read import read_journal, read_settled
from store.sources.logs.collection import LogReader, Logs

if TYPE_CHECKING:
    from store.history.record import Lost
    from store.sources.analyses.analysis import Analysis


@dataclass(frozen=True)
class Snapshot:
    """Parts whose files did not change are the same objects as in the snapshot before."""

    root: Path
    dossiers: tuple[Dossier, ...] = ()
    analyses: tuple[Analysis, ...] = ()
    consolidated: tuple[Document, ...] = ()
    checkpoints: Checkpoints = field(default_factory=Checkpoints)
    questions: tuple[Question, ...] = ()  # the oldest first
    findings: tuple[Finding, ...] = ()
    logs: Logs = field(default_factory=Logs)
    lost: tuple[Lost, ...] = ()  # found by the watcher, a moment after the rest

    @cached_property
    def memory(self) -> Memory:
        journals = tuple(dossier.journal for dossier in self.dossiers)
        return Memory(self.root, journals, self.analyses, self.logs)

    def dossier(self, slug: str | None) -> Dossier | None:
        return next((dossier for dossier in self.dossiers if dossier.slug == slug), None)

    def entry(self, reference: str, slug: str) -> tuple[str, Entry] | None:
        """The problem and entry that `ID` or `slug/ID` names, from within the problem `slug`."""
        owner, _, identifier = reference.rpartition("/")
        dossier = self.dossier(owner or slug)
        entry = dossier and dossier.journal.by_key.get(normal_id(identifier))
        return (dossier.slug, entry) if dossier and entry else None

    @property
    def current(self) -> Dossier | None:
        return next((dossier for dossier in self.dossiers if dossier.problem.current), None)


class Reader:
    """Takes snapshots, reading only the files whose size or time has changed.

    It looks at every file rather than trusting events, which get lost inside new folders.
    """

    def __init__(self, root: Path) -> None:
        self.snapshot = Snapshot(root)
        self.logs = LogReader(root)
        self._reading = threading.Lock()
        self._stamps: dict[Path, Stamp | None] = {}
        self._doubted: dict[object, float] = {}  # when each half-written file was first seen so
        self._still_doubted: dict[object, float] = {}

    @property
    def unsettled(self) -> bool:
        """Whether the snapshot holds on to an earlier view of a file that looks half-written."""
        return bool(self._doubted)

    def read(self) -> Snapshot:
        with self._reading:
            return self._read()

    def _read(self) -> Snapshot:
        before, root = self.snapshot, self.snapshot.root
        self._still_doubted = {}
        problems, findings = list_problems(root)
        if findings and before.dossiers and not before.findings and self._doubt("config"):
            problems, findings = [dossier.problem for dossier in before.dossiers], []
        earlier = {dossier.problem.folder: dossier for dossier in before.dossiers}
        dossiers = tuple(self._dossier(p, earlier.get(p.folder)) for p in problems)
        active, stale = read_pointers(root)
        checkpoints = list_checkpoints(root)
        self.snapshot = Snapshot(
            root,
            dossiers,
            self._analyses(analysis_folders(root), active),
            consolidated_documents(root),
            before.checkpoints if checkpoints == before.checkpoints else checkpoints,
            self._questions(before.questions),
            (*findings, *(finding for finding in stale if not finding.fixable)),
            self.logs.read(self._doubt),
        )
        self._doubted = self._still_doubted
        return self.snapshot

    def _doubt(self, what: object) -> bool:
        """Whether to keep the last good view a little longer. What stays so is simply the file."""
        since = self._doubted.get(what, time.monotonic())
        if time.monotonic() - since >= SETTLE_SECONDS:
            return False
        self._still_doubted[what] = since
        return True

    def _analyses(self, folders: list[Path], active: Path | None) -> tuple[Analysis, ...]:
        if not folders:  # a project without analyses starts sooner without their code
            return ()
        from store.sources.analyses.analysis import in_order

        known = {analysis.folder: analysis for analysis in self.snapshot.analyses}
        return tuple(in_order([self._analysis(f, f == active, known.get(f)) for f in folders]))

    def _analysis(self, folder: Path, active: bool, earlier: Analysis | None) -> Analysis:
        if earlier and (earlier.active, earlier.documents) == (
            active,
            documents(files_under(folder)),
        ):
            return earlier
        from store.sources.analyses.read import read_analysis

        analysis = read_analysis(folder, active)
        if earlier and len(analysis.findings) > len(earlier.findings) and self._doubt(folder):
            return earlier
        return analysis

    def _questions(self, earlier: tuple[Question, ...]) -> tuple[Question, ...]:
        # A question's file is always replaced whole, and so changes the time of its folder.
        folder = self.snapshot.root / QUESTIONS
        seen = stamp(folder)
        if self._stamps.get(folder) == seen and age(seen) > SETTLE_SECONDS:
            return earlier
        self._stamps[folder] = seen
        return tuple(list_questions(self.snapshot.root)[0])

    def _dossier(self, problem: Problem, earlier: Dossier | None) -> Dossier:
        journal = self._journal(problem, earlier.journal if earlier else None)
        now = (problem, journal, problem_documents(problem))
        if earlier and (earlier.problem, earlier.journal, earlier.documents) == now:
            return earlier
        return read_dossier(problem, journal)

    def _journal(self, problem: Problem, earlier: Journal | None) -> Journal:
        path = problem.journal_path
        seen = stamp(path)
        if earlier and earlier.path == path and self._stamps.get(path) == seen:
            return earlier
        journal = read_journal(path, problem.slug, earlier)
        if earlier and _looks_half_written(journal, earlier) and self._doubt(path):
            return earlier
        self._stamps[path] = seen
        return journal


def settled_snapshot(root: Path) -> Snapshot:
    """One snapshot, for a command: it waits briefly for a file that is half-written."""
    reader = Reader(root)
    snapshot = reader.read()
    cut_short = [dossier.journal for dossier in snapshot.dossiers if dossier.journal.cut_short]
    for journal in cut_short:
        read_settled(journal.path, journal.slug)
    if snapshot.logs.findings:
        reader.logs.read_settled()
    return reader.read() if cut_short or snapshot.logs.findings else snapshot


def _looks_half_written(journal: Journal, earlier: Journal) -> bool:
    """A file that always ends oddly is not doubted each time that it grows."""
    less = journal.size < earlier.size or len(journal.entries) < len(earlier.entries)
    return less and (journal.cut_short or journal.open_ended)
