"""`merge-driver`, and git's part of `setup`."""

from pathlib import Path

import click

from store.git.lines import Three
from trodden.cli.common import confirm, project_root, report, show_diff, warn

_VERSION = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("merge-driver")
@click.argument("base", type=_VERSION)
@click.argument("ours", type=_VERSION)
@click.argument("theirs", type=_VERSION)
@click.argument("path")
@click.option(
    "--marker-size", type=click.IntRange(1, 1000), default=7, help="The length of conflict markers."
)
def merge_driver_command(base: Path, ours: Path, theirs: Path, path: str, marker_size: int) -> None:
    """Merge three versions of a file, for git to call.

    The result replaces OURS. PATH is the file's place in the repository, and says what kind of
    file it is. The exit status is 1 if a conflict is left. `trodden setup git` installs this.
    """
    from store.git.driver import merge_file

    done = merge_file(Path.cwd(), path, Three(base, ours, theirs), marker_size)
    warn(f"{path}: {warning}" for warning in done.warnings)
    click.get_current_context().exit(0 if done.value else 1)


def setup_git(dry_run: bool, remove: bool, as_json: bool, yes: bool) -> None:
    from store.git.setup import ATTRIBUTES, DRIVER_KEY, carry_out, plan

    root = project_root()
    planned = plan(root, add=not remove)
    old, new = (f"{DRIVER_KEY} = {command}\n" if command else "" for command in planned.driver)
    parts = {ATTRIBUTES: planned.attributes, ".git/config": (old, new)}
    names = [name for name, (before, after) in parts.items() if before != after]
    for name in names:
        show_diff(name, *parts[name], err=as_json)
    text = f"Nothing to change: git is {'not' if remove else 'already'} connected."
    if names and dry_run:
        text = "Nothing was changed."
    elif names:
        confirm(f"Change {', '.join(names)}?", yes)
        warn(carry_out(root, planned))
        text = "Disconnected git." if remove else "Connected git."
        if ATTRIBUTES in names and not remove:
            text += f" Commit {ATTRIBUTES}, and run `trodden setup git` once in every other clone."
    report(as_json, {"client": "git", "files": names, "written": bool(names) and not dry_run}, text)
