"""`analysis`: its words and options are those of the scripts that analysts use."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from store.check.lessons import bearing_on
from store.discovery import find_root
from store.files.documents import read_document
from store.layout import analysis_folders
from store.result import Result
from store.sources.analyses import lifecycle, records, transitions
from store.sources.analyses.analysis import Analysis, analysis_json, status_lines
from store.sources.analyses.checklists import gate
from store.sources.analyses.folders import active_folder, find_folder, read_pointers, within
from store.sources.analyses.gates import SIGNS, failures, gate_json, item_text
from store.sources.analyses.lessons import archived_lessons, lesson_json
from store.sources.analyses.phases import TIERS, phase_title
from store.sources.analyses.read import read_analyses, read_analysis
from store.sources.analyses.recovery import next_action, recovery_text, rereads
from store.words import printable, shorten
from store.workflows import advancing
from trodden.cli.common import (
    accept_yes,
    among,
    completer,
    json_option,
    print_warnings,
    project_root,
    read_input,
    report,
    warn,
)
from trodden.cli.progress import echo


@click.group("analysis")
@click.option("--base-dir", type=click.Path(), metavar="DIR", help="The project's folder.")
def analysis_command(base_dir: str | None) -> None:
    """Run an analysis: its phases, observations and decisions."""


def _root() -> Path:
    group = click.get_current_context().parent
    base = group.params["base_dir"] if group else None
    return find_root(base) if base else project_root()


def _active() -> Analysis:
    root = _root()
    analysis = read_analysis(active_folder(root), True)
    findings = (*read_pointers(root)[1], *analysis.findings)
    warn(finding.sentence for finding in findings)
    return analysis


def _writes(name: str) -> Callable[[Callable[..., Any]], click.Command]:
    return lambda function: analysis_command.command(name)(json_option(accept_yes(function)))


@_writes("new")
@click.argument("description", nargs=-1, required=True)
@click.option("--force", is_flag=True, help="Close the active analysis first.")
def new(description: tuple[str, ...], force: bool, as_json: bool) -> None:
    """Start an analysis, and point to earlier findings that bear on it."""
    root = _root()
    analysis = print_warnings(lifecycle.new_analysis(root, " ".join(description), force))
    others = [each for each in read_analyses(root) if not each.active]
    earlier = bearing_on(analysis.description, others, archived_lessons(root))
    lines = [f"SESSION_DIR={analysis.folder}", f"Started {analysis.name}, in phase 0."]
    if earlier:
        lines.append("From analyses/FINDINGS.md and analyses/DECISIONS.md, these may bear on it:")
        lines += [f"- {lesson.line}" for lesson in earlier]
    lines.append(
        "Next: fill in analysis_plan.md, and run `trodden analysis tier NAME --reason TEXT`."
    )
    data = analysis_json(analysis) | {"earlier": list(map(lesson_json, earlier))}
    report(as_json, data, "\n".join(lines))


@_writes("resume")
@click.argument(
    "reference",
    metavar="[REF]",
    default="",
    shell_complete=completer(lambda c: [f.name for f in analysis_folders(project_root(c))]),
)
def resume(reference: str, as_json: bool) -> None:
    """Print what an agent needs after losing its context. With REF, make that analysis active."""
    root = _root()
    folder = find_folder(root, reference) if reference else active_folder(root)
    analysis = print_warnings(lifecycle.activate(root, folder))
    warn(finding.sentence for finding in analysis.findings)
    text = recovery_text(analysis)
    data = analysis_json(analysis) | {"briefing": text, "rereads": rereads(analysis)}
    report(as_json, data, f"SESSION_DIR={folder}\n{text}")


@analysis_command.command("status")
@json_option
def status(as_json: bool) -> None:
    """Say where the active analysis stands."""
    analysis = _active()
    lines = [*status_lines(analysis), f"Next: {next_action(analysis)}"]
    report(as_json, analysis_json(analysis), "\n".join(lines))


@_writes("close")
def close(as_json: bool) -> None:
    """End the active analysis, and merge it into FINDINGS.md and DECISIONS.md."""
    analysis = print_warnings(lifecycle.close_analysis(_root()))
    report(as_json, analysis_json(analysis), f"Closed {analysis.name}, and merged what it found.")


@analysis_command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the analyses, the active one first."""
    root = _root()
    analyses = read_analyses(root)
    warn(f.sentence for f in read_pointers(root)[1])
    warn(f"{a.name}/{f.sentence}" for a in analyses for f in a.findings)
    width = max((len(a.state.tier or "pending") for a in analyses), default=0)
    lines = [
        f"{a.name}  {a.status:<6}  {a.state.tier or 'pending':<{width}}  "
        f"phase {a.state.phase or '?':<3}  {shorten(a.description, 80)}"
        for a in analyses
    ]
    report(as_json, list(map(analysis_json, analyses)), "\n".join(lines) or "There is no analysis.")


@analysis_command.command("read")
@click.argument("file")
@json_option
def read(file: str, as_json: bool) -> None:
    """Print a file of the active analysis."""
    path = within(active_folder(_root()), file)
    text = read_document(path)
    if as_json:
        report(True, {"path": str(path), "content": text}, "")
    else:
        echo(printable(text), nl=False)


@_writes("write")
@click.argument("file")
def write(file: str, as_json: bool) -> None:
    """Replace a file of the active analysis with standard input."""
    root = _root()
    folder = active_folder(root)
    within(folder, file)
    path = print_warnings(records.write_file(root, folder, file, read_input("-")))
    report(as_json, {"path": str(path)}, f"Wrote {path}")


@analysis_command.command("path")
@click.argument("file", default="")
@json_option
def path_(file: str, as_json: bool) -> None:
    """Print the absolute path of the active analysis, or of a file in it."""
    path = within(active_folder(_root()), file)
    report(as_json, {"path": str(path)}, str(path))


@_writes("observe")
@click.argument("title")
@click.option("--finding", required=True, help="What was seen.")
def observe(title: str, finding: str, as_json: bool) -> None:
    """Write a numbered observation, and its row in the index."""
    root = _root()
    made = print_warnings(records.observe(root, active_folder(root), title, finding))
    report(as_json, vars(made), f"Wrote {made.file}")


@_writes("decide")
@click.argument("title")
@click.option("--reason", required=True, help="Why, and at what cost.")
def decide(title: str, reason: str, as_json: bool) -> None:
    """Append a decision to the log."""
    root = _root()
    made = print_warnings(records.decide(root, active_folder(root), title, reason))
    data = {"id": made.id, "title": made.title, "reason": made.reason}
    report(as_json, data, f"Logged {made.heading}")


def _move(as_json: bool, step: Callable[..., Result[Analysis]], *arguments: object) -> None:
    root = _root()
    analysis = print_warnings(step(root, active_folder(root), *arguments))
    state = analysis.state
    now = "Every phase is complete" if state.finished else f"Now in {phase_title(state.phase)}"
    report(as_json, analysis_json(analysis), f"{state.get('last transition')}\n{now}.")


@_writes("tier")
@click.argument("name", shell_complete=among(TIERS))
@click.option("--reason", required=True, help="The trade-off: X at the cost of Y.")
def tier(name: str, reason: str, as_json: bool) -> None:
    """Set or change the tier: RAPID, LITE, STANDARD, COMPREHENSIVE or PSYCH."""
    _move(as_json, transitions.set_tier, name, reason)


@_writes("advance")
@click.option("--force", is_flag=True, help="Go on although the gate is not met, and log that.")
def advance(force: bool, as_json: bool) -> None:
    """Move to the tier's next phase, if the gate is met."""
    _move(as_json, advancing.advance, force)


@_writes("reopen")
@click.argument("phase")
@click.argument("reason", nargs=-1, required=True)
def reopen(phase: str, reason: tuple[str, ...], as_json: bool) -> None:
    """Go back to a phase. Its output is kept as a numbered pass."""
    _move(as_json, transitions.reopen, phase, " ".join(reason))


@_writes("skip")
@click.argument("phase")
@click.argument("reason", nargs=-1, required=True)
def skip(phase: str, reason: tuple[str, ...], as_json: bool) -> None:
    """Log that a phase is left out."""
    _move(as_json, transitions.skip, phase, " ".join(reason))


@analysis_command.command("gate")
@json_option
def gate_(as_json: bool) -> int:
    """Check the current phase's exit checklist. The exit status is 1 if an item fails."""
    analysis = _active()
    items = gate(analysis)
    words = {"pass": "met", "fail": "FAILS", "judge": "judge"}
    lines = [f"{SIGNS[i.status]} {words[i.status]:<5}  {item_text(i)}" for i in items]
    if any(item.status == "judge" for item in items):
        lines.append("The items marked ? need your judgment, and do not hold the gate.")
    unmet = len(failures(items))
    verdict = "not met" if unmet else "met"
    lines.append(f"The gate of phase {analysis.state.phase or '?'} is {verdict}.")
    report(as_json, gate_json(analysis, items), "\n".join(lines))
    return 1 if unmet else 0
