"""Moving an analysis between tiers and phases.

`state.md` is written last, so a step that was interrupted has not happened, and can be run again.
"""

import re
from collections.abc import Callable
from pathlib import Path

from store.analyses.analysis import Analysis, read_analysis
from store.analyses.gates import failures, field_text, gate, item_text
from store.analyses.phases import TIERS, plain, rank, valid_phase, valid_tier
from store.analyses.records import decide, revise_file
from store.analyses.state import read_state, with_fields, with_progress, with_transition
from store.errors import TroddenError
from store.files.local import locked
from store.files.paths import inside
from store.files.safe import Done
from store.files.sections import add_to_section
from store.journal.draft import required
from store.words import shorten

MAX_REOPENINGS = 3


def _sound(folder: Path) -> Analysis:
    analysis = read_analysis(folder, True)
    for finding in analysis.findings:
        if finding.path.name.lower() == "state.md":
            raise TroddenError(f"{finding.path} {finding.cause}. Nothing was written.")
    return analysis


def _move(root: Path, analysis: Analysis, edit: Callable[[str], str]) -> Done[Analysis]:
    state, folder = read_state(edit(analysis.text("state.md"))), analysis.folder
    warnings = revise_file(root, folder, "progress.md", lambda text: with_progress(text, state))
    warnings += revise_file(root, folder, "state.md", edit)
    return Done(read_analysis(folder, True), warnings)


def set_tier(root: Path, folder: Path, name: str, reason: str) -> Done[Analysis]:
    tier, reason = valid_tier(name), required(reason, "reason")
    with locked(root):
        analysis = _sound(folder)
        before, phase = analysis.state.tier, plain(analysis.state.phase)
        change = f"{before} → {tier}" if before not in ("", tier) else tier
        decide(root, folder, f"Tier: {change}", reason, once=True)
        if not field_text(analysis.text("analysis_plan.md"), "Tier"):
            revise_file(
                root,
                folder,
                "analysis_plan.md",
                lambda t: add_to_section(t, "Tier Selected", [tier]),
            )
        fields = {"Tier": tier}
        # Each tier starts at its own first phase, and PSYCH has its own names for the rest.
        start = TIERS[tier][0] if phase in ("0", "0.5") else phase + "-P" * (tier == "PSYCH")
        if start != analysis.state.phase:
            fields["Phase"] = start
        return _move(
            root, analysis, lambda t: with_transition(with_fields(t, fields), f"TIER {change}")
        )


def advance(root: Path, folder: Path, force: bool = False) -> Done[Analysis]:
    """Go to the tier's next phase, or mark the last one complete."""
    with locked(root):
        analysis = _sound(folder)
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
        fields = {
            "Phase": following[0] if following else f"{state.phase} complete",
            "Active Hypotheses": str(len(analysis.standing)),
        }
        if lead:
            fields["Lead Hypothesis"] = f"{lead.id} ({lead.posterior:.0%})"
        fidelity = field_text(analysis.text("analysis_plan.md"), "Fidelity Target")
        if fidelity and not state.get("fidelity target"):
            fields["Fidelity Target"] = shorten(fidelity, 60)
        what = f"Phase {state.phase} → " + (f"Phase {following[0]}" if following else "complete")
        why = "forced past its gate" if unmet else ""
        return _move(root, analysis, lambda t: with_transition(with_fields(t, fields), what, why))


def _named_phase(analysis: Analysis, given: str) -> str:
    phase = valid_phase(given)
    return f"{plain(phase)}-P" if analysis.state.tier == "PSYCH" else phase


def reopen(root: Path, folder: Path, given: str, reason: str) -> Done[Analysis]:
    """Go back to a phase, and keep its output as a numbered pass."""
    reason = required(reason, "reason")
    with locked(root):
        analysis = _sound(folder)
        phase = _named_phase(analysis, given)
        output = analysis.output(phase)
        if output is None:
            raise TroddenError(f"Phase {phase} has no output in phase_outputs/, so it is not done.")
        names = (path.stem for path in analysis.files_in("phase_outputs"))
        passes = [int(m[1]) for n in names if (m := re.fullmatch(rf"{output.stem}_pass(\d+)", n))]
        number = max(passes, default=0) + 1
        if number > MAX_REOPENINGS:
            raise TroddenError(
                f"Phase {phase} has been reopened {MAX_REOPENINGS} times, which is the limit. "
                "Log a decision, or change the tier."
            )
        what = f"REOPEN Phase {phase} pass {number + 1}"
        warnings: tuple[str, ...] = ()
        if not analysis.state.get("last transition").startswith(what):
            warnings = _move(
                root,
                analysis,
                lambda t: with_transition(with_fields(t, {"Phase": phase}), what, reason),
            ).warnings
        output.rename(inside(root, output.with_stem(f"{output.stem}_pass{number}")))
        return Done(read_analysis(folder, True), warnings)


def skip(root: Path, folder: Path, given: str, reason: str) -> Done[Analysis]:
    """Log that a phase is left out. `advance` then passes over it."""
    reason = required(reason, "reason")
    with locked(root):
        analysis = _sound(folder)
        phase = _named_phase(analysis, given)
        if rank(phase) > 5:
            raise TroddenError(f"There is no phase {phase}: the last is 5.")
        decide(root, folder, f"SKIP Phase {phase}", reason, once=True)
        return _move(root, analysis, lambda t: with_transition(t, f"SKIP Phase {phase}", reason))
