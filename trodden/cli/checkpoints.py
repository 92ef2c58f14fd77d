"""`checkpoint` and `resume`."""

import shutil
import signal
import subprocess
from dataclasses import replace

import click

from store.errors import TroddenError
from store.files import times
from store.files.documents import read_document
from store.sources.checkpoints import write
from store.sources.checkpoints.checkpoint import STATUSES, Checkpoint, checkpoint_json
from store.sources.checkpoints.folder import list_checkpoints
from store.sources.journal.problems import find_problem
from store.views.checkpoint_history import difference_lines, differences, lineage
from store.views.references import locate
from store.views.snapshot import settled_snapshot
from store.workflows import checkpointing, resuming
from trodden.cli.app import has_terminal, run_app
from trodden.cli.common import (
    accept_yes,
    complete_slug,
    completer,
    confirm,
    json_option,
    print_warnings,
    problem_option,
    project_root,
    read_json_input,
    report,
    say,
    warn,
    yes_option,
)
from trodden.cli.progress import terminal

_complete = completer(
    lambda c: [each.key for each in list_checkpoints(project_root(c)).newest_first]
)
ref_argument = click.argument("reference", metavar="REF", shell_complete=_complete)


def _find(reference: str) -> Checkpoint:
    return list_checkpoints(project_root()).find(reference)


@click.group("checkpoint")
def checkpoint_command() -> None:
    """Save, list, branch and compare checkpoints."""


@checkpoint_command.command("new")
@click.argument("description", default="")
@click.option("--request", help="The original request, verbatim.")
@click.option("--done", multiple=True, help="Something completed. This may be repeated.")
@click.option("--pending", multiple=True, help="Something still to do. This may be repeated.")
@click.option(
    "--decision", multiple=True, help="A decision, with its reason. This may be repeated."
)
@click.option("--blocker", multiple=True, help="Something in the way. This may be repeated.")
@click.option("--requirement", multiple=True, help="A key requirement. This may be repeated.")
@click.option("--artifact", multiple=True, help="'FILE: what it is'. This may be repeated.")
@click.option("--next", help="What to do first on resuming.")
@click.option("--phase", help="Such as planning, implementation or review.")
@click.option(
    "--status", type=click.Choice(STATUSES, case_sensitive=False), help="Default: paused."
)
@click.option("--trigger", help="Why now, such as waiting or subtask. Default: request.")
@click.option("--from-json", metavar="FILE|-", help="Read the protocol's state schema.")
@problem_option
@json_option
@accept_yes
def new(from_json: str | None, slug: str | None, as_json: bool, **options: object) -> None:
    """Save a checkpoint. What is not given is filled in from the current problem and analysis."""
    root = project_root()
    given = write.given_checkpoint(read_json_input(from_json)) if from_json else None
    given = write.given_checkpoint(options, given)
    given = replace(given, problem=find_problem(root, slug).slug if slug else "")
    made = print_warnings(checkpointing.new_checkpoint(root, given))
    report(as_json, checkpoint_json(made), checkpointing.pause_message(made))


@checkpoint_command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the checkpoints, newest first, with each branch under its parent."""
    found = list_checkpoints(project_root()).newest_first
    warn(f"{each.key} cannot be understood: {each.fault}." for each in found if each.fault)
    lines = []
    for each, depth in lineage(found):
        branch = "  " * min(depth - 1, 8) + "└ " if depth else ""
        lines.append(
            f"{times.local(each.time)}  {each.status:<9}  {branch}{each.title}  ({each.key})"
        )
    report(
        as_json, list(map(checkpoint_json, found)), "\n".join(lines) or "There is no checkpoint."
    )


@checkpoint_command.command("show")
@ref_argument
@json_option
def show(reference: str, as_json: bool) -> None:
    """Print a checkpoint's document, or with --json its state."""
    found = _find(reference)
    warn([f"{found.key} cannot be understood: {found.fault}."] if found.fault else [])
    report(as_json, checkpoint_json(found), "" if as_json else read_document(found.path).rstrip())


@checkpoint_command.command("branch")
@ref_argument
@click.argument("description")
@json_option
@accept_yes
def branch(reference: str, description: str, as_json: bool) -> None:
    """Start a new checkpoint from an earlier one. No file is rolled back."""
    made = print_warnings(checkpointing.branch(project_root(), _find(reference), description))
    report(as_json, checkpoint_json(made), f"Branched as {made.key}")


@checkpoint_command.command("diff")
@ref_argument
@click.argument("other", metavar="REF", shell_complete=_complete)
@json_option
def diff(reference: str, other: str, as_json: bool) -> None:
    """Compare two checkpoints."""
    one, two = _find(reference), _find(other)
    data = {"from": one.id, "to": two.id, "changes": differences(one, two)}
    report(as_json, data, "\n".join([f"From {one.key} to {two.key}", *difference_lines(one, two)]))


@checkpoint_command.command("complete")
@ref_argument
@json_option
@accept_yes
def complete(reference: str, as_json: bool) -> None:
    """Mark a checkpoint completed, so that briefings no longer start from it."""
    done = print_warnings(write.set_status(project_root(), _find(reference), "completed"))
    report(as_json, checkpoint_json(done), f"Completed {done.key}")


@click.command("resume")
@click.argument(
    "reference",
    metavar="[REF]",
    default="",
    shell_complete=lambda *a: _complete(*a) + complete_slug(*a),
)
@click.option("--print", "only_print", is_flag=True, help="Print the briefing, and change nothing.")
@click.option(
    "--with", "client", type=click.Choice(resuming.CLIENTS), help="Start this agent on it."
)
@json_option
@yes_option
def resume_command(
    reference: str, only_print: bool, client: str | None, as_json: bool, yes: bool
) -> int:
    """Go back to a problem, analysis or checkpoint. With no REF, this opens the picker."""
    root = project_root()
    if has_terminal() and not (reference or only_print or client or as_json or yes):
        return run_app(root, picker=True)
    program = client and shutil.which(client)
    if client and not program and not only_print:
        raise TroddenError(
            f"`{client}` is not on PATH. `trodden resume --print` gives the briefing."
        )
    snapshot = settled_snapshot(root)
    found = resuming.briefing(snapshot, locate(root, reference) if reference else None)
    if not as_json:
        say(found.text)
    if not only_print:
        confirm(found.question, yes)
        print_warnings(resuming.resume(snapshot, found))
    if as_json or not only_print:
        report(as_json, resuming.briefing_json(found), f"\n{found.message}")
    if program and not only_print:
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is the agent's to handle
        with terminal():
            ended = subprocess.run([program, found.text], cwd=root, check=False)
        return 1 if ended.returncode else 0
    return 0
