"""Which of earlier analyses' lessons bear on something new."""

from __future__ import annotations

from collections.abc import Sequence

from store.check.judgment import RESEMBLES, repeat_threshold
from store.check.similarity import most_alike
from store.sources.analyses.analysis import Analysis
from store.sources.analyses.lessons import Lesson, dead_ends, decision_lessons, finding_lessons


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
        lessons += finding_lessons(analysis.name, analysis.observations)
        lessons += (each for each in dead_ends(analysis) if each.kind == "refuted hypothesis")
        lessons += decision_lessons(analysis.name, analysis.decisions)
    alike = most_alike(description, analyses, lambda analysis: analysis.description)
    kindred = {each.item.name for each in alike if each.score >= repeat_threshold(len(analyses))}
    found = resembling(description, lessons, RESEMBLES)
    found += (lesson for lesson in lessons if lesson.analysis in kindred)
    return list(dict.fromkeys(found))[:6]
