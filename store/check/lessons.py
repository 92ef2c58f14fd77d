"""Which of earlier analyses' lessons bear on a new one."""

from collections.abc import Sequence
from pathlib import Path

from store.check.judgment import RESEMBLES, repeat_threshold
from store.check.similarity import most_alike
from store.model import Attempt
from store.sources.analyses.analysis import Analysis
from store.sources.analyses.attempts import analysis_lessons, archived_lessons
from store.words import shorten

_MOST = 6


def bearing_on(root: Path, description: str, analyses: Sequence[Analysis]) -> list[Attempt]:
    """The lessons that resemble a description, and then those of analyses on the same subject."""
    lessons = archived_lessons(root)
    for analysis in analyses:
        lessons += analysis_lessons(root, analysis)
    enough = RESEMBLES * repeat_threshold(len(lessons))
    found = [each.item for each in most_alike(description, lessons, _gist) if each.score >= enough]
    alike = most_alike(description, analyses, lambda analysis: analysis.description)
    same = {each.item.name for each in alike if each.score >= repeat_threshold(len(analyses))}
    found += [lesson for lesson in lessons if lesson.ref.owner in same]
    return list(dict.fromkeys(found))[:_MOST]


def _gist(lesson: Attempt) -> str:
    """The title counts twice, so that a long reason does not hide the same idea."""
    return f"{lesson.title} {lesson.title} {shorten(lesson.reason, 200)}"
