"""What earlier analyses learned, and which of it bears on something new."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from store.deadends.judgment import RESEMBLES, bar
from store.deadends.similarity import most_alike
from store.files.json_files import Json
from store.words import shorten

if TYPE_CHECKING:
    from store.analyses.analysis import Analysis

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


def dead_ends(analysis: Analysis) -> Iterator[Lesson]:
    for each in analysis.hypotheses:
        if each.status == "REFUTED":
            worst = min(each.evidence, key=lambda evidence: evidence.ratio, default=None)
            reason = worst.description if worst else ""
            yield Lesson(analysis.name, "refuted hypothesis", each.id, each.statement, reason)
    yield from (lesson for lesson in _decisions(analysis) if lesson.kind == "dropped approach")


def _decisions(analysis: Analysis) -> Iterator[Lesson]:
    for decision in analysis.decisions:
        if not decision.title.startswith(_ROUTINE):
            dropped = _DROPPED.search(f"{decision.title} {decision.reason}")
            kind = "dropped approach" if dropped else "decision"
            number = decision.heading.split()[0] if decision.heading else ""
            yield Lesson(analysis.name, kind, number, decision.title, decision.reason)


def resembling(text: str, lessons: Sequence[Lesson], share: float = 1.0) -> list[Lesson]:
    found = most_alike(text, lessons, lambda lesson: f"{lesson.title} {lesson.reason}")
    return [each.item for each in found if each.score >= share * bar(len(lessons))]


def bearing_on(description: str, analyses: Sequence[Analysis]) -> list[Lesson]:
    """Earlier findings and decisions that resemble a description, or come from a like analysis."""
    lessons = [
        lesson
        for analysis in analyses
        for lesson in (
            *(
                Lesson(analysis.name, "finding", o.id, o.title, o.finding)
                for o in analysis.observations
            ),
            *(lesson for lesson in dead_ends(analysis) if lesson.kind == "refuted hypothesis"),
            *_decisions(analysis),
        )
    ]
    alike = most_alike(description, analyses, lambda analysis: analysis.description)
    kindred = {each.item.name for each in alike if each.score >= bar(len(analyses))}
    direct = resembling(description, lessons, RESEMBLES)
    return list(dict.fromkeys([*direct, *(each for each in lessons if each.analysis in kindred)]))[
        :6
    ]


def lesson_json(lesson: Lesson) -> Json:
    return vars(lesson) | {
        "title": shorten(lesson.title, 300),
        "reason": shorten(lesson.reason, 300),
    }
