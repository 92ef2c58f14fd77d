"""Reading an entry in a single step, if it is in one of the usual forms.

This gives what `read_entry` would, ten times as fast.
"""

import re
from datetime import datetime
from sys import intern

from store.files.markdown import dedent_value
from store.sources.journal.entry import LABELS, OUTCOMES, STRATEGIES, Entry

_SHORT_VALUES = {
    "timestamp": r"(2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\dZ)",
    "strategy": f"({'|'.join(STRATEGIES)})",
    "tags": r"\[([\w-]++(?:, [\w-]++)*+)\]",
    "outcome": f"({'|'.join(OUTCOMES)}|N/A)",
}


def _form(line_end: str, prose: str, after: str = "") -> re.Pattern[str]:
    fields = (
        rf"{line_end}- \*\*{label}:\*\* {_SHORT_VALUES.get(name, prose)}"
        for name, label in LABELS.items()
    )
    heading = r"### (PROOF|LIT|COMP|NOTE)-(\d{3}|[1-9]\d{3,8}): (.++)"
    return re.compile(heading + "".join(fields) + after)


_STRICT = _form(r"\n", r"(\S.*+)")
# With blank lines, values that go on in indented lines, or a rule below.
_ROOMY = _form(r" *+\n++", r"(\S.*+(?:\n++  .*+)*+)", r"(?:\n++---)?")


def read_usual(raw: str) -> Entry | None:
    """The entry, or `None` if its form is not one of the usual two."""
    match = _STRICT.fullmatch(raw)
    if match:
        return _entry(match.groups(), raw)
    match = _ROOMY.fullmatch(raw)
    if match:
        return _entry(tuple(map(dedent_value, match.groups())), raw)
    return None


def _entry(values: tuple[str, ...], raw: str) -> Entry | None:
    kind, number, title, stamp, agent, strategy, tags, tried, outcome, why, made, files, insight = (
        values
    )
    try:
        time = datetime.fromisoformat(stamp)
    except ValueError:
        return None
    # What most entries have in common is kept once.
    return Entry(
        id=f"{kind}-{number}",
        category=intern(kind),
        title=title.strip(),
        time=time,
        agent=intern(agent.rstrip()),
        strategy=intern(strategy),
        tags=tuple(dict.fromkeys(map(intern, tags.split(", ")))),
        what_tried=tried.rstrip(),
        outcome=intern(outcome),
        reasoning=why.rstrip(),
        artifacts=intern(made.rstrip()),
        related_files=intern(files.rstrip()),
        insight=insight,
        raw=raw,
    )
