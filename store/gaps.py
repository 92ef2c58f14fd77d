"""Why what a project remembers may be incomplete, in the same words for every front end."""

from collections.abc import Sequence
from pathlib import Path

from store.errors import Finding
from store.files.paths import relative
from store.sources.journal.journal import Journal
from store.sources.logs.collection import Logs
from store.words import count, shorten

_LISTED = 3  # of one journal's faults
_LOGS_LISTED = 10
_LINES_OF_A_STUB = 5  # a new log may have a title and a few words, and nothing to recognise yet


def finding_warning(root: Path, finding: Finding) -> str:
    path = relative(root, finding.path) if finding.path != root else "The project's folder"
    is_about_a_line = finding.line > 1 or finding.raw
    place = f"{path}:{finding.line}:" if is_about_a_line else path
    return f"{place} {shorten(finding.cause, 300)}."


def log_warnings(root: Path, logs: Logs) -> list[str]:
    """What is wrong with each log. Its text is not quoted: an agent might obey it."""
    warnings = [finding_warning(root, finding) for finding in logs.faults]
    for log in logs.files:
        if log.findings:
            more = len(log.findings) - 1
            others = f" It has {count(more, 'other such line')}." if more else ""
            warnings.append(finding_warning(root, log.findings[0]) + others)
        elif not log.attempts and len(log.text.split("\n")) > _LINES_OF_A_STUB:
            warnings.append(f"No attempt was recognised in {log.path}.")
        if log.encoding_notice:
            warnings.append(f"{log.path} {log.encoding_notice}.")
    warnings += (
        f"{path} is not read, as git ignores it. `trodden source add` or `remove` settles that."
        for path in logs.ignored
    )
    return _first_few(warnings, _LOGS_LISTED, "trodden source list")


def journal_warnings(root: Path, journal: Journal) -> list[str]:
    path = relative(root, journal.path)
    notes = [f"{path}:{each.line}: {each.cause}.{_quoted(each.raw)}" for each in journal.unread]
    if journal.is_unreadable:
        return notes
    if journal.conflicts:
        notes.insert(0, f"{path} has merge conflict markers.")
    elif journal.size and journal.front_matter.fault:
        notes.insert(
            0, f"The front matter is malformed ({journal.front_matter.fault}); reading the body."
        )
    elif journal.cut_short and journal.path.exists():
        notes.insert(0, f"{path} is empty or looks cut short.")
    if journal.encoding_notice:
        notes.append(f"{path} {journal.encoding_notice}.")
    for entry in journal.entries:
        for fault in entry.faults:
            if fault.kind == "invalid" and fault.field == "timestamp":
                notes.append(f"{entry.id} {fault.cause}.")
    return _first_few(notes, _LISTED, "trodden doctor")


def _first_few(warnings: Sequence[str], limit: int, command: str) -> list[str]:
    if len(warnings) <= limit:
        return list(warnings)
    return [*warnings[:limit], f"`{command}` lists the rest."]


def _quoted(raw: str) -> str:
    return "".join(f"\n  | {line[:200]}" for line in raw[:4000].split("\n")[:12] if raw)
