"""Moving an analysis between tiers and phases.

`state.md` is written last, so a step that was interrupted has not happened, and can be run again.
"""

import re
from collections.abc import Callable
from pathlib import Path

from store.errors import TroddenError
from store.files.local import locked
from store.files.paths import inside
from store.files.sections import add_to_section
from store.result import Result
from store.sources.analyses.analysis import Analysis
from store.sources.analyses.checklists import field_text
from store.sources.analyses.phases import TIERS, output_names, plain, rank, valid_phase, valid_tier
from store.sources.analyses.read import read_analysis
from store.sources.analyses.records import decide, require_sound, revise_file
from store.sources.analyses.state import read_state, with_fields, with_progress, with_transition
from store.words import required

MAX_REOPENINGS = 3


def sound_analysis(folder: Path) -> Analysis:
    analysis = read_analysis(folder, True)
    require_sound(analysis, "state.md")
    return analysis


def change_state(root: Path, analysis: Analysis, edit: Callable[[str], str]) -> Result[Analysis]:
    state, folder = read_state(edit(analysis.text("state.md"))), analysis.folder
    warnings = revise_file(root, folder, "progress.md", lambda text: with_progress(text, state))
    warnings += revise_file(root, folder, "state.md", edit)
    return Result(read_analysis(folder, True), warnings)


def _phase_in(tier: str, analysis: Analysis) -> str:
    """Where a new tier goes on: at the first earlier phase that it adds, or else at this one."""
    state = analysis.state
    had = {*map(plain, TIERS[state.tier or "STANDARD"]), *state.phases_after("SKIP")}
    for phase in TIERS[tier]:
        if (
            rank(phase) < rank(state.phase)
            and plain(phase) not in had
            and not analysis.output(phase)
        ):
            return phase
    same_phase = plain(state.phase)
    if tier == "PSYCH":
        same_phase += "-P"
    return max(same_phase, TIERS[tier][0], key=rank)


def set_tier(root: Path, folder: Path, name: str, reason: str) -> Result[Analysis]:
    tier, reason = valid_tier(name), required(reason, "reason")
    with locked(root):
        analysis = sound_analysis(folder)
        before = analysis.state.tier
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
        start = _phase_in(tier, analysis)
        if start != analysis.state.phase:
            fields["Phase"] = start
        return change_state(
            root, analysis, lambda t: with_transition(with_fields(t, fields), f"TIER {change}")
        )


def _named_phase(analysis: Analysis, given: str) -> str:
    phase = valid_phase(given)
    return f"{plain(phase)}-P" if analysis.state.tier == "PSYCH" else phase


def _go_back(root: Path, analysis: Analysis, phase: str, what: str, why: str) -> Result[Analysis]:
    return change_state(
        root, analysis, lambda t: with_transition(with_fields(t, {"Phase": phase}), what, why)
    )


def reopen(root: Path, folder: Path, given: str, reason: str) -> Result[Analysis]:
    """Go back to a phase, and keep its output as a numbered pass."""
    reason = required(reason, "reason")
    with locked(root):
        analysis = sound_analysis(folder)
        phase = _named_phase(analysis, given)
        output = analysis.output(phase)
        passed_over = plain(phase) in analysis.state.phases_after("SKIP")
        if output is None and passed_over and rank(phase) <= rank(analysis.state.phase):
            return _go_back(root, analysis, phase, f"REOPEN Phase {phase}", reason)
        if output is None:
            raise TroddenError(f"Phase {phase} has no output in phase_outputs/, so it is not done.")
        stems = "|".join(Path(name).stem for name in output_names(phase))
        names = (path.stem for path in analysis.files_in("phase_outputs"))
        passes = [int(m[1]) for n in names if (m := re.fullmatch(rf"(?i)(?:{stems})_pass(\d+)", n))]
        number = max(passes, default=0) + 1
        if number > MAX_REOPENINGS:
            raise TroddenError(
                f"Phase {phase} has been reopened {MAX_REOPENINGS} times, which is the limit. "
                "Log a decision, or change the tier."
            )
        what = f"REOPEN Phase {phase} pass {number + 1}"
        warnings: tuple[str, ...] = ()
        if not analysis.state.get("last transition").startswith(what):
            warnings = _go_back(root, analysis, phase, what, reason).warnings
        output.rename(inside(root, output.with_stem(f"{output.stem}_pass{number}")))
        return Result(read_analysis(folder, True), warnings)


def skip(root: Path, folder: Path, given: str, reason: str) -> Result[Analysis]:
    """Log that a phase is left out. `advance` then passes over it."""
    reason = required(reason, "reason")
    with locked(root):
        analysis = sound_analysis(folder)
        phase = _named_phase(analysis, given)
        if rank(phase) > 5:
            raise TroddenError(f"There is no phase {phase}: the last is 5.")
        if rank(phase) < rank(analysis.state.phase) and analysis.output(phase):
            raise TroddenError(f"Phase {phase} is already done, so it cannot be skipped.")
        decide(root, folder, f"SKIP Phase {phase}", reason, once=True)
        return change_state(
            root, analysis, lambda t: with_transition(t, f"SKIP Phase {phase}", reason)
        )
