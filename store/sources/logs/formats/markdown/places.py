"""What the headings above a part of a Markdown log say about it."""

import re
from dataclasses import dataclass

from store.model import DEAD, UNCLEAR
from store.sources.logs.group_headings import group_status
from store.sources.logs.titles import read_title
from store.sources.logs.verdicts import any_of

# Headings of what a log holds beside its attempts.
_LAST_WORDS = any_of(
    """summary, overview, introduction, purpose, template, see also, contents, themes, insights,
    lessons, learnings, learned, takeaways, guidelines, principles, priorities, conclusions?,
    appendix, glossary, legend, checklist, conventions, recommendations, maintenance,
    contributing, methodology, limitations, notes"""
)
_FIRST_WORDS = any_of(
    r"""tl;?dr, implications, lessons, current, key (takeaways|insights|findings),
    (summary|patterns?|index|statistics)(?=$| (of|for|from|so far|across|table)\b| ?[:(—–-])"""
)
# These may also end an idea, as in "A partial index". They make an aside only with a vague word.
_SUBJECTS = "(formato?|references?|index|patterns|rules|statistics|instructions|constraints)"
_VAGUE = any_of(
    """key, common, general, main, quick, entry, log, hard, known, recurring, observed, important,
    design, failure, ground, golden, update, experiment, cross-cutting, summary, and"""
)
_ASIDE = re.compile(
    rf"(\b{_LAST_WORDS}|(^|\b{_VAGUE} ){_SUBJECTS})( \(.*\))?$|^{_FIRST_WORDS}\b", re.I
)
# These open an aside even if it goes on to speak of failures.
_ABOUT = re.compile(
    any_of(
        r"""how to, about, why, when to, usage, using this, meta, common (themes|patterns|threads),
        what (was|we|i) (learn\w+|know), what .*(not|n.t) (been )?(touched|changed),
        what .* (imply|implies|means?|tells? us)"""
    )
    + r"\b",
    re.I,
)


@dataclass(frozen=True)
class Place:
    context: str  # a status; UNCLEAR among attempts of any outcome; nothing if none is expected
    gathers: bool  # the nearest heading announces attempts, as "What didn't work" does
    date: str = ""
    is_top: bool = False  # directly under the file's title
    is_aside: bool = False  # under a heading such as "Summary", which only goes over things again
    heading: str = ""  # that announces them; empty if the file as a whole does


def is_aside(heading: str) -> bool:
    if _ABOUT.match(heading):
        return not re.match(r"(?i)why .*(these|they|approaches|attempts) .*fail", heading)
    return bool(_ASIDE.search(heading)) and group_status(heading) != DEAD


def place_below(heading: str, above: Place, is_label: bool) -> Place:
    """`is_label` says that the heading names a field, as "Results" does."""
    title = read_title(heading)
    date = title.date or above.date
    announced = group_status(heading)
    if is_aside(title.idea):
        return Place("", False, date, is_aside=above.context == DEAD or above.is_aside)
    if announced == UNCLEAR:
        return Place(title.status or above.context or UNCLEAR, True, date, heading=heading)
    if announced:
        return Place(announced, True, date, heading=heading)
    if is_label:
        return Place("", False, date)
    if not title.idea:  # a day in a diary
        return Place(title.status or above.context or UNCLEAR, above.context == DEAD, date)
    return Place(title.status or above.context, False, date)
