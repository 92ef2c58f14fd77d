"""`setup`."""

import shutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import click

from store.files.paths import relative
from store.workflows.merging import setup as git
from trodden.agents import setup as agents
from trodden.cli.common import (
    confirm,
    json_option,
    project_root,
    report,
    show_diff,
    warn,
    yes_option,
)


class _Plan(NamedTuple):
    changes: Mapping[str, tuple[str, str]]  # each file as it is, and as it will be
    carry_out: Callable[[], Iterable[str]]
    connected: str


def _for_agent(root: Path, client: str, add: bool) -> _Plan:
    steps = agents.plan(root, client, add)
    return _Plan(
        {relative(root, step.path): (step.before, step.after) for step in steps},
        lambda: [warning for step in steps for warning in agents.carry_out(root, step)],
        f"Connected. Restart {client} in {root}.",
    )


def _for_git(root: Path, add: bool) -> _Plan:
    planned = git.plan(root, add)
    old, new = (f"{git.DRIVER_KEY} = {command}\n" if command else "" for command in planned.driver)
    parts = {git.ATTRIBUTES: planned.attributes, ".git/config": (old, new)}
    changes = {name: texts for name, texts in parts.items() if texts[0] != texts[1]}
    others = f" Commit {git.ATTRIBUTES}, and run `trodden setup git` once in every other clone."
    connected = "Connected git."
    if git.ATTRIBUTES in changes:
        connected += others
    return _Plan(changes, lambda: git.carry_out(root, planned), connected)


@click.command("setup")
@click.argument("client", type=click.Choice([*agents.CLIENTS, "git"]))
@click.option("--dry-run", is_flag=True, help="Only show the change.")
@click.option("--remove", is_flag=True, help="Take out what this added.")
@json_option
@yes_option
def setup_command(client: str, dry_run: bool, remove: bool, as_json: bool, yes: bool) -> None:
    """Connect an agent's client, or git, to this project.

    For an agent, this adds the MCP server, the hooks and a short instruction to the project's own
    configuration. For git, it installs a driver that merges journals entry by entry. It shows the
    change first, and keeps everything else.
    """
    root = project_root()
    plan = _for_git(root, not remove) if client == "git" else _for_agent(root, client, not remove)
    names = list(plan.changes)
    for name, texts in plan.changes.items():
        show_diff(name, *texts, err=as_json)
    text = f"Nothing to change: {client} is {'not' if remove else 'already'} connected."
    if names and dry_run:
        text = "Nothing was changed."
    elif names:
        confirm(f"Change {', '.join(names)}?", yes)
        warn(plan.carry_out())
        text = f"Disconnected {client}." if remove else plan.connected
    if client != "git" and not remove and not shutil.which("trodden"):
        cause = "`trodden` is not on PATH, so the agent cannot start it."
        warn([f"{cause} Install it with pipx or uv."])
    written = bool(names) and not dry_run
    report(as_json, {"client": client, "files": names, "written": written}, text)
