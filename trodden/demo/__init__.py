"""The demo project. Its folders are kept without their dots, which packaging tools skip."""

import re
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from store.deadends.check import check
from store.deadends.questions import ask
from store.deadends.rule import Proposal
from store.errors import TroddenError
from store.files import times
from store.files.paths import files_under
from store.journal.problems import MATH, find_problem
from store.journal.read import read_journal
from store.project import CHECKPOINTS, is_project

SOURCE = Path(__file__).parent / "project"
FOLDERS = {"math": MATH, "checkpoints": CHECKPOINTS}
NEWEST = datetime(2026, 3, 20, 15, tzinfo=UTC)
PLAN = Proposal(
    "construction",
    ("weighted-shift", "lower-bound", "power-growth"),
    "Build a weighted shift, steep at both ends, whose powers grow faster than the square root.",
)
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d(:?)\d\d:?\d\dZ")


def copy_demo(folder: Path | None = None) -> Path:
    """Copy the demo, with its times moved so that the last entry is a few minutes old."""
    root = (folder or Path(tempfile.mkdtemp(prefix="trodden-")) / "demo").resolve()
    if is_project(root):
        raise TroddenError(f"{root} already holds a project. Open it with `trodden -C {root}`.")
    shift = times.now() - timedelta(minutes=4) - NEWEST

    def moved(match: re.Match[str]) -> str:
        moment = datetime.fromisoformat(match[0]) + shift
        return times.iso(moment) if match[1] else times.file_stamp(moment)

    for name, target in FOLDERS.items():
        for source in files_under(SOURCE / name):
            path = root / target / _TIME.sub(moved, source.relative_to(SOURCE / name).as_posix())
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(_TIME.sub(moved, source.read_text(encoding="utf-8")).encode())
    problem = find_problem(root)
    journal = read_journal(problem.journal_path, problem.slug)
    ask(root, journal, check(journal, PLAN), "proof-agent")
    return root
