"""An item's status, from what it says, or else from where it stands."""

import re
from collections.abc import Iterable

from store.model import DEAD, KEPT, OVERTURNED, UNCLEAR
from store.sources.logs.item import Item
from store.sources.logs.roles import Role
from store.sources.logs.titles import read_title
from store.sources.logs.verdicts import (
    bare_verdict,
    decision_in,
    evidence_in,
    is_mild_praise,
    is_taken_back,
    sign_in,
    stated_verdict,
)

_END = 150  # characters
_YES, _NO = ("true", "yes", "y", "1"), ("false", "no", "n", "0")


def status_of(item: Item) -> str:
    if is_taken_back(item.text):
        return OVERTURNED
    declared = declared_status(item)
    if declared:
        return declared
    if item.context not in ("", UNCLEAR):
        return item.context
    return _reported_status(item) or UNCLEAR


def declared_status(item: Item) -> str:
    """The status that an item gives outright, which overrides that of its section."""
    fields = reversed(item.by_role.get(Role.STATUS, ()))  # a later one brings it up to date
    status = _first(_answer(label, value) for label, value in fields)
    status = status or read_title(item.heading).status
    if not status and item.form == "section":  # a cross needs no label that is understood
        status = _first(sign_in(value[:2]) for value in reversed(item.values(None)))
    if item.values(Role.FAILURE) and item.context != KEPT:
        # In a log of failures, "Status: kept for reference" does not undo "Why it failed".
        if status == KEPT and item.context == DEAD:
            return DEAD
        return status or DEAD
    return status or _status_in_passing(item)


def _status_in_passing(item: Item) -> str:
    """A verdict in a place that is not set aside for one."""
    if item.form == "row":  # any one column may hold it, such as `correctness` or `type`
        cells = item.values(Role.RESULT, None, Role.BACKGROUND)
        verdicts = [verdict for verdict in map(bare_verdict, cells) if verdict]
        if DEAD in verdicts and len(verdicts) <= 2:  # more are a table of features, with ticks
            return DEAD
    first_line = item.prose.partition("\n")[0] if item.form == "entry" else ""
    for result in (*item.values(Role.RESULT), first_line):
        opening = re.split(r"[.,:;(\n—–]| - ", result)[0]
        if status := sign_in(result[:8]) or bare_verdict(opening):
            return status
    return sign_in(first_line)


def _answer(label: str, value: str) -> str:
    """The status in a field such as `Verdict: reverted` or `kept: no`."""
    asked = bare_verdict(label)
    if not asked:
        return stated_verdict(value)
    reply = re.sub(r"^\W+", "", value.lower()).partition(" ")[0].rstrip("*.,;")
    if reply in _YES:
        return asked
    if reply in _NO:
        return DEAD if asked == KEPT else KEPT
    return bare_verdict(value)


def _reported_status(item: Item) -> str:
    """The status that an item's account implies. Its conclusion counts before the rest."""
    conclusions = [_ends(text) for text in reversed(item.values(Role.RESULT, Role.STATUS))]
    if status := _first(map(decision_in, conclusions)):
        return status
    cells = item.values(Role.STATUS, Role.RESULT, None)
    if any(map(is_mild_praise, cells)) or (item.form == "row" and KEPT in map(bare_verdict, cells)):
        return KEPT
    if status := _first(map(evidence_in, conclusions)):
        return status
    if item.form == "section" and item.values(Role.RESULT):
        return ""  # the rest tells of the trouble that it set out to cure
    texts = (item.prose, *item.values(Role.NOTES, Role.REASON, Role.LESSON), item.heading)
    account = [_ends(text) for text in texts]
    return _first(map(decision_in, account)) or _first(map(evidence_in, account))


def _ends(text: str) -> str:
    """Where a long text gives its verdict. In between, "failed" may be said of anything."""
    return text if len(text) <= 2 * _END else f"{text[:_END]} {text[-_END:]}"


def _first(statuses: Iterable[str]) -> str:
    return next(filter(None, statuses), "")
