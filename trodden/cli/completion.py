"""The `completion` command."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from trodden.cli.progress import echo

SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(SHELLS)))
@click.pass_context
def completion_command(context: click.Context, shell: str) -> None:
    """Print a script that completes commands, slugs and IDs.

    \b
    bash:  eval "$(trodden completion bash)"    in ~/.bashrc
    zsh:   eval "$(trodden completion zsh)"     in ~/.zshrc
    fish:  trodden completion fish | source     in config.fish
    """
    cli = context.find_root().command
    completer = SHELLS[shell](cli, {}, prog_name="trodden", complete_var="_TRODDEN_COMPLETE")
    echo(completer.source())
