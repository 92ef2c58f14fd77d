"""`mcp` and `hook`."""

import gc
import json
import sys
from contextlib import suppress
from pathlib import Path

import click

from store.discovery import find_root
from trodden.cli.common import (
    project_root,
    say,
)
from trodden.cli.progress import terminal


@click.command("mcp")
def mcp_command() -> None:
    """Serve MCP on standard input and output, for an agent's client to start."""
    with terminal():
        from trodden.agents.server import make_server

        server = make_server(project_root(or_repository=True))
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
        root = find_root(context.find_root().params["directory"], start, or_repository=True)
        if output := hook(root, event):
            say(output)
