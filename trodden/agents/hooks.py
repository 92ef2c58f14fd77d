"""What Trodden tells an agent through its hooks. Output is phrased as facts, not orders."""

import re
from collections.abc import Callable
from pathlib import Path

from store.check.judgment import STRONG
from store.check.nudge import quoted_account
from store.files.json_files import Json, to_json
from store.files.paths import relative
from store.history.record import remember
from store.layout import is_project
from store.project import Project
from store.sources.journal.problems import list_problems
from store.sources.journal.read import read_settled
from store.words import searchable, shorten

_FINDINGS_SHOWN = 6
_TELLING_WORDS = 3  # a prompt such as "fix the bound" is no plan, however well its words match


def session_start(root: Path, event: Json) -> str:
    from store.views.snapshot import settled_snapshot
    from store.workflows.resuming import briefing

    snapshot = settled_snapshot(root)
    for dossier in snapshot.dossiers:  # before the agent can write over anything
        remember(root, dossier.journal)
    return briefing(snapshot).text


def compact(root: Path, event: Json) -> str:
    """Before compaction, save what the files say; after it, the agent's own summary too."""
    from store.sources.checkpoints.write import given_checkpoint
    from store.workflows.checkpointing import automatic_checkpoint

    if not is_project(root):
        return ""
    summary = event.get("compact_summary")
    after = summary or event.get("hook_event_name") == "PostCompact"
    title = "After context compaction" if after else "Before context compaction"
    automatic_checkpoint(
        root, given_checkpoint({"title": title, "trigger": "context", "summary": summary})
    )
    return ""


def prompt(root: Path, event: Json) -> str:
    request = str(event.get("prompt") or "")
    result = Project(root).check(about=request)
    if result.nudge is None:
        return ""
    best = result.nudge.match
    attempt = best.attempt
    names_it = " " in attempt.title and searchable(attempt.title) in searchable(request)
    if best.strength < STRONG or (len(best.words) < _TELLING_WORDS and not names_it):
        return ""
    if not attempt.problem:
        opening = f"This project has a dead end that resembles this request: {attempt.ref}."
        return "\n".join([opening, *quoted_account(attempt)])
    facts = ", ".join(filter(None, (attempt.strategy, attempt.outcome.lower())))
    retries = result.nudge.retries[-3:]
    return (
        "The research journal has a dead end that resembles this request. "
        f"{attempt.name} {shorten(attempt.title, 90)} ({facts}): "
        f"{shorten(attempt.lesson or attempt.reason, 240)} "
        f"Its recorded blocker: {shorten(attempt.reason, 400)}"
        + "".join(f" It was retried as {retry.id} ({retry.outcome.lower()})." for retry in retries)
    )


def post_edit(root: Path, event: Json) -> str:
    # A path in Claude Code's `file_path`, in Codex's patch, or in a shell command.
    given = event.get("tool_input")
    if isinstance(given, dict) and "file_path" in given:
        given = given["file_path"]
    touched = re.sub(r"\\+", "/", to_json(given)).lower()
    if "journal.md" not in touched:
        return ""
    problems = list_problems(root)[0]
    named = [p for p in problems if f"{p.folder.name}/journal.md".lower() in touched]
    if not named and re.search(r"(?<![\w/-])journal\.md", touched):
        named = [problem for problem in problems if problem.current]
    if not named:
        return ""
    from store.workflows.doctor import journal_findings, missing_findings

    journals = [read_settled(p.journal_path, p.slug) for p in problems]
    edited = {problem.journal_path for problem in named}
    findings = [
        *missing_findings(root, journals),
        *(f for j in journals for f in journal_findings(j)),
    ]
    findings = [finding for finding in findings if finding.path in edited]
    if not findings:
        return ""
    lines = [f"{relative(root, f.path)}:{f.line}: {shorten(f.cause, 200)}" for f in findings]
    if len(lines) > _FINDINGS_SHOWN:
        lines[_FINDINGS_SHOWN:] = [f"`trodden doctor` lists {len(lines) - _FINDINGS_SHOWN} more."]
    context = "\n".join(
        [
            "After this edit the research journal has faults:",
            *lines,
            "`trodden add` and the add_entry tool write entries and keep the front matter right; "
            "`trodden doctor --fix --yes` rebuilds the front matter.",
        ]
    )
    output = {"hookEventName": "PostToolUse", "additionalContext": context}
    return to_json({"hookSpecificOutput": output})


HOOKS: dict[str, Callable[[Path, Json], str]] = {
    "session-start": session_start,
    "prompt": prompt,
    "post-edit": post_edit,
    "pre-compact": compact,
    "post-compact": compact,
}
