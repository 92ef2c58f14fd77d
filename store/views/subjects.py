"""Which problem and analysis a checkpoint belongs to, and which checkpoint is theirs."""

from dataclasses import dataclass
from pathlib import Path

from store.sources.analyses.analysis import Analysis
from store.sources.analyses.phases import phase_title
from store.sources.checkpoints.checkpoint import Checkpoint
from store.sources.journal.dossier import Dossier
from store.views.snapshot import Snapshot


@dataclass(frozen=True)
class Subject:
    """What a checkpoint or a briefing is about."""

    dossier: Dossier | None = None
    analysis: Analysis | None = None

    @property
    def phase(self) -> str:
        if self.dossier:
            return "implementation" if self.dossier.journal.attempts else "planning"
        return phase_title(self.analysis.state.phase) if self.analysis else ""

    @property
    def sources(self) -> list[Path]:
        files = [*(self.dossier.documents if self.dossier else ())]
        files += self.analysis.documents if self.analysis else ()
        journal = [self.dossier.journal.path] if self.dossier else []
        return list(dict.fromkeys(journal + [document.path for document in files]))


def current_subject(snapshot: Snapshot) -> Subject:
    return Subject(snapshot.current, next((a for a in snapshot.analyses if a.active), None))


def subject_of(snapshot: Snapshot, checkpoint: Checkpoint) -> Subject:
    """What a checkpoint names. One that names nothing is taken to be about the current work."""
    if not (checkpoint.problem or checkpoint.analysis):
        return current_subject(snapshot)
    analysis = next((a for a in snapshot.analyses if a.name == checkpoint.analysis), None)
    return Subject(snapshot.dossier(checkpoint.problem), analysis)


def latest_open(snapshot: Snapshot, subject: Subject) -> Checkpoint | None:
    """The subject's checkpoint that was saved or resumed last, unless it has been completed."""
    dossier, analysis = subject.dossier, subject.analysis
    is_current = (not dossier or dossier.problem.current) and (not analysis or analysis.active)

    def belongs(checkpoint: Checkpoint) -> bool:
        if dossier and checkpoint.problem:
            return checkpoint.problem == dossier.slug
        if checkpoint.analysis:
            return analysis is not None and checkpoint.analysis == analysis.name
        return is_current and not checkpoint.problem

    own = [c for c in snapshot.checkpoints.newest_first if c.has_content and belongs(c)]
    if dossier and any(c.trigger != "phase" for c in own):
        # The end of an analysis's phase must not bury the plan for the problem.
        own = [c for c in own if c.trigger != "phase" or c.status == "active"]
    local = snapshot.checkpoints.local
    resumed = next((c for c in own if c.key == local.get("resumed") and c.status == "active"), None)
    when = local.get("resumed_ns")
    # A resumed checkpoint stays the one to go on from until a newer one is saved.
    if resumed and isinstance(when, int) and own[0].modified_ns <= when:
        return resumed
    return own[0] if own and own[0].status != "completed" else resumed
