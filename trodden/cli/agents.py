"""`mcp`, `hook` and `setup`."""

import gc
import json
import sys
from contextlib import suppress
from pathlib import Path

import click

from store.files.paths import relative
from store.project import find_root, is_project
from trodden.cli.common import (
    confirm,
    json_option,
    project_root,
    report,
    say,
    show_diff,
    warn,
    yes_option,
)


@click.command("mcp")
def mcp_command() -> None:
    """Serve MCP on standard input and output, for an agent's client to start."""
    from trodden.agents.server import make_server

    server = make_server(project_root())
    gc.enable()
    server.run()


# Exit status 2, which is what a usage error gives, would block the agent. So anything is accepted.
@click.command("hook", context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="EVENT", nargs=-1, type=click.UNPROCESSED)
@click.pass_context
def hook_command(context: click.Context, words: tuple[str, ...]) -> None:
    """Answer an agent's hook, whose JSON is on standard input.

    EVENT is session-start, prompt, post-edit, pre-compact or post-compact. This is silent
    outside a project, and exits with 0 whatever happens.
    """
    with suppress(Exception, KeyboardInterrupt):
        from trodden.agents.hooks import HOOKS

        hook, event = HOOKS[words[0]], {}
        if not sys.stdin.isatty():
            with suppress(ValueError, TypeError):
                event = dict(json.loads(sys.stdin.buffer.read()))
        start = Path(event["cwd"]) if event.get("cwd") else None
        root = find_root(context.find_root().params["directory"], start)
        if is_project(root) and (output := hook(root, event)):
            say(output)


@click.command("setup")
@click.argument("client", type=click.Choice(["claude", "codex", "git"]))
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
    if client == "git":
        from trodden.cli.merging import setup_git

        setup_git(dry_run, remove, as_json, yes)
        return

    import shutil

    from trodden.agents.setup import carry_out, plan

    root = project_root()
    steps = plan(root, client, add=not remove)
    names = [relative(root, step.path) for step in steps]
    for name, step in zip(names, steps, strict=True):
        show_diff(name, step.before, step.after, err=as_json)
    text = f"Nothing to change: {client} is {'not' if remove else 'already'} connected."
    if steps and dry_run:
        text = "Nothing was changed."
    elif steps:
        confirm(f"Change {', '.join(names)}?", yes)
        for step in steps:
            warn(carry_out(root, step))
        text = f"Disconnected {client}." if remove else f"Connected. Restart {client} in {root}."
    if not remove and not shutil.which("trodden"):
        warn(
            ["`trodden` is not on PATH, so the agent cannot start it. Install it with pipx or uv."]
        )
    report(
        as_json, {"client": client, "files": names, "written": bool(steps) and not dry_run}, text
    )
