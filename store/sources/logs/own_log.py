"""TRODDEN.md: the log that Trodden writes. Its values read back exactly as they were given."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from store.files import times
from store.files.markdown import dedent_value, headings, indent_value
from store.layout import OWN_LOG
from store.model import DEAD, STATUSES, Attempt, Ref, read_metrics, write_metrics

OPENING = (
    "# Dead ends\n\nWhat was tried here and did not work. `trodden failed` adds to this file.\n"
)
_FIELD = re.compile(r"^- \*\*([A-Z][a-z ]+):\*\*", re.M)


@dataclass(frozen=True)
class Failure:
    """A failure that is about to be recorded."""

    title: str
    because: str
    lesson: str = ""
    retry_if: str = ""
    metrics: Mapping[str, str] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    agent: str = ""


def failure_text(failure: Failure, time: datetime) -> str:
    values = {
        "Status": DEAD,
        "Date": times.iso(time),
        "Agent": failure.agent,
        "Reason": failure.because,
        "Lesson": failure.lesson,
        "Retry if": failure.retry_if,
        "Metrics": write_metrics(failure.metrics),
        "Tags": ", ".join(failure.tags),
    }
    fields = [f"- **{label}:** {indent_value(value)}" for label, value in values.items() if value]
    return "\n".join([f"## {failure.title}", *fields])


def own_attempts(text: str) -> list[Attempt]:
    """The items in the form that `failure_text` writes. Others are left to the general reader."""
    found = [heading for heading in headings(text) if not text.startswith(" ", heading.start)]
    ends = [*(heading.start for heading in found[1:]), len(text)]
    attempts = []
    line = 1
    position = 0
    for heading, end in zip(found, ends, strict=False):
        line += text.count("\n", position, heading.start)
        position = heading.start
        # An item is one list: whatever stands at the margin after it is something else.
        source = re.split(r"\n(?=[^\s-]|-(?! \*\*))", text[position:end])[0].rstrip()
        _, *parts = _FIELD.split(source)
        values = dict(zip(parts[::2], map(dedent_value, parts[1::2]), strict=True))
        if values.get("Status") in STATUSES:
            attempts.append(_attempt(heading.title, values, source, line))
    return attempts


def _attempt(title: str, values: dict[str, str], source: str, line: int) -> Attempt:
    tags = (tag.strip() for tag in values.get("Tags", "").split(","))
    return Attempt(
        ref=Ref("log", OWN_LOG, ""),
        status=values["Status"],
        title=title,
        path=OWN_LOG,
        line=line,
        end_line=line + source.count("\n"),
        text=source,
        timestamp=times.time_or_none(values.get("Date", "")),
        reason=values.get("Reason", ""),
        lesson=values.get("Lesson", ""),
        retry_if=values.get("Retry if", ""),
        metrics=read_metrics(values.get("Metrics", "")),
        tags=tuple(filter(None, tags)),
        agent=values.get("Agent", ""),
    )
