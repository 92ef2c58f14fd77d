"""Finding and mending what is wrong in a project's files."""

from collections.abc import Sequence

from store.discovery import require_project
from store.errors import Finding
from store.index.index import Index
from store.result import Result
from store.sources.journal.entry import Entry
from store.sources.journal.journal import Journal, Lost
from store.sources.journal.problems import Problem, find_problem
from store.workflows import doctor, restoring
from store.workflows.reading import Reader


class Doctor:
    """`Project.doctor`. A `problem` is a slug, to look at only that problem's files."""

    def __init__(self, index: Index) -> None:
        self.root, self._index = index.root, index

    def examine(self, problem: str = "") -> list[Finding]:
        require_project(self.root)
        folder = find_problem(self.root, problem).folder if problem else None
        findings = doctor.examine(Reader(self._index).read())
        return [each for each in findings if folder is None or each.path.is_relative_to(folder)]

    def examine_journals(self, problems: Sequence[Problem]) -> list[Finding]:
        """The quick part of `examine`, for journals that have just been edited."""
        journals, paths = self._journals(), {problem.journal_path for problem in problems}
        findings = doctor.missing_findings(self.root, journals)
        for journal in journals:
            if journal.path in paths:
                findings += doctor.journal_findings(journal)
        return [finding for finding in findings if finding.path in paths]

    def repairs(self, findings: list[Finding]) -> list[doctor.Repair]:
        """The changes that would mend `findings` without guessing. Each is made by its `make`."""
        return doctor.repairs(Reader(self._index).read(), findings)

    def lost(self, reference: str = "", problem: str = "") -> list[Lost]:
        """The entries that have gone missing: those with the ID `reference`, or else all."""
        require_project(self.root)
        return restoring.find_lost(self.root, self._journals(), reference, problem)

    def restore(self, lost: Sequence[Lost]) -> Result[list[tuple[str, Entry]]]:
        """Put entries back. Gives each with its problem's slug; its ID may be a new one."""
        return restoring.restore(self.root, lost)

    def accept_loss(self, lost: Sequence[Lost]) -> Result[None]:
        """Stop reporting entries as missing."""
        return restoring.accept_loss(self.root, lost)

    def _journals(self) -> list[Journal]:
        return self._index.ask(lambda index: list(map(index.value, index.parts.journals)))
