"""`export`."""

import os
import sys
from pathlib import Path

import click

from store.views.export.formats import FORMATS, format_of
from trodden.cli.common import (
    confirm,
    json_option,
    open_project,
    print_json,
    print_warnings,
    problem_option,
    report,
)
from trodden.cli.progress import echo


@click.command("export")
@click.option(
    "--format",
    "format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="Default: what the name of FILE says, or else md.",
)
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    type=click.Path(allow_dash=True),
    help="Write this file. Default: standard output.",
)
@problem_option
@json_option
@click.option("--yes", is_flag=True, help="Replace FILE without asking.")
def export_command(
    format: str | None, output: str | None, slug: str | None, as_json: bool, yes: bool
) -> None:
    """Write what was tried and why it failed, for an adviser or a paper's appendix."""
    path = None if output is None or output == "-" else Path(os.path.expanduser(output))
    format = format or (format_of(path) if path else "md")
    if format is None:
        raise click.UsageError(f"The name {output} does not say which format. Give --format.")
    problem = open_project().problem(slug)
    dossier = problem.read().value
    facts = {"problem": dossier.slug, "format": format, "entries": len(dossier.journal.entries)}
    if path is None:
        text = print_warnings(problem.report(format))
        if as_json:
            print_json(facts | {"path": None, "text": text})
        else:
            echo(text, nl=False)
        return
    if problem.would_replace(path) and sys.stdin and sys.stdin.isatty():
        confirm(f"Replace {path}?", yes)
    written = print_warnings(problem.export(format, path))
    report(as_json, facts | {"path": os.path.abspath(written), "text": None}, f"Wrote {written}")
