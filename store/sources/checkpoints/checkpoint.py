"""A checkpoint, whoever wrote it. Every field is optional."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from store.files import times
from store.files.json_files import Json
from store.layout import CHECKPOINTS

STATUSES = ("paused", "active", "completed")
WRITER = "Trodden, checkpoint format 1"

# The header lines and sections that Trodden writes, in order. The protocol's own come first.
HEADER = {
    "created": "Created",
    "status": "Status",
    "id": "Id",
    "phase": "Phase",
    "trigger": "Trigger",
    "parent": "Parent",
    "problem": "Problem",
    "analysis": "Analysis",
    "covers": "Covers",
    "source_bytes": "Source bytes",
    "fingerprint": "Fingerprint",
    "filled": "Filled in",
    "sequence": "Sequence",
    "writer": "Written by",
}
SECTIONS = {
    "request": "Original Request",
    "requirements": "Key Requirements",
    "completed": "Completed",
    "decisions": "Decisions",
    "pending": "Pending",
    "blockers": "Blocking Issues",
    "dead_ends": "Dead Ends",
    "artifacts": "Artifacts",
    "next_step": "Resume Instructions",
    "summary": "Agent Summary",
    "hashes": "File Hashes",
}
PROSE = ("request", "next_step", "summary")  # the other sections are lists


@dataclass(frozen=True)
class Checkpoint:
    path: Path = Path()
    key: str = ""  # its path within the folder
    id: str = ""  # its own, or else its key
    title: str = ""
    created: datetime | None = None
    modified_ns: int = 0
    size: int = 0
    fault: str = ""  # why it could not be understood
    status: str = "unknown"
    phase: str = ""
    trigger: str = ""
    parent: str = ""
    problem: str = ""
    analysis: str = ""
    covers: str = ""  # the highest ID of each category in the journal at the time
    source_bytes: str = ""
    fingerprint: str = ""
    filled: str = ""  # the fields that nobody wrote, and that are better read afresh
    sequence: str = ""  # its place among those saved in the same second
    writer: str = ""
    request: str = ""
    requirements: tuple[str, ...] = ()
    completed: tuple[str, ...] = ()
    decisions: tuple[str, ...] = ()
    pending: tuple[str, ...] = ()
    blockers: tuple[str, ...] = ()
    dead_ends: tuple[str, ...] = ()
    artifacts: tuple[str, ...] = ()
    next_step: str = ""
    summary: str = ""
    hashes: tuple[str, ...] = ()  # "hash path", to tell later which artifacts have changed

    @property
    def ours(self) -> bool:
        return self.writer.startswith("Trodden")

    def wrote(self, name: str) -> bool:
        """Whether a field holds what a person or an agent wrote."""
        return bool(getattr(self, name)) and name not in self.filled.split(", ")

    @property
    def has_content(self) -> bool:
        return any(getattr(self, name) for name in SECTIONS)

    @property
    def time(self) -> datetime:
        """When it was made, or else when its file was last written."""
        return self.created or datetime.fromtimestamp(self.modified_ns // 10**9, times.EPOCH.tzinfo)

    @property
    def ratio(self) -> float | None:
        """Its size as a share of what it summarises."""
        source = int(self.source_bytes[:18]) if self.source_bytes.isdecimal() else 0
        return self.size / source if source else None


def checkpoint_json(checkpoint: Checkpoint) -> Json:
    """The protocol's state schema, and Trodden's additions."""
    c = checkpoint
    return {
        "checkpoint_id": c.id,
        "created_at": times.iso(c.created) if c.created else None,
        "status": c.status,
        "execution_context": {
            "current_phase": c.phase or None,
            "decisions_made": list(c.decisions),
            "completed_tasks": list(c.completed),
            "pending_tasks": list(c.pending),
            "blocking_issues": list(c.blockers),
        },
        "compact_summary": {
            "original_request": c.request or None,
            "key_requirements": list(c.requirements),
            "decisions": list(c.decisions),
            "artifacts": list(c.artifacts),
            "next_step": c.next_step or None,
        },
        "title": c.title,
        "path": f"{CHECKPOINTS}/{c.key}",
        "parent": c.parent or None,
        "trigger": c.trigger or None,
        "problem": c.problem or None,
        "analysis": c.analysis or None,
        "dead_ends": list(c.dead_ends),
        "agent_summary": c.summary or None,
        "ratio": c.ratio and round(c.ratio, 4),
        "error": c.fault or None,
    }
