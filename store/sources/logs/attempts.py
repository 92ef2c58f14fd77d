"""Turning a log's items into attempts, each with a name that lasts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from zlib import crc32

from store.files import times
from store.model import DEAD, KEPT, Attempt, Ref, Run, oldest_first
from store.sources.logs.item import Goal, Item
from store.sources.logs.roles import Role
from store.sources.logs.rows import has_words
from store.sources.logs.runs import find_runs, measurements
from store.sources.logs.status import status_of
from store.sources.logs.titles import DATE, read_title, split_idea, without_markup
from store.sources.logs.verdicts import decision_in, evidence_in
from store.words import shorten, slugify

_TITLE_LENGTH = 200
_COMMIT = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{7,40}\b")
# val_loss=3.2, or "accuracy: 91%"
_NAMED_FIGURE = re.compile(
    r"\b([A-Za-z][\w/@.-]*)\s*[=:]\s*([-+]?\d+(?:\.\d+)?(?:e-?\d+)?%?)(?![\w.]\w)"
)
_RETRY_WORDS = ("retry", "re-try", "revisit", "reconsider", "reopen", "try again")
_IN_SENTENCE = r"(?:[^.;!\n]|\.(?=\S))"
_RETRY_SENTENCE = re.compile(
    rf"(?:^|(?<=[.;!] )){_IN_SENTENCE}{{0,80}}\b(?:{'|'.join(_RETRY_WORDS)})"
    rf"[^.;!\n]{{0,20}}\b(?:if|when|once|unless|after|until)\b{_IN_SENTENCE}*\.?",
    re.I | re.M,
)
_TAG = re.compile(r"[^\s,;#`\[\]][^,;#`\[\]]*(?<! )")  # whatever lies between , ; # ` [ ]
_RERUN = re.compile(r"(?i)\b(re-?run|confirm|reproduc|replicat)")


def make_attempts(path: str, items: Sequence[Item], goals: Sequence[Goal] = ()) -> list[Attempt]:
    statuses = {item.line: status_of(item) for item in items}
    runs = find_runs(items, statuses, goals)
    return [_attempt(path, item, statuses[item.line], runs.get(item.line)) for item in items]


def _attempt(path: str, item: Item, status: str, run: Run | None) -> Attempt:
    title = _title(item)
    if status == DEAD and run and run.difference == 0 and _RERUN.search(title):
        status = KEPT  # it only confirmed the best run, and was discarded as nothing new
    tried, reason = _account(item)
    metrics = measurements(item)
    for value in item.values(Role.METRICS, Role.RESULT):
        metrics |= _NAMED_FIGURE.findall(without_markup(value[:1000]))
    if run and "metric" in metrics:
        metrics = {run.metric: metrics.pop("metric")} | metrics
    return Attempt(
        ref=Ref("log", path, ""),
        status=status,
        title=title,
        path=path,
        line=item.line,
        end_line=item.end_line,
        text=item.text,
        timestamp=_time(item),
        tried=tried,
        reason=reason,
        lesson="\n".join(item.values(Role.LESSON)),
        retry_if=item.first(Role.RETRY_IF)
        or _retry_sentence(reason if item.form == "row" else item.text),
        metrics=metrics,
        commit=_commit(item),
        tags=tuple(_TAG.findall(item.first(Role.TAGS))),
        outcome=shorten(without_markup(item.first(Role.STATUS)), 80),
        run=run,
    )


def _title(item: Item) -> str:
    """The heading's idea. Where a heading is only a number or a date, the account's first words."""
    title = read_title(item.heading).idea
    if not title:
        account = item.first(Role.TITLE, Role.IDEA) or item.prose or item.heading
        title = without_markup(split_idea(account.partition("\n")[0])[0])
    return shorten(title or item.text, _TITLE_LENGTH)


def _account(item: Item) -> tuple[str, str]:
    """What was tried, and why it came out as it did."""
    tried = "\n".join(filter(has_words, item.values(Role.IDEA)))
    reasons = item.values(Role.FAILURE) or item.values(Role.REASON)
    if not reasons:
        reasons = [value for value in item.values(Role.RESULT) if _explains(value)]
    if reasons:
        return tried or item.prose, "\n".join(reasons)
    return tried, "\n".join(filter(None, (item.prose, *item.values(Role.NOTES))))


def _explains(result: str) -> bool:
    """As "diverged" does, and a bare figure or "failed" does not."""
    return " " in result or bool(evidence_in(result) and not decision_in(result))


def _retry_sentence(text: str) -> str:
    """A sentence such as "Worth revisiting if the batch grows"."""
    lowered = text.lower()
    if not any(word in lowered for word in _RETRY_WORDS):
        return ""
    found = _RETRY_SENTENCE.search(text)
    return found[0].strip("-* ") if found else ""


def _time(item: Item) -> datetime | None:
    for text in (*item.values(Role.DATE), read_title(item.heading).date, item.date):
        time = times.time_or_none(text) if len(text) < 40 else None
        if not time and (date := re.search(DATE, text)):
            time = times.time_or_none(date[0])
        if time:
            return time
    return None


def _commit(item: Item) -> str:
    mentioned = re.search(r"(?i)\bcommit\W{1,3}\w+", item.text)
    found = _COMMIT.search(item.first(Role.COMMIT) or (mentioned[0] if mentioned else ""))
    return found[0] if found else ""


def with_refs(attempts: Sequence[Attempt]) -> tuple[Attempt, ...]:
    """Name each after its title. Of several with one title, the later add a code for their text."""
    keys: dict[int, str] = {}
    taken = set()
    for attempt in oldest_first(attempts):
        key = slugify(attempt.title) or "item"
        code = format(crc32(attempt.text.encode(errors="replace")), "08x")
        while key in taken:
            key = f"{key}-{code[:6]}"
        taken.add(key)
        keys[id(attempt)] = key
    return tuple(replace(each, ref=Ref("log", each.path, keys[id(each)])) for each in attempts)
