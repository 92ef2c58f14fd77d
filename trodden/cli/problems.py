"""`problem new`, `list`, `switch` and `archive`."""

from pathlib import Path

import click

from store.files import times
from store.files.paths import relative
from store.sources.journal.dossier import Dossier, problem_json, read_dossier
from store.sources.journal.lifecycle import new_problem, switch_problem
from store.sources.journal.problems import NO_PROJECT, Problem, find_problem, list_problems
from store.sources.journal.read import read_settled
from store.words import count
from store.workflows.archiving import archive_problem
from trodden.cli.common import (
    accept_yes,
    complete_slug,
    confirm,
    json_option,
    print_warnings,
    project_root,
    report,
    warn,
    yes_option,
)


@click.group("problem")
def problem_command() -> None:
    """Create, list, switch and archive problems."""


def _dossier(problem: Problem) -> Dossier:
    return read_dossier(problem, read_settled(problem.journal_path, problem.slug))


def _report(root: Path, problem: Problem, as_json: bool, text: str) -> None:
    report(as_json, as_json and problem_json(root, _dossier(problem)), text)


@problem_command.command("new")
@click.argument("title")
@click.option("--slug", default="", help="Its folder's name. Default: made from the title.")
@click.option("--domain", default="", help="Its field, such as analysis.")
@click.option("--statement", default="", help="The problem, in Markdown and LaTeX.")
@json_option
@accept_yes
def new(as_json: bool, **fields: str) -> None:
    """Create a problem, and make it current. This starts a project if there is none."""
    root = project_root()
    problem = print_warnings(new_problem(root, **fields))
    _report(root, problem, as_json, f"Created {problem.slug}, now current, in {problem.folder}")


@problem_command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the problems, archived ones too. A star marks the current one."""
    root = project_root()
    problems, findings = list_problems(root)
    warn(f"{relative(root, finding.path)}: {finding.cause}." for finding in findings)
    dossiers = [_dossier(problem) for problem in problems]
    width = max((len(problem.slug) for problem in problems), default=0)
    lines = [
        f"{'*' if d.problem.current else ' '} {d.slug:<{width}}  "
        f"{count(len(d.journal.entries), 'entry', 'entries'):>12}  "
        f"{'archived' if d.problem.archived else times.when(d.last_activity):<9} {d.problem.title}"
        for d in dossiers
    ]
    report(as_json, [problem_json(root, d) for d in dossiers], "\n".join(lines) or NO_PROJECT)


@problem_command.command("switch")
@click.argument("slug", shell_complete=complete_slug)
@json_option
@accept_yes
def switch(slug: str, as_json: bool) -> None:
    """Make a problem current. Agents write to the current problem."""
    root = project_root()
    problem = print_warnings(switch_problem(root, slug))
    _report(root, problem, as_json, f"{problem.slug} is now the current problem.")


@problem_command.command("archive")
@click.argument("slug", shell_complete=complete_slug)
@json_option
@yes_option
def archive(slug: str, as_json: bool, yes: bool) -> None:
    """Move a problem to the archive, where it stays readable."""
    root = project_root()
    slug = find_problem(root, slug).slug
    confirm(f"Move {slug} to .math/archive/?", yes)
    problem = print_warnings(archive_problem(root, slug))
    current = next((p.slug for p in list_problems(root)[0] if p.current), None)
    now = f"The current problem is {current}." if current else "No problem is current."
    _report(root, problem, as_json, f"Archived {slug}. {now}")
