"""Moving an analysis to its next phase, with a checkpoint of the one that has ended."""

from pathlib import Path

from store.errors import TroddenError
from store.files.local import locked
from store.result import Result
from store.sources.analyses.analysis import Analysis
from store.sources.analyses.checklists import field_text, gate
from store.sources.analyses.gates import failures, item_text
from store.sources.analyses.records import decide
from store.sources.analyses.state import with_fields, with_transition
from store.sources.analyses.transitions import change_state, sound_analysis
from store.sources.checkpoints.checkpoint import Checkpoint
from store.words import shorten
from store.workflows.checkpointing import automatic_checkpoint


def advance(root: Path, folder: Path, force: bool = False) -> Result[Analysis]:
    """Go to the tier's next phase, or mark the last one complete."""
    with locked(root):
        analysis = sound_analysis(folder)
        state, unmet = analysis.state, failures(gate(analysis))
        if not state.tier:
            raise TroddenError(
                "The tier is pending. Run `trodden analysis tier NAME --reason TEXT`."
            )
        if state.finished:
            raise TroddenError(
                "Every phase is complete. `trodden analysis close` ends the analysis."
            )
        reasons = "; ".join(map(item_text, unmet))
        if unmet and not force:
            raise TroddenError(
                f"The gate of phase {state.phase} is not met: {reasons}.\n"
                "Meet it, or go on with --force, which is logged."
            )
        if unmet:
            decide(root, folder, f"Forced past the gate of phase {state.phase}", reasons, once=True)
        following, lead = state.ahead[:1], analysis.lead
        fields = {"Phase": following[0] if following else f"{state.phase} complete"}
        if analysis.estimates:  # a tracker that cannot be read must not zero them
            fields["Active Hypotheses"] = str(len(analysis.standing))
            fields["Lead Hypothesis"] = f"{lead.id} ({lead.posterior:.1%})" if lead else "(none)"
        fidelity = field_text(analysis.text("analysis_plan.md"), "Fidelity Target")
        if fidelity and not state.get("fidelity target"):
            fields["Fidelity Target"] = shorten(fidelity, 60)
        what = f"Phase {state.phase} → " + (f"Phase {following[0]}" if following else "complete")
        why = "forced past its gate" if unmet else ""
        moved = change_state(
            root, analysis, lambda t: with_transition(with_fields(t, fields), what, why)
        )
        ended = Checkpoint(
            title=f"End of phase {state.phase}", trigger="phase", analysis=folder.name
        )
        return Result(moved.value, moved.warnings + automatic_checkpoint(root, ended))
