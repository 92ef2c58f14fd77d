"""The demo project. Its folders are kept without their dots, which packaging tools skip."""

import os
import re
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from store.check.rule import Proposal
from store.errors import TroddenError
from store.files import times
from store.files.paths import files_under
from store.layout import ANALYSES, CHECKPOINTS, MATH, analysis_folders, is_project
from store.project import Project
from store.views.news import ReadMarks
from store.views.snapshot import Snapshot

SOURCE = Path(__file__).parent / "project"
FOLDERS = {"math": MATH, "analyses": ANALYSES, "checkpoints": CHECKPOINTS, "logs": "numerics"}
NEWEST = datetime(2026, 3, 20, 15, tzinfo=UTC)
PLAN = Proposal(
    "construction",
    ("weighted-shift", "lower-bound", "power-growth"),
    "Build a weighted shift, steep at both ends, whose powers grow faster than the square root.",
)
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d(:?)\d\d:?\d\dZ|(?<=analysis_)\d{4}-\d\d-\d\d")
_UNDATED = timedelta(days=9)


def copy_demo(folder: Path | None = None) -> Path:
    """Copy the demo, with its times moved so that the last entry is a few minutes old."""
    root = (folder or Path(tempfile.mkdtemp(prefix="trodden-")) / "demo").resolve()
    if root.exists() and not root.is_dir():
        raise TroddenError(f"{root} is a file. Name a folder, or none for a temporary one.")
    if is_project(root):
        raise TroddenError(f"{root} already holds a project. Open it with `trodden -C {root}`.")
    shift = times.now() - timedelta(minutes=4) - NEWEST

    def moved(match: re.Match[str]) -> str:
        moment = datetime.fromisoformat(match[0]).replace(tzinfo=UTC) + shift
        if "T" not in match[0]:
            return str(moment.date())
        return times.iso(moment) if match[1] else times.file_stamp(moment)

    for name, target in FOLDERS.items():
        for source in files_under(SOURCE / name):
            path = root / target / _TIME.sub(moved, source.relative_to(SOURCE / name).as_posix())
            path.parent.mkdir(parents=True, exist_ok=True)
            text = _TIME.sub(moved, source.read_text(encoding="utf-8"))
            path.write_bytes(text.encode())
            stamps = (match[0] for match in _TIME.finditer(text) if match[1])
            written = times.parse_time(max(stamps, default=times.iso(NEWEST + shift - _UNDATED)))
            os.utime(path, (written.timestamp(),) * 2)
    project = Project(root)
    for analysis in analysis_folders(root):
        if not (analysis / "summary.md").exists():
            project.analysis(analysis.name).resume()
    project.questions.ask(project.check(PLAN.about, PLAN.strategy, PLAN.tags), "proof-agent")
    _leave_news(project.snapshot())
    return root


def _leave_news(snapshot: Snapshot) -> None:
    """As if the researcher had last looked a day ago."""
    left = times.now() - timedelta(days=1)

    def seen(group: str, key: str) -> bool:
        found = snapshot.entry(key, group.removeprefix("entry:"))
        return not (found and found[1].time and found[1].time > left)

    ReadMarks(snapshot.root).mark_all(snapshot, seen)
