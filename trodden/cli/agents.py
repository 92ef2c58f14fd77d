"""`mcp` and `hook`."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import click

from store.project import Project
from trodden.cli.common import open_project, say
from trodden.cli.progress import terminal


@click.command("mcp")
def mcp_command() -> None:
    """Serve MCP on standard input and output, for an agent's client to start."""
    with terminal():
        from trodden.agents.server import make_server

        make_server(open_project(or_repository=True).root).run()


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
        folder = context.find_root().params["directory"]
        project = Project.for_command(folder, start, or_repository=True)
        output = hook(project, event)
        if output:
            say(output)
