"""Writing checkpoints: new ones, branches, and a change of status."""

import hashlib
import os
import re
import uuid
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from store.checkpoints.checkpoint import HEADER, PROSE, SECTIONS, STATUSES, WRITER, Checkpoint
from store.checkpoints.compact import DETAILS, Subject, artifact_paths, file_hash, filled
from store.checkpoints.folder import LOCAL, list_checkpoints
from store.checkpoints.history import covers, journal_at
from store.checkpoints.subjects import latest_open, subject_of
from store.errors import TroddenError, did_you_mean, explain
from store.files import times
from store.files.documents import Document
from store.files.json_files import Json, update_object
from store.files.local import locked
from store.files.markdown import indent_value
from store.files.paths import relative, stamp
from store.files.safe import Done, create
from store.files.sections import revise
from store.journal.draft import required
from store.project import CHECKPOINTS
from store.snapshot import settled_snapshot
from store.words import as_value, one_line, slugify

TARGET_RATIO = 0.2
REAL_SIZE = 8000  # bytes of source; below this, the fixed parts alone are a fifth
_COMFORTABLE = 64_000
_JSON_NAMES = {
    "description": "title", "current_phase": "phase", "original_request": "request",
    "key_requirements": "requirements", "completed_tasks": "completed", "done": "completed",
    "decisions_made": "decisions", "pending_tasks": "pending", "blocking_issues": "blockers",
    "next": "next_step", "agent_summary": "summary", "decision": "decisions",
    "blocker": "blockers", "requirement": "requirements", "artifact": "artifacts",
}  # fmt: skip
_ASSIGNED = (
    "checkpoint_id",
    "created_at",
    "path",
    "parent",
    "problem",
    "analysis",
    "ratio",
    "error",
)


def given_checkpoint(data: object, base: Checkpoint | None = None) -> Checkpoint:
    """What a caller gives, by the schema's keys or the options' names. Empty values are left out."""
    if not isinstance(data, Mapping):
        raise TroddenError("A checkpoint must be a JSON object.")
    checkpoint = base or Checkpoint(status="paused")
    known = ("title", "status", "phase", "trigger", *SECTIONS)
    for key, value in data.items():
        name = _JSON_NAMES.get(key, key)
        if key in ("execution_context", "compact_summary"):
            checkpoint = given_checkpoint(value, checkpoint)
        elif name not in (*known, *_ASSIGNED):
            raise TroddenError(
                f"A checkpoint has no key '{key}'.{did_you_mean(key, [*known, *_JSON_NAMES])}"
            )
        elif value and name in known:
            items = value if isinstance(value, list | tuple) else [value]
            if not all(isinstance(item, str) for item in items):
                raise TroddenError(f"'{key}' must be text, or a list of texts.")
            texts = tuple(filter(None, map(as_value, items)))
            text = "\n".join(texts)
            change: Any = text if name in PROSE else texts if name in SECTIONS else one_line(text)
            checkpoint = replace(checkpoint, **{name: change})
    if checkpoint.status not in STATUSES:
        raise TroddenError(f"The status must be one of {', '.join(STATUSES)}.")
    return checkpoint


def checkpoint_text(checkpoint: Checkpoint) -> str:
    values = vars(checkpoint) | {"created": times.iso(checkpoint.time)}
    lines = [f"# Checkpoint: {checkpoint.title}", ""]
    lines += [
        f"{label}: {one_line(values[name])}" for name, label in HEADER.items() if values[name]
    ]
    for name, heading in SECTIONS.items():
        if name in PROSE:
            body = _quoted(values[name]) if values[name] else []
        else:
            box = "[ ] " if name == "pending" else ""
            # An item that starts like a box gets a real one, so that its own stays text.
            body = [
                f"- {box or '[x] ' * bool(item[:4].lower() in ('[ ] ', '[x] '))}{indent_value(item)}"
                for item in values[name]
            ]
        if body or name not in ("requirements", "blockers", "dead_ends", "summary", "hashes"):
            lines += ["", f"## {heading}", *body]
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> list[str]:
    """Text as it is, or as a quotation if one of its lines would start something."""
    if re.search(r"(?m)^\s*(#|>|<!--|---)|```|~~~", text):
        return [f"> {line}" if line else ">" for line in text.split("\n")]
    return [text]


def _save(root: Path, checkpoint: Checkpoint) -> Checkpoint:
    stem = f"{times.file_stamp(checkpoint.time)}-{slugify(checkpoint.title) or 'checkpoint'}"
    with locked(root):
        paths = (root / CHECKPOINTS / f"{stem}{f'-{n}' * (n > 1)}.md" for n in range(1, 10**6))
        path = next(path for path in paths if not os.path.lexists(path))
        create(root, path, checkpoint_text(checkpoint))
    return list_checkpoints(root).read(Document(path, stamp(path)))


def _as_new(checkpoint: Checkpoint) -> Checkpoint:
    title = one_line(required(checkpoint.title, "description"))
    return replace(
        checkpoint, title=title, id=str(uuid.uuid4()), created=times.now(), writer=WRITER
    )


def _composed(root: Path, subject: Subject, given: Checkpoint) -> Checkpoint:
    """The fullest summary that is under a fifth of its source. References shrink, and none goes."""
    hashes = {path: file_hash(path) for path in subject.sources}
    source = sum(seen.size for path in hashes if (seen := stamp(path)))
    given = replace(
        _as_new(given),
        trigger=given.trigger or "request",
        source_bytes=str(source) if source else "",
        fingerprint=hashlib.sha256("".join(hashes.values()).encode()).hexdigest()[:8]
        if source
        else "",
    )
    for detail in DETAILS:
        checkpoint = filled(root, subject, given, detail)
        paths = (p for each in checkpoint.artifacts for p in artifact_paths(root, subject, each))
        known = {relative(root, path): hashes.get(path) or file_hash(path) for path in paths}
        checkpoint = replace(
            checkpoint, hashes=tuple(f"{h} {name}" for name, h in known.items() if h)
        )
        size = len(checkpoint_text(checkpoint).encode())
        if source < REAL_SIZE or size < min(TARGET_RATIO * source, _COMFORTABLE):
            break
    return checkpoint


def new_checkpoint(root: Path, given: Checkpoint) -> Done[Checkpoint]:
    """Save a checkpoint of `given.problem` or `given.analysis`, or else of the current work."""
    subject = subject_of(settled_snapshot(root), given)
    return Done(_save(root, _composed(root, subject, given)))


def automatic_checkpoint(root: Path, given: Checkpoint) -> tuple[str, ...]:
    """Save a checkpoint unless nothing has changed. A failure is a warning, and stops nothing."""
    try:
        with locked(root):
            snapshot = settled_snapshot(root)
            subject = subject_of(snapshot, given)
            last = latest_open(snapshot, subject)
            if last and last.trigger != "phase" != given.trigger:
                # The plan that someone wrote down must not be buried by one that nobody did.
                given = replace(
                    given,
                    request=last.request,
                    requirements=last.requirements,
                    blockers=last.blockers,
                    pending=tuple(
                        s for s in last.pending if not s.startswith(("Finish ", "Phase "))
                    ),
                )
            checkpoint = _composed(root, subject, replace(given, status="paused"))
            same = (
                last.fingerprint == checkpoint.fingerprint if last else not checkpoint.fingerprint
            )
            if not same or given.summary not in ("", last and last.summary):
                _save(root, checkpoint)
    except (TroddenError, OSError) as error:
        return (f"No checkpoint was saved: {explain(error)}",)
    return ()


def branch(root: Path, parent: Checkpoint, description: str) -> Done[Checkpoint]:
    """A new checkpoint that starts where `parent` stood. No other file changes."""
    if parent.fault:
        raise TroddenError(f"{parent.key} cannot be read: {parent.fault}.")
    child = replace(parent, title=description, parent=parent.id, status="paused", trigger="branch")
    dossier = subject_of(settled_snapshot(root), parent).dossier
    if dossier and not parent.covers:
        child = replace(
            child, problem=dossier.slug, covers=covers(journal_at(dossier.journal, parent))
        )
    return Done(_save(root, _as_new(child)))


def update_local(root: Path, update: Callable[[Json], object]) -> tuple[str, ...]:
    return update_object(root, root / LOCAL, update).warnings


def set_status(root: Path, checkpoint: Checkpoint, status: str) -> Done[Checkpoint]:
    """Change one line of our own file. Another tool's is never rewritten."""

    def edit(text: str) -> str:
        return re.sub(r"(?m)^Status:.*", f"Status: {status}", text, count=1)

    if checkpoint.ours:
        warnings = revise(root, checkpoint.path, edit)
    else:
        warnings = update_local(
            root, lambda d: d.setdefault("statuses", {}).update({checkpoint.key: status})
        )
    return Done(replace(checkpoint, status=status), warnings)


def pause_message(checkpoint: Checkpoint) -> str:
    message = (
        f"Work paused after {checkpoint.phase or checkpoint.title}. Checkpoint saved to "
        f"`{CHECKPOINTS}/{checkpoint.key}`. Resume anytime with: 'Resume from {checkpoint.path.stem}'."
    )
    return f"{message}\n{ratio_words(checkpoint)}".strip()


def ratio_words(checkpoint: Checkpoint) -> str:
    if checkpoint.ratio is None:
        return ""
    source = int(checkpoint.source_bytes[:18])
    why = "the source is small" if source < REAL_SIZE else "required content is never dropped"
    over = f" ({why})" * (checkpoint.ratio >= TARGET_RATIO)
    return f"The summary is {checkpoint.ratio:.0%} of its {source / 1000:,.0f} kB source{over}."
