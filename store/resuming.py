"""Going back to work: what can be resumed, its briefing, and making it the current one."""

import re
import time
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from store.analyses.lessons import dead_ends
from store.analyses.lifecycle import activate
from store.analyses.recovery import estimate_line, next_action, status_lines
from store.briefing import Part, fit, lesson, problem_opening, problem_parts
from store.checkpoints.checkpoint import Checkpoint
from store.checkpoints.compact import Subject
from store.checkpoints.history import settled_since, written_since
from store.checkpoints.staleness import changed_artifacts, overtaken
from store.checkpoints.subjects import current_subject, latest_open, subject_of
from store.checkpoints.write import set_status, update_local
from store.deadends.second_looks import suggestion
from store.errors import TroddenError
from store.files import times
from store.files.json_files import Json
from store.files.local import locked
from store.files.safe import Done
from store.journal.entry import DEAD_ENDS, Entry, entry_json
from store.journal.sessions import record_session
from store.references import Target
from store.snapshot import Snapshot
from store.words import count, shorten, some

CLIENTS = ("claude", "codex")
_MORE = (
    "`trodden show REF` has any item in full; `trodden check` compares a plan with every dead end."
)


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
            "current" * d.problem.current,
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
        if chosen.fault:
            raise TroddenError(f"{chosen.key} cannot be read: {chosen.fault}.")
        return _briefing(snapshot, subject_of(snapshot, chosen), chosen)
    subject = current_subject(snapshot)
    if target and target.kind == "analysis":
        subject = Subject(None, next((a for a in snapshot.analyses if a.name == target.key), None))
    elif target:
        subject = Subject(snapshot.dossier(target.problem))
    checkpoint = latest_open(snapshot, subject)
    if not (subject.dossier or subject.analysis or checkpoint):
        raise TroddenError(
            "There is nothing to resume: no current problem, active analysis or open checkpoint.\n"
            "Name one, or start one with `trodden problem new TITLE`."
        )
    return _briefing(snapshot, subject, checkpoint)


def _briefing(snapshot: Snapshot, subject: Subject, checkpoint: Checkpoint | None) -> Briefing:
    dossier, analysis = subject.dossier, subject.analysis
    opening = problem_opening(dossier) if dossier else []
    opening += status_lines(analysis) if analysis else []
    parts: list[Part] = []
    since: list[Entry] = []
    steps: list[str] = []
    if checkpoint:
        since = written_since(dossier.journal, checkpoint) if dossier else []
        fallen = overtaken(dossier.journal, checkpoint) if dossier else {}
        steps = [s for s in (checkpoint.next_step, *checkpoint.pending) if s and s not in fallen]
        if fallen and checkpoint.next_step not in checkpoint.pending:
            steps = [s for s in steps if s != checkpoint.next_step]  # it was written for that plan
        opening += _checkpoint_opening(checkpoint, since, dossier.statement if dossier else "")
        parts += _checkpoint_parts(snapshot.root, subject, checkpoint, since, fallen)
    if dossier:
        parts += problem_parts(dossier, snapshot.questions)
    if analysis:
        hypotheses = sorted(analysis.standing, key=lambda estimate: -estimate.posterior)
        parts.append(Part("Hypotheses", list(map(estimate_line, hypotheses)), "hypothesis line"))
        parts.append(
            Part("Refuted or dropped", [each.line for each in dead_ends(analysis)], "lesson")
        )
    if analysis and (not dossier and (not steps or _is_automatic(checkpoint))):
        action = next_action(analysis)
    elif dossier and (not steps or (checkpoint and checkpoint.trigger == "phase")):
        action = suggestion(dossier.journal)
    else:
        action = (
            shorten(steps[0], 400) if steps else "Read the checkpoint, which names no next step."
        )
    text = fit([*opening, f"Next action: {action}"], parts, _MORE)
    return Briefing(subject, checkpoint, text, action, tuple(since))


def _is_automatic(checkpoint: Checkpoint | None) -> bool:
    return checkpoint is not None and checkpoint.trigger in ("phase", "context", "risk")


def _checkpoint_opening(checkpoint: Checkpoint, since: list[Entry], statement: str) -> list[str]:
    stale = f" Stale: {count(len(since), 'entry has', 'entries have')} come since." * bool(since)
    lines = [
        f"Checkpoint: {shorten(checkpoint.title, 100)} ({shorten(checkpoint.key, 100)}), "
        f"saved {times.iso(checkpoint.time)}.{stale}"
    ]
    if checkpoint.request not in ("", statement):
        lines.append(f"Request: {shorten(checkpoint.request, 400)}")
    return lines


def _checkpoint_parts(
    root: Path,
    subject: Subject,
    checkpoint: Checkpoint,
    since: list[Entry],
    fallen: dict[str, Entry],
) -> list[Part]:
    def short(items: tuple[str, ...] | list[str]) -> list[str]:
        return [shorten(item, 220) for item in items]

    def marked(step: str) -> str:
        entry = fallen.get(step)
        if entry and entry.outcome in DEAD_ENDS:
            return f"{shorten(step, 200)} [now looks like a dead end: {entry.id}]"
        return shorten(step, 220) + (
            f" [since {entry.outcome.lower()}: {entry.id}]" if entry else ""
        )

    news = (
        [lesson(e) for e in settled_since(subject.dossier.journal, since)]
        if subject.dossier
        else []
    )
    if subject.analysis:
        news += [
            estimate_line(e)
            for e in subject.analysis.estimates
            if e.updated and e.updated > checkpoint.time
        ]
    steps = dict.fromkeys((*(s for s in fallen), *checkpoint.pending))
    # The journal's own dead ends are listed from the journal, which is never behind.
    known = subject.dossier or subject.analysis
    own = [d for d in checkpoint.dead_ends if not (known and re.match(r"\W*(PROOF-|D-|H)\d", d))]
    summary = [line for line in checkpoint.summary.split("\n") if line.strip()]
    return [
        Part("Since the checkpoint", news, "later result"),
        Part("Pending", list(map(marked, steps)), "pending step"),
        Part("Blocked by", short(checkpoint.blockers), "blocker"),
        Part("Artifacts", short(changed_artifacts(root, subject, checkpoint)), "changed artifact"),
        Part("Requirements", short(checkpoint.requirements), "requirement"),
        Part("The agent's own summary", short(summary), "line of summary"),
        Part("Not to repeat", short(own), "failed approach"),
        Part("Decided", short(checkpoint.decisions), "decision"),
        Part(
            "Done", [some(short(checkpoint.completed), 4)] if checkpoint.completed else [], "list"
        ),
    ]


def resume(snapshot: Snapshot, found: Briefing) -> Done[Briefing]:
    """Make a briefing's problem, analysis and checkpoint the current ones, and record that."""
    root, dossier, analysis = snapshot.root, found.subject.dossier, found.subject.analysis
    checkpoint = found.checkpoint
    warnings: tuple[str, ...] = ()
    with locked(root):
        if dossier and dossier.problem.archived:
            warnings += (f"{dossier.slug} is archived, so it was not made the current problem.",)
        elif dossier:
            details = (
                f"From the checkpoint '{checkpoint.title}'" if checkpoint else "From the journal"
            )
            warnings += record_session(root, dossier.problem, details)
        if analysis and (analysis.status != "closed" or not dossier):
            warnings += activate(root, analysis.folder).warnings
        if checkpoint:
            last = snapshot.checkpoints.local.get("resumed")
            for other in snapshot.checkpoints.newest_first:
                if other.status == "active" and other.key == last != checkpoint.key:
                    set_status(root, other, "paused")
            done = set_status(root, checkpoint, "active")
            record = {"resumed": checkpoint.key, "resumed_ns": time.time_ns()}
            warnings += done.warnings + update_local(root, lambda local: local.update(record))
            found = replace(found, checkpoint=done.value)
    return Done(found, warnings)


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
