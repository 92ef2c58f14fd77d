"""What earlier analyses learned, and which of it bears on something new."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from store.files.json_files import Json
from store.files.paths import named
from store.layout import ANALYSES, analysis_folders
from store.words import shorten

if TYPE_CHECKING:
    from store.sources.analyses.analysis import Analysis
    from store.sources.analyses.decisions import Decision
    from store.sources.analyses.observations import Observation
    from store.sources.analyses.trackers.bayes import Estimate

_DROPPED = re.compile(
    r"(?i)\b(drop|abandon|reject|discard|refut|falsif|pivot|rul\w+ out|g[ai]v\w+ up|dead.end"
    r"|stop(ped)? (using|trying)|did not work|didn't work|failed)"
)
_ROUTINE = ("Tier", "SKIP", "Forced past")


@dataclass(frozen=True)
class Lesson:
    analysis: str
    kind: str  # refuted hypothesis, dropped approach, decision or finding
    id: str
    title: str
    reason: str

    @property
    def line(self) -> str:
        reason = f": {shorten(self.reason, 200)}" if self.reason else ""
        return f"{shorten(self.title, 140)} ({self.kind} {self.id} in {self.analysis}){reason}"


def refutation(hypothesis: Estimate) -> str:
    """The evidence that told most against it."""
    worst = min(hypothesis.evidence, key=lambda evidence: evidence.ratio, default=None)
    return worst.description if worst else ""


def is_dropped(decision: Decision) -> bool:
    is_routine = decision.title.startswith(_ROUTINE)
    return not is_routine and bool(_DROPPED.search(f"{decision.title} {decision.reason}"))


def dead_ends(analysis: Analysis) -> Iterator[Lesson]:
    for each in analysis.hypotheses:
        if each.status == "REFUTED":
            reason = refutation(each)
            yield Lesson(analysis.name, "refuted hypothesis", each.id, each.statement, reason)
    yield from decision_lessons(analysis.name, list(filter(is_dropped, analysis.decisions)))


def decision_lessons(name: str, decisions: Sequence[Decision]) -> Iterator[Lesson]:
    for decision in decisions:
        if not decision.title.startswith(_ROUTINE):
            kind = "dropped approach" if is_dropped(decision) else "decision"
            yield Lesson(name, kind, decision.id, decision.title, decision.reason)


def finding_lessons(name: str, rows: Sequence[Observation]) -> Iterator[Lesson]:
    return (Lesson(name, "finding", row.id, row.title, row.finding) for row in rows)


def archived_lessons(root: Path) -> list[Lesson]:
    """What only FINDINGS.md and DECISIONS.md still know, of analyses whose folders are gone."""
    from store.sources.analyses.consolidate import archived
    from store.sources.analyses.decisions import read_decisions
    from store.sources.analyses.observations import read_observations

    def gone(file: str) -> list[tuple[str, str]]:
        found = archived(named(root / ANALYSES, file))
        return [(name, text) for name, text in found.items() if name not in present]

    present = {folder.name for folder in analysis_folders(root)}
    return [
        *(
            x
            for n, text in gone("FINDINGS.md")
            for x in finding_lessons(n, read_observations(text))
        ),
        *(x for n, text in gone("DECISIONS.md") for x in decision_lessons(n, read_decisions(text))),
    ]


def lesson_json(lesson: Lesson) -> Json:
    return vars(lesson) | {
        "title": shorten(lesson.title, 300),
        "reason": shorten(lesson.reason, 300),
    }
