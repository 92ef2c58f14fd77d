"""An analysis as read. A file that cannot be read is a finding, and hides nothing else."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from store.errors import Finding
from store.files import times
from store.files.documents import Document, documents, read_document, text_if_any
from store.files.json_files import Json
from store.files.markdown import dedent_value
from store.files.paths import files_under, named, relative
from store.files.sections import sections
from store.files.text import Unreadable
from store.layout import analysis_folders
from store.sources.analyses.consolidate import is_merged
from store.sources.analyses.folders import read_pointers, stays_in
from store.sources.analyses.observations import Observation as Observation
from store.sources.analyses.observations import read_observations as read_observations
from store.sources.analyses.phases import output_names
from store.sources.analyses.state import State, read_state
from store.sources.analyses.trackers.bayes import Estimate
from store.sources.analyses.trackers.beliefs import read_beliefs
from store.sources.analyses.trackers.hypotheses import read_hypotheses
from store.sources.analyses.trackers.rapid import Assessment, read_rapid

T = TypeVar("T")

_STAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d)?(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?")
_LABEL = re.compile(rf"(?i)[*\[]*(D-?\d+|{_STAMP.pattern})\b[*\]]*(?:\s*[|:.—–-](?:\s+|$)|\s*)")


@dataclass(frozen=True)
class Decision:
    heading: str
    body: str
    line: int

    @property
    def title(self) -> str:
        """The heading without its number or time."""
        label = _LABEL.match(self.heading)
        return self.heading[label.end() if label else 0 :] or self.heading

    @property
    def id(self) -> str:
        """Its number or time, or else its line."""
        label = _LABEL.match(self.heading)
        return label[1] if label else f"at line {self.line}"

    @property
    def reason(self) -> str:
        _, label, value = self.body.partition("- **Reason:**")
        return dedent_value(value) if label else self.body

    @property
    def time(self) -> datetime | None:
        found = _STAMP.search(f"{self.heading} {self.body[:80]}")
        return times.time_or_none(found[0]) if found else None


@dataclass(frozen=True, eq=False)
class Analysis:
    folder: Path
    documents: tuple[Document, ...]
    active: bool
    state: State
    hypotheses: tuple[Estimate, ...]
    beliefs: tuple[Estimate, ...]
    rapid: Assessment | None
    decisions: tuple[Decision, ...]
    observations: tuple[Observation, ...]
    findings: tuple[Finding, ...]
    merged: bool = False  # the scripts close an analysis without writing a summary

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def description(self) -> str:
        return self.state.get("system") or self.name

    @property
    def status(self) -> str:
        if self.active:
            return "active"
        return "closed" if self.merged or self.file("summary.md") else "paused"

    @property
    def estimates(self) -> tuple[Estimate, ...]:
        """What the gates weigh: beliefs in the PSYCH tier, and otherwise hypotheses."""
        return self.beliefs if self.state.tier == "PSYCH" else self.hypotheses

    @property
    def standing(self) -> list[Estimate]:
        return [estimate for estimate in self.estimates if estimate.status != "REFUTED"]

    @property
    def lead(self) -> Estimate | None:
        return max(self.standing, key=lambda estimate: estimate.posterior, default=None)

    @property
    def last_activity(self) -> datetime | None:
        return max(filter(None, (document.modified for document in self.documents)), default=None)

    def file(self, *names: str) -> Path | None:
        """The first of these files that exists, in any letter case."""
        paths = {relative(self.folder, each.path).lower(): each.path for each in self.documents}
        return next((paths[name.lower()] for name in names if name.lower() in paths), None)

    def output(self, phase: str) -> Path | None:
        return self.file(*(f"phase_outputs/{name}" for name in output_names(phase)))

    def files_in(self, folder: str) -> list[Path]:
        parent = named(self.folder, folder)
        return [each.path for each in self.documents if each.path.parent == parent]

    def text(self, path: Path | str | None) -> str:
        """A file's text, or nothing if it is missing, unreadable or a link that leads out."""
        path = self.file(path) if isinstance(path, str) else path
        return text_if_any(path) if path and stays_in(self.folder, path) else ""


def read_decisions(text: str) -> tuple[Decision, ...]:
    found, line, position = [], 1, 0
    entries = [section for section in sections(text) if section.level == 2]
    # Some logs keep their numbered entries a level deeper.
    entries += [s for s in sections(text, 3) if s.level == 3 and _LABEL.match(s.title)]
    for section in sorted(entries, key=lambda section: section.start):
        line, position = line + text.count("\n", position, section.start), section.start
        found.append(Decision(section.title, section.body, line))
    return tuple(found)


def read_analysis(folder: Path, active: bool) -> Analysis:
    listed = documents(files_under(folder))
    findings = []

    def attempt(name: str, read: Callable[[Path], T], otherwise: T) -> T:
        path = named(folder, name)
        try:
            if path.is_symlink() and not stays_in(folder, path):
                raise Unreadable(path, "it is a link that leads outside the analysis's folder")
            return read(path) if os.path.lexists(path) or name == "state.md" else otherwise
        except Unreadable as error:
            findings.append(Finding(path, 1, f"cannot be read: {error.cause}"))
            return otherwise

    state = read_state(attempt("state.md", read_document, ""))
    if not findings and not state.phase:
        cause = f"names no phase ('{state.fields.get('phase', '')[:60]}'); write '## Phase: 1'"
        findings.append(Finding(named(folder, "state.md"), 1, cause))
    return Analysis(
        folder,
        listed,
        active,
        state,
        hypotheses=attempt("hypotheses.json", read_hypotheses, ()),
        beliefs=attempt("beliefs.json", read_beliefs, ()),
        rapid=attempt("rapid_assessment.json", read_rapid, None),
        decisions=read_decisions(attempt("decisions.md", read_document, "")),
        observations=read_observations(attempt("observations.md", read_document, "")),
        findings=tuple(findings),
        merged=not active and is_merged(folder),
    )


def in_order(analyses: Sequence[Analysis]) -> list[Analysis]:
    """The active one first, and then the newest."""
    return sorted(
        analyses,
        key=lambda a: (a.active, a.name[:19], a.last_activity or times.EPOCH),
        reverse=True,
    )


def read_analyses(root: Path) -> list[Analysis]:
    active = read_pointers(root)[0]
    return in_order([read_analysis(folder, folder == active) for folder in analysis_folders(root)])


def analysis_json(analysis: Analysis) -> Json:
    state, lead = analysis.state, analysis.lead
    return {
        "name": analysis.name,
        "path": str(analysis.folder),
        "description": analysis.description,
        "status": analysis.status,
        "active": analysis.active,
        "tier": state.tier or None,
        "phase": state.phase or None,
        "phases": [{"phase": phase, "standing": standing} for phase, standing in state.strip],
        "confidence": state.get("confidence") or None,
        "lead": lead and {"id": lead.id, "statement": lead.statement, "posterior": lead.posterior},
        "hypotheses": len(analysis.estimates),
        "observations": len(analysis.files_in("observations")),
        "decisions": len(analysis.decisions),
    }
