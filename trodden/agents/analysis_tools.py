"""The MCP tools for analyses: what an agent does often. The rest is on the command line."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from pydantic import Field

from store.analyses import records, transitions
from store.analyses.analysis import analysis_json, read_analysis
from store.analyses.folders import active_folder, within
from store.analyses.gates import gate, gate_json
from store.analyses.recovery import estimate_line, next_action
from store.analyses.trackers import hypotheses
from store.analyses.trackers.bayes import Estimate, valid_ratio
from store.files.json_files import Json


def _estimate(estimate: Estimate) -> Json:
    keys = ("id", "statement", "prior", "posterior", "status")
    return {key: getattr(estimate, key) for key in keys}


def tools(root: Path) -> list[Callable[..., Json]]:
    def tracker() -> Path:
        return within(active_folder(root), "hypotheses.json")

    def read_analysis_status() -> Json:
        """The active analysis: its phase, hypotheses, exit gate and next step. To start, close or
        set the tier of one, run `trodden analysis`."""
        analysis = read_analysis(active_folder(root), True)
        return analysis_json(analysis) | {
            "estimates": list(map(estimate_line, analysis.estimates)),
            "gate": gate_json(analysis, gate(analysis)),
            "next": next_action(analysis),
        }

    def add_observation(title: str, finding: str) -> Json:
        """Record an observation in the active analysis."""
        return dict(vars(records.observe(root, active_folder(root), title, finding).value))

    def add_decision(title: str, reason: str) -> Json:
        """Log a decision in the active analysis, such as dropping an approach, and why."""
        return {"logged": records.decide(root, active_folder(root), title, reason).value.heading}

    def add_hypothesis(statement: str, prior: float = 0.5) -> Json:
        """Add a hypothesis to the active analysis."""
        phase = f"P{read_analysis(active_folder(root), True).state.phase or 0}"
        return _estimate(hypotheses.add_hypothesis(root, tracker(), statement, prior, phase).value)

    def add_evidence(
        id: str,
        evidence: str,
        preset: Annotated[str, Field(description=", ".join(hypotheses.PRESETS))] = "",
        likelihood_ratio: float | None = None,
    ) -> Json:
        """Update a hypothesis with evidence, weighed by a preset or a likelihood ratio."""
        ratio = valid_ratio(hypotheses.PRESETS, preset or None, likelihood_ratio)
        return _estimate(hypotheses.update_hypothesis(root, tracker(), id, evidence, ratio).value)

    def advance_phase(force: bool = False) -> Json:
        """Move the active analysis to its next phase. An unmet gate is explained; `force` goes on
        and is logged."""
        return analysis_json(transitions.advance(root, active_folder(root), force).value)

    return [
        read_analysis_status,
        add_observation,
        add_decision,
        add_hypothesis,
        add_evidence,
        advance_phase,
    ]
