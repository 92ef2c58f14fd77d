"""Two other terminal viewers on the same journal, each installed in an environment of its own."""

import subprocess
import sys

from tests.helpers import CHECKOUT
from tests.terminal import Terminal

# Each one's command, and words that it shows only once it has drawn the journal.
PEERS = {"toolong": ("tl", "Timestamp"), "frogmouth": ("frogmouth", "Timestamp")}
GIVE_UP_SECONDS = 20


def installed(name):
    """The peer's command, or `None` if it cannot be installed."""
    folder = CHECKOUT / ".venv" / "peers" / name
    command = folder / "bin" / PEERS[name][0]
    if not command.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", name], capture_output=True)
    return command if command.exists() else None


def peer_seconds(name, journal, seconds_until):
    """Its time to show the journal, or words that say why there is none."""
    command = installed(name)
    if command is None:
        return "could not be installed"
    with Terminal([command, journal], journal.parent) as terminal:
        try:
            return seconds_until(terminal, PEERS[name][1], terminal.started, GIVE_UP_SECONDS)
        except AssertionError:
            ended = terminal.process.poll() is not None
            return "did not start" if ended else f"over {GIVE_UP_SECONDS} s"
