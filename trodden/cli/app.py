"""`open` and `demo`: the only commands that import Textual, and only once they run."""

import os
import sys
from pathlib import Path

import click

from store.errors import TroddenError
from store.model import Target
from trodden.cli.common import (
    among,
    complete_reference,
    open_project,
    problem_option,
    report,
    writes,
)
from trodden.cli.progress import terminal
from tui import TABS


def _complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return among(TABS)(context, parameter, typed) + complete_reference(context, parameter, typed)


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def run_app(
    root: Path, tab: str = "", target: Target | None = None, slug: str = "", picker: bool = False
) -> int:
    # Textual reads this on import. At its usual 60, a key waits up to 17 ms for the next frame.
    os.environ.setdefault("TEXTUAL_FPS", "200")
    with terminal():
        from tui import app

        return app.run_app(root, tab, target, slug, picker)


@click.command("open")
@click.argument("where", metavar="[TAB|REF]", default="", shell_complete=_complete)
@problem_option
def open_command(where: str, slug: str | None) -> int:
    """Open the app on a tab, or on one item.

    TAB is home, problems, journal, strategies, analyses, checkpoints or attempts.
    REF is as for `trodden show`.
    """
    project = open_project(or_repository=True)
    slug = project.problem(slug).describe().slug if slug else ""
    tab = where.lower() if where.lower() in TABS else ""
    target = project.locate(where, slug) if where and not tab else None
    if not has_terminal():
        raise TroddenError(
            "The app needs a terminal. `trodden --help` lists what works without one."
        )
    return run_app(project.root, tab, target, slug)


@click.command("demo")
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@writes
def demo_command(folder: Path | None, as_json: bool) -> int:
    """Copy the demo project and open it.

    The copy goes to DIR, or to a temporary folder. With --json, or without a terminal, it is
    only copied.
    """
    from trodden.demo import copy_demo

    root = copy_demo(folder)
    status = run_app(root) if has_terminal() and not as_json else 0
    report(as_json, {"path": str(root)}, f"The demo is in {root}\nOpen it: trodden -C {root}")
    return status
