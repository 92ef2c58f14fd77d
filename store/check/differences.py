"""What sets an idea apart from an attempt in nearly the same words: a number, or a direction."""

import re
from typing import NamedTuple

from store.check.vocabulary import NUMBER, telling_words
from store.model import Attempt
from store.words import searchable

# A figure with its unit, but not the number in a name such as PROOF-003, #12 or L^2.
_FIGURE = re.compile(rf"(?<![a-z]-)(?<![#^_{{])(?P<number>{NUMBER})(?P<unit>%|[a-z]{{0,3}}\b)")
_AROUND = 30  # characters on each side of a figure, in which to look for what it measures
_READ = 400  # characters of a text
_UP = re.compile(r"\b(rais(e|ed|ing)|increas(e|ed|ing)|higher|larger|bigger|longer|wider|deeper)\b")
_DOWN = re.compile(
    r"\b(lower(ed|ing)?(?! bound)|(decreas|reduc|halv)(e|ed|ing)|smaller|shorter|narrower|fewer)\b"
)


class _Figure(NamedTuple):
    written: str
    value: float
    unit: str
    context: frozenset[str]  # the beginnings of the words around it


def differing_number(idea: str, attempt: Attempt) -> str:
    """Such as "then 0.02, now 0.05", for the two figures that seem to measure the same thing."""
    now = _figures(idea)
    then = _figures(attempt.title) or _figures(attempt.tried)
    # A change "from 0.0 to 0.02" ends on the value that was tried, so later figures come first.
    old = [each for each in reversed(then) if each.value not in {f.value for f in now}]
    new = [each for each in reversed(now) if each.value not in {f.value for f in then}]
    pairs = [(before, after) for before in old for after in new if before.context & after.context]
    if not pairs:
        return ""
    before, after = max(pairs, key=lambda pair: _fit(*pair))
    return f"then {before.written}, now {after.written}"


def _fit(one: _Figure, other: _Figure) -> tuple[bool, int]:
    return one.unit == other.unit, len(one.context & other.context)


def opposite_direction(idea: str, attempt: Attempt) -> str:
    """Such as "then raise, now lower"."""
    then, now = _direction(attempt.title), _direction(idea)
    if then and now and then.re is not now.re:
        return f"then {then[0]}, now {now[0]}"
    return ""


def _direction(text: str) -> re.Match[str] | None:
    """The word that says up or down, unless the text says both."""
    text = searchable(text[:_READ])
    up, down = _UP.search(text), _DOWN.search(text)
    return None if up and down else up or down


def _figures(text: str) -> list[_Figure]:
    text = searchable(text[:_READ])
    figures = []
    for match in _FIGURE.finditer(text):
        around = text[max(match.start() - _AROUND, 0) : match.end() + _AROUND]
        words = (word[:4] for word in telling_words(around) if not word[0].isdecimal())
        value = float(match["number"])
        if match["unit"] == "%":
            value = round(value / 100, 12)
        figures.append(_Figure(match[0], value, match["unit"], frozenset(words)))
    return figures
