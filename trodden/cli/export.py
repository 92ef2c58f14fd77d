"""`export`."""

import os
import sys
from pathlib import Path

import click

from store.sources.journal.dossier import read_dossier
from store.sources.journal.problems import find_problem
from store.views.export.formats import FORMATS, destination, export, format_of, write_export
from trodden.cli.common import (
    confirm,
    json_option,
    open_journal,
    print_json,
    print_warnings,
    problem_option,
    project_root,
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
    path = None if output in (None, "-") else Path(os.path.expanduser(output or ""))
    format = format or (format_of(path) if path else "md")
    if format is None:
        raise click.UsageError(f"The name {output} does not say which format. Give --format.")
    root, journal = project_root(), open_journal(slug)
    dossier = read_dossier(find_problem(root, slug), journal)
    facts = {"problem": dossier.slug, "format": format, "entries": len(journal.entries)}
    if path is None:
        text = export(dossier, format)
        if as_json:
            print_json(facts | {"path": None, "text": text})
        else:
            echo(text, nl=False)
        return
    if destination(root, dossier, path).exists() and sys.stdin and sys.stdin.isatty():
        confirm(f"Replace {path}?", yes)
    written = print_warnings(write_export(root, dossier, format, path))
    report(as_json, facts | {"path": os.path.abspath(written), "text": None}, f"Wrote {written}")
