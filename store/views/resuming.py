"""What can be resumed, and the briefing for it."""

from dataclasses import dataclass
from datetime import datetime

from store.errors import TroddenError
from store.files import times
from store.files.json_files import Json
from store.model import Target
from store.sources.checkpoints.checkpoint import Checkpoint
from store.sources.journal.entry import Entry, entry_json
from store.views.briefing import catch_up
from store.views.checkpoint_history import written_since
from store.views.snapshot import Snapshot
from store.views.subjects import Subject, current_subject, latest_open, subject_of
from store.words import shorten, some

CLIENTS = ("claude", "codex")


@dataclass(frozen=True)
class Resumable:
    target: Target
    title: str
    time: datetime | None
    status: str


@dataclass(frozen=True)
class Briefing:
    subject: Subject
    checkpoint: Checkpoint | None
    text: str
    next_action: str
    since: tuple[Entry, ...]

    @property
    def phase(self) -> str:
        checkpoint = self.checkpoint
        return (checkpoint and checkpoint.phase) or self.subject.phase or "this checkpoint"

    @property
    def question(self) -> str:
        return f"Resume from {shorten(self.phase, 60)}?"

    @property
    def message(self) -> str:
        """The protocol's words on resuming."""
        action = f"Next: {self.next_action.rstrip('.')}."
        if self.checkpoint is None:
            return f"Resuming. {action}"
        done = some([shorten(item, 60) for item in self.checkpoint.completed], 3) or "nothing yet"
        return f"Resuming from checkpoint. Completed: {done.rstrip('.')}. {action}"


def resumables(snapshot: Snapshot) -> list[Resumable]:
    """Problems, analyses and checkpoints in one list, the most recent first."""
    found = [
        Resumable(
            Target("checkpoint", c.key), c.title, c.time, "unreadable" if c.fault else c.status
        )
        for c in snapshot.checkpoints.newest_first
    ]
    found += [
        Resumable(
            Target("problem", d.slug, d.slug),
            d.problem.title,
            d.last_activity,
            "current" if d.problem.current else "",
        )
        for d in snapshot.dossiers
        if not d.problem.archived
    ]
    found += [
        Resumable(Target("analysis", a.name), a.description, a.last_activity, a.status)
        for a in snapshot.analyses
    ]
    return sorted(found, key=lambda item: item.time or times.EPOCH, reverse=True)


def briefing(snapshot: Snapshot, target: Target | None = None) -> Briefing:
    """The briefing for an item, or for the current work."""
    if target and target.kind == "checkpoint":
        chosen = snapshot.checkpoints.find(target.key)
        chosen.require_readable()
        return _briefing(snapshot, subject_of(snapshot, chosen), chosen)
    subject = current_subject(snapshot)
    if target and target.kind == "analysis":
        subject = Subject(None, next((a for a in snapshot.analyses if a.name == target.key), None))
    elif target:
        subject = Subject(snapshot.dossier(target.problem))
    checkpoint = latest_open(snapshot, subject)
    if not (subject.dossier or subject.analysis or checkpoint or snapshot.logs.files):
        raise TroddenError(
            "There is nothing to resume: no current problem, active analysis or open checkpoint.\n"
            "Name one, or start one with `trodden problem new TITLE`."
        )
    return _briefing(snapshot, subject, checkpoint)


def _briefing(snapshot: Snapshot, subject: Subject, checkpoint: Checkpoint | None) -> Briefing:
    dossier = subject.dossier
    since = written_since(dossier.journal, checkpoint) if dossier and checkpoint else []
    text, action = catch_up(snapshot, subject, checkpoint, since)
    return Briefing(subject, checkpoint, text, action, tuple(since))


def briefing_json(found: Briefing) -> Json:
    dossier, analysis = found.subject.dossier, found.subject.analysis
    return {
        "briefing": found.text,
        "since": [entry_json(entry, dossier.slug) for entry in found.since] if dossier else [],
        "next": found.next_action,
        "phase": found.phase,
        "problem": dossier and dossier.slug,
        "analysis": analysis and analysis.name,
        "checkpoint": found.checkpoint and found.checkpoint.id,
    }
