"""Going back to work: making what a briefing is about the current work."""

import time
from dataclasses import replace

from store.files.local import locked
from store.model import Target
from store.result import Result
from store.sources.analyses.lifecycle import activate
from store.sources.checkpoints.write import set_status, update_local
from store.sources.journal.sessions import record_session
from store.views.resuming import Briefing, briefing
from store.views.snapshot import Snapshot


def resume(snapshot: Snapshot, target: Target | None) -> Result[Briefing]:
    """Make a briefing's problem, analysis and checkpoint the current ones, and record that."""
    found = briefing(snapshot, target)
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
                if other.key == last and other.key != checkpoint.key and other.status == "active":
                    set_status(root, other, "paused")
            done = set_status(root, checkpoint, "active")
            record = {"resumed": checkpoint.key, "resumed_ns": time.time_ns()}
            warnings += done.warnings + update_local(root, lambda local: local.update(record))
            found = replace(found, checkpoint=done.value)
    return Result(found, warnings)
