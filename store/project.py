"""A project's memory, and what can be asked of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from store.check.check import Check, check, valid_proposal
from store.discovery import find_root
from store.errors import TroddenError
from store.gaps import memory_warnings
from store.history.record import remember
from store.layout import ANALYSES, MATH, analysis_folders
from store.memory import Memory
from store.model import STATUSES, Attempt
from store.sources.journal.problems import Problem, find_problem, list_problems
from store.sources.journal.read import read_settled
from store.sources.logs.collection import LogReader
from store.sources.logs.settings import is_among

if TYPE_CHECKING:
    from store.handles.analyses import Analyses, AnalysisHandle


class Project:
    """The journals, analyses and logs in one folder. Every call sees the files as they are now."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.warnings: tuple[str, ...] = ()  # about the files, from the latest call

    @classmethod
    def find(cls, start: str | Path = ".") -> Project:
        """The project that the folder `start` belongs to, or else its repository."""
        return cls(find_root(start=Path(start), or_repository=True))

    @property
    def analyses(self) -> Analyses:
        from store.handles.analyses import Analyses

        return Analyses(self.root)

    def analysis(self, name: str = "") -> AnalysisHandle:
        """The analysis whose folder's name starts with `name`, or else the active one."""
        from store.handles.analyses import AnalysisHandle

        return AnalysisHandle(self.root, name)

    def memory(self) -> Memory:
        problems = list_problems(self.root)[0]
        journals = tuple(read_settled(each.journal_path, each.slug) for each in problems)
        logs = LogReader(self.root).read_settled()
        if not analysis_folders(self.root):  # which spares loading the trackers
            return Memory(self.root, journals, (), logs)
        from store.sources.analyses.read import read_analyses

        return Memory(self.root, journals, tuple(read_analyses(self.root)), logs)

    def attempts(self, status: str | None = None, source: str | None = None) -> list[Attempt]:
        """What was tried, source by source.

        `status` is dead, kept, open, overturned or unclear. `source` is a file or folder, from
        the project's root.
        """
        if status is not None and status not in STATUSES:
            raise TroddenError(f"'{status}' is not a status. Use one of {', '.join(STATUSES)}.")
        memory = self.memory()
        self.warnings = memory_warnings(memory)
        found = _in_source(memory, source) if source else memory.attempts
        return [attempt for attempt in found if status in (None, attempt.status)]

    def check(
        self, about: str = "", strategy: str = "", tags: Sequence[str] = (), problem: str = ""
    ) -> Check:
        """Compare an idea with the dead ends.

        `about` is the idea in a sentence. Without it, only `strategy` and `tags` are compared,
        with a journal's proofs. `problem` is a slug, for a problem other than the current one.
        """
        proposal = valid_proposal(strategy, tags, about)
        memory = self.memory()
        journal = memory.journal(self._problem_to_check(problem, memory, bool(proposal.about)))
        if journal:
            remember(self.root, journal)
            if journal.unread and not journal.size and not memory.logs.files:
                raise TroddenError(f"{journal.path} {journal.unread[0].cause}.")
        result = check(memory, journal.slug if journal else "", proposal)
        self.warnings = result.warnings
        return result

    def _problem_to_check(self, slug: str, memory: Memory, described: bool) -> str:
        """A description can be checked with no problem. So can tags, against the analyses."""
        if not slug and not memory.journals and not described and memory.logs.files:
            raise TroddenError("Logs are compared with a description of the idea: give --about.")
        try:
            return find_problem(self.root, slug).slug
        except TroddenError:
            if slug or (memory.journals and not described and not memory.analyses):
                raise
            return ""

    def failed(
        self,
        title: str,
        because: str,
        lesson: str = "",
        retry_if: str = "",
        metrics: Mapping[str, object] | None = None,
        tags: Sequence[str] = (),
        strategy: str = "",
        problem: str = "",
        agent: str = "",
    ) -> Attempt:
        """Record that the idea `title` failed, and why.

        It goes to the journal of `problem` or of the current problem: as a proof if it has a
        `strategy`, and else as a computation. With no problem it goes to TRODDEN.md.
        """
        from store.sources.logs.own_log import Failure
        from store.workflows import recording

        figures = {name: str(value) for name, value in (metrics or {}).items()}
        given = Failure(title, because, lesson, retry_if, figures, tuple(tags), agent)
        failure = recording.valid_failure(given)
        chosen = self._problem_to_write(problem)
        if chosen:
            done = recording.record_in_journal(self.root, chosen, failure, strategy)
        else:
            as_tags = (*failure.tags, strategy) if strategy else failure.tags
            done = recording.record_in_own_log(self.root, replace(failure, tags=as_tags))
        self.warnings = done.warnings
        return done.value

    def _problem_to_write(self, slug: str) -> Problem | None:
        """A config that cannot be read is an error: the failure may belong in a journal."""
        problems, faults = list_problems(self.root)
        if slug or faults or any(problem.current for problem in problems):
            return find_problem(self.root, slug, to_write=True)
        return None


def _in_source(memory: Memory, source: str) -> list[Attempt]:
    """A log's own attempts are all there, even those that another log also records."""
    in_logs = [attempt for log in memory.logs.files for attempt in log.attempts]
    others = [attempt for attempt in memory.attempts if attempt.ref.source != "log"]
    found = [each for each in (*in_logs, *others) if is_among(each.path, (source,))]
    if not found and not memory.logs.get(source) and not source.startswith((MATH, ANALYSES)):
        raise TroddenError(f"{source} is not a source. `trodden source list` lists them.")
    return found
