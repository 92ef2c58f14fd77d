"""Whether a later result bears on what stopped an attempt, and so is a reason to try it again."""

import re
from collections.abc import Sequence

from store.check.judgment import repeat_threshold
from store.check.similarity import Collection
from store.model import DEAD, Attempt

_CONFIRMS = re.compile(
    r"(?i)\b(counter-?example|impossible|hopeless|(can|will) never|cannot work"
    r"|no [\w -]{1,40} will do|confirms? (that|the (failure|dead end|blocker|obstruction))"
    r"|rules? (it |this )?out)\b"
)
_SUPPLIES = re.compile(r"(?i)\b(lack|miss|need|unblock|blocker|block(ed|s) |retry|revisit|reopen)")
_SENTENCE_END = re.compile(r"\.\s|\n")
_MARGIN = 1.3  # over a repeat's score: results on one problem share words with any of its blockers
_MOST = 3
_FIELD = 600  # characters


def blocker(attempt: Attempt) -> str:
    """Tags are left out: they name the subject, which much that is beside the point shares."""
    return " ".join((attempt.reason[:_FIELD], attempt.lesson[:_FIELD]))


def confirms_failure(text: str) -> bool:
    """Whether what has been established is that something cannot be done."""
    return bool(_CONFIRMS.search(text))


def conclusion(result: Attempt) -> str:
    return f"{result.title}\n{result.lesson or result.reason}"


def supplies(text: str, name: str) -> bool:
    """Whether a text names a dead end as in "the bound that PROOF-004 lacked"."""
    sentences = _SENTENCE_END.split(text)
    return any(name in each and _SUPPLIES.search(each) for each in sentences)


def bearing_on(attempt: Attempt, later: Sequence[Attempt], among: int) -> tuple[Attempt, ...]:
    """The later results that speak of the attempt's blocker or its "retry if", the closest first.

    `later` may be a shortlist, chosen from `among` results. The runs in a log share most of their
    words, so there only "retry if" counts.
    """
    collection, threshold = Collection(later, _finding), repeat_threshold(among)
    alike = [each for each in collection.most_alike(attempt.retry_if) if each.score >= threshold]
    for each in collection.most_alike(blocker(attempt)):
        if each.item.problem and each.score >= threshold * _MARGIN:
            alike.append(each)
    by_words = [each.item for each in alike if not each.thin]
    by_name = [each for each in later if supplies(each.text, attempt.name)]
    found = filter(_is_good_news, dict.fromkeys((*by_name, *by_words)))
    return tuple(found)[:_MOST]


def _finding(result: Attempt) -> str:
    said = (result.tried, result.reason, result.lesson) if result.problem else (result.text,)
    return " ".join((result.title, *(text[:_FIELD] for text in said)))


def _is_good_news(result: Attempt) -> bool:
    has_found_nothing = result.status == DEAD or result.outcome == "IN_PROGRESS"
    return not has_found_nothing and not confirms_failure(conclusion(result))
