"""`decisions.md`: a log that only grows."""

import re
from dataclasses import dataclass
from datetime import datetime

from store.files import times
from store.files.markdown import dedent_value
from store.files.sections import sections

_STAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d)?(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?")


_LABEL = re.compile(rf"(?i)[*\[]*(D-?\d+|{_STAMP.pattern})\b[*\]]*(?:\s*[|:.—–-](?:\s+|$)|\s*)")


@dataclass(frozen=True)
class Decision:
    heading: str
    body: str
    line: int

    @property
    def title(self) -> str:
        """The heading without its number or time."""
        label = _LABEL.match(self.heading)
        return self.heading[label.end() if label else 0 :] or self.heading

    @property
    def id(self) -> str:
        """Its number or time, or else its line."""
        label = _LABEL.match(self.heading)
        return label[1] if label else f"at line {self.line}"

    @property
    def reason(self) -> str:
        _, label, value = self.body.partition("- **Reason:**")
        return dedent_value(value) if label else self.body

    @property
    def time(self) -> datetime | None:
        found = _STAMP.search(f"{self.heading} {self.body[:80]}")
        return times.time_or_none(found[0]) if found else None


def read_decisions(text: str) -> tuple[Decision, ...]:
    found, line, position = [], 1, 0
    entries = [section for section in sections(text) if section.level == 2]
    # Some logs keep their numbered entries a level deeper.
    entries += [s for s in sections(text, 3) if s.level == 3 and _LABEL.match(s.title)]
    for section in sorted(entries, key=lambda section: section.start):
        line, position = line + text.count("\n", position, section.start), section.start
        found.append(Decision(section.title, section.body, line))
    return tuple(found)
