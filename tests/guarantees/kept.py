"""The project that the first version's commands wrote. Never edit it: add another beside it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.helpers import age

SOURCE = Path(__file__).parent / "first_version"
ANALYSIS = "analyses/" + (SOURCE / "analyses/current_analysis").read_text()
# Kept without their dots, so that no ignore file hides them.
_HIDDEN = ("math", "claude", "trodden", "analyses/current_analysis", "analyses/session_dir")

# Commands that write to it.
NOTE = ("note", "A note", "--content", "Seen.", "--insight", "So.")
ASK = ("check", "--strategy", "estimation", "--tags", "monotone,tail", "--ask", "--wait", "0")
CLOSE = ("analysis", "close", "--yes")


def unpack(root):
    shutil.copytree(SOURCE, root)
    for path in (root / name for name in _HIDDEN):
        path.rename(path.with_name(f".{path.name}"))
    dump = root / ".trodden/entries.sql"
    with closing(sqlite3.connect(dump.with_suffix(".sqlite"))) as database:
        database.executescript("PRAGMA synchronous=OFF;" + dump.read_text(encoding="utf-8"))
    dump.unlink()
    for path in root.rglob("*"):
        age(path)
    return root
