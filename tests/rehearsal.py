"""Imported by the fork server, so that what a first command prepares is prepared for all.

That is patterns, decoders, word stems and the tables by which an encoding is guessed.
"""

import gc
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from tests.guarantees.children import command
from tests.guarantees.kept import ASK, CLOSE, NOTE, unpack
from tests.helpers import write

LINES = [
    NOTE,
    ASK,
    ("check", "--about", "Bound the tail by an integral"),
    ("search", "integral"),
    ("checkpoint", "new", "Paused"),
    ("resume", "sums", "--yes"),
    ("doctor",),
    CLOSE,
]


def rehearse(home):
    root = unpack(home / "project")
    log = "# Dead ends\n\n## Café crème\n\nFailed: il a été très déçu.\n"
    write(root / "DEAD_ENDS.md", log.encode("latin-1"))
    for line in LINES:
        # A command that breaks must fail its own tests, and not the server that they all need.
        with suppress(Exception):
            command("-C", root, *line)


with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, HOME=folder):
    for name in ("CONFIG", "STATE", "CACHE", "DATA"):
        os.environ.pop(f"XDG_{name}_HOME", None)
    rehearse(Path(folder))

gc.collect()
gc.freeze()  # or a child's collections would copy all the memory that it shares with the server
