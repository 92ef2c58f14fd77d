"""What is wrong in a project's files, with the place of each fault."""

from collections.abc import Iterator
from pathlib import Path

from store.analyses.analysis import read_analyses
from store.analyses.folders import read_pointers
from store.deadends.questions import list_questions
from store.errors import Finding
from store.files.documents import read_document
from store.files.safe import Done
from store.files.text import Unreadable, line_at, read_text
from store.journal.dossier import problem_documents
from store.journal.journal import Journal
from store.journal.problems import list_problems
from store.journal.read import read_settled
from store.journal.repair import drift
from store.journal.write import repair_journal


def examine(root: Path) -> list[Finding]:
    problems, findings = list_problems(root)
    for problem in problems:
        journal = read_settled(problem.journal_path, problem.slug)
        findings += sorted(journal_findings(journal), key=lambda finding: finding.line)
        for document in problem_documents(problem):
            try:
                read_document(document.path)
            except Unreadable as error:
                findings.append(Finding(document.path, 1, f"cannot be read: {error.cause}"))
    findings += read_pointers(root)[1]
    findings += [finding for analysis in read_analyses(root) for finding in analysis.findings]
    return findings + list_questions(root)[1]


def journal_findings(journal: Journal) -> Iterator[Finding]:
    path = journal.path
    yield from journal.unread
    if journal.size and journal.index.fault:
        cause = f"the front matter is malformed ({journal.index.fault})"
        yield Finding(path, 1, cause, fixable=True)
    elif drifted := list(drift(journal)):
        head = read_text(path)[: journal.index.body_start]
        yield from (Finding(path, line_at(head, at), cause, fixable=True) for at, cause in drifted)
    for attempt in journal.attempts:
        if not attempt.raw:
            yield Finding(path, 1, f"{attempt.id} is in the index, but not in the body")
    for entry in journal.entries:
        if entry.copy and entry.number:
            first = journal.places[entry.id].line
            yield Finding(path, journal.line(entry), f"{entry.id} is also the ID at line {first}")
        for fault in entry.faults:
            yield Finding(path, journal.line(entry), f"{entry.id} {fault}")


def fix(root: Path, findings: list[Finding]) -> Done[list[Path]]:
    """Repair what can be repaired without guessing, and say which files changed."""
    paths = {finding.path for finding in findings if finding.fixable}
    problems = [p for p in list_problems(root)[0] if p.journal_path in paths]
    warnings = [warning for p in problems for warning in repair_journal(root, p).warnings]
    return Done([problem.journal_path for problem in problems], tuple(warnings))
