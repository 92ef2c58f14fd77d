"""How a checkpoint has fallen behind: steps that have since failed, and files that have changed."""

import os
from pathlib import Path

from store.checkpoints.checkpoint import Checkpoint
from store.checkpoints.compact import Subject, artifact_paths, file_hash
from store.checkpoints.history import settled_since, written_since
from store.deadends.judgment import alike_attempts
from store.deadends.rule import Proposal
from store.files.paths import relative, stamp
from store.journal.entry import DEAD_ENDS, REFERENCE, Entry
from store.journal.journal import Journal

_STEPS = 12
_LIKELY = 0.75  # of the bar: what failed just after a plan was made is probably a step of it
_SLACK_SECONDS = 2


def overtaken(journal: Journal, checkpoint: Checkpoint) -> dict[str, Entry]:
    """The steps that have since got an outcome by name, or that now look like a dead end."""
    recent = {e.id: e for e in settled_since(journal, written_since(journal, checkpoint))}
    found = {}
    for step in filter(None, dict.fromkeys((checkpoint.next_step, *checkpoint.pending[:_STEPS]))):
        named = REFERENCE.findall(step)
        if settled := next((recent[name] for name in named if name in recent), None):
            found[step] = settled
            continue
        for match in alike_attempts([journal], Proposal(about=step))[:3]:
            entry = match.entry
            # A step that names a dead end means to retry it.
            if entry.outcome not in DEAD_ENDS or entry.id in named:
                if entry.id in named:
                    break
            elif match.strength >= (_LIKELY if entry.id in recent else 1.2):
                found[step] = entry
                break
    return found


def changed_artifacts(root: Path, subject: Subject, checkpoint: Checkpoint) -> list[str]:
    hashes = {name: known for known, _, name in (line.partition(" ") for line in checkpoint.hashes)}
    lines = []
    for artifact in checkpoint.artifacts[:100]:
        paths = artifact_paths(root, subject, artifact)
        if not paths:
            continue
        path = next((p for p in paths if relative(root, p) in hashes), None)
        path = path or next((p for p in paths if os.path.exists(p)), paths[0])
        name, seen = relative(root, path), stamp(path)
        if seen is None:
            lines.append(f"{name} is gone")
        elif (
            file_hash(path) != hashes[name]
            if name in hashes
            else seen.modified_ns / 1e9 > checkpoint.time.timestamp() + _SLACK_SECONDS
        ):
            lines.append(f"{name} has changed")
    return lines
