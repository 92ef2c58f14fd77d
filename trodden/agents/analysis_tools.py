"""The MCP tools for analyses: what an agent does often. The rest is on the command line."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import Field

from store.files.json_files import Json
from store.result import Result
from store.sources.analyses import records
from store.sources.analyses.analysis import analysis_json, estimate_line
from store.sources.analyses.checklists import gate
from store.sources.analyses.folders import active_folder, within
from store.sources.analyses.gates import gate_json
from store.sources.analyses.read import read_analysis
from store.sources.analyses.recovery import next_action
from store.sources.analyses.trackers import hypotheses
from store.sources.analyses.trackers.bayes import Estimate, valid_ratio
from store.workflows import advancing

T = TypeVar("T")


def _with_warnings(done: Result[T], as_json: Callable[[T], Json]) -> Json:
    return as_json(done.value) | ({"warnings": list(done.warnings)} if done.warnings else {})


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
            "warnings": [each.sentence for each in analysis.findings],
        }

    def add_observation(title: str, finding: str) -> Json:
        """Record an observation in the active analysis."""
        return _with_warnings(records.observe(root, active_folder(root), title, finding), vars)

    def add_decision(title: str, reason: str) -> Json:
        """Log a decision in the active analysis, such as dropping an approach, and why."""
        done = records.decide(root, active_folder(root), title, reason)
        return _with_warnings(done, lambda decision: {"id": decision.id, "title": decision.title})

    def add_hypothesis(statement: str, prior: float = 0.5) -> Json:
        """Add a hypothesis to the active analysis."""
        phase = f"P{read_analysis(active_folder(root), True).state.phase or 0}"
        return _with_warnings(
            hypotheses.add_hypothesis(root, tracker(), statement, prior, phase), _estimate
        )

    def add_evidence(
        id: str,
        evidence: str,
        preset: Annotated[str, Field(description=", ".join(hypotheses.PRESETS))] = "",
        likelihood_ratio: float | None = None,
    ) -> Json:
        """Update a hypothesis with evidence, weighed by a preset or a likelihood ratio."""
        ratio = valid_ratio(hypotheses.PRESETS, preset or None, likelihood_ratio)
        return _with_warnings(
            hypotheses.update_hypothesis(root, tracker(), id, evidence, ratio), _estimate
        )

    def advance_phase(force: bool = False) -> Json:
        """Move the active analysis to its next phase. An unmet gate is explained; `force` goes on
        and is logged."""
        return _with_warnings(advancing.advance(root, active_folder(root), force), analysis_json)

    return [
        read_analysis_status,
        add_observation,
        add_decision,
        add_hypothesis,
        add_evidence,
        advance_phase,
    ]
