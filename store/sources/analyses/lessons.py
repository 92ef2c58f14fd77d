"""What earlier analyses learned, and which of it bears on something new."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from store.check.judgment import RESEMBLES, repeat_threshold
from store.check.similarity import most_alike
from store.files.json_files import Json
from store.files.paths import named
from store.layout import ANALYSES, analysis_folders
from store.patterns import pattern
from store.words import shorten

if TYPE_CHECKING:
    from store.sources.analyses.analysis import Analysis, Decision, Observation
    from store.sources.analyses.trackers.bayes import Estimate

_DROPPED = pattern(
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
    yield from _decisions(analysis.name, list(filter(is_dropped, analysis.decisions)))


def _decisions(name: str, decisions: Sequence[Decision]) -> Iterator[Lesson]:
    for decision in decisions:
        if not decision.title.startswith(_ROUTINE):
            kind = "dropped approach" if is_dropped(decision) else "decision"
            yield Lesson(name, kind, decision.id, decision.title, decision.reason)


def _findings(name: str, rows: Sequence[Observation]) -> Iterator[Lesson]:
    return (Lesson(name, "finding", row.id, row.title, row.finding) for row in rows)


def archived_lessons(root: Path) -> list[Lesson]:
    """What only FINDINGS.md and DECISIONS.md still know, of analyses whose folders are gone."""
    from store.sources.analyses.analysis import read_decisions, read_observations
    from store.sources.analyses.consolidate import archived

    def gone(file: str) -> list[tuple[str, str]]:
        found = archived(named(root / ANALYSES, file))
        return [(name, text) for name, text in found.items() if name not in present]

    present = {folder.name for folder in analysis_folders(root)}
    return [
        *(x for n, text in gone("FINDINGS.md") for x in _findings(n, read_observations(text))),
        *(x for n, text in gone("DECISIONS.md") for x in _decisions(n, read_decisions(text))),
    ]


def resembling(text: str, lessons: Sequence[Lesson], share: float = 1.0) -> list[Lesson]:
    # By the title alone too: a long reason must not hide the same idea.
    found = most_alike(text, lessons, lambda lesson: f"{lesson.title} {lesson.reason}")
    found += most_alike(text, lessons, lambda lesson: lesson.title)
    found.sort(key=lambda each: -each.score)
    enough = share * repeat_threshold(len(lessons))
    return list(dict.fromkeys(each.item for each in found if each.score >= enough))


def bearing_on(
    description: str, analyses: Sequence[Analysis], archived: Sequence[Lesson] = ()
) -> list[Lesson]:
    """Earlier findings and decisions that resemble a description, or come from a like analysis."""
    lessons = [*archived]
    for analysis in analyses:
        lessons += _findings(analysis.name, analysis.observations)
        lessons += (each for each in dead_ends(analysis) if each.kind == "refuted hypothesis")
        lessons += _decisions(analysis.name, analysis.decisions)
    alike = most_alike(description, analyses, lambda analysis: analysis.description)
    kindred = {each.item.name for each in alike if each.score >= repeat_threshold(len(analyses))}
    found = resembling(description, lessons, RESEMBLES)
    found += (lesson for lesson in lessons if lesson.analysis in kindred)
    return list(dict.fromkeys(found))[:6]


def lesson_json(lesson: Lesson) -> Json:
    return vars(lesson) | {
        "title": shorten(lesson.title, 300),
        "reason": shorten(lesson.reason, 300),
    }
