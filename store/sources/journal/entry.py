"""A journal entry, and the protocol's vocabulary."""

import re
from collections import Counter
from datetime import datetime
from typing import Literal, NamedTuple
from zlib import crc32

from msgspec import Struct

from store.files import times
from store.files.json_files import Json

SECTIONS = {
    "PROOF": "Proof Attempts",
    "LIT": "Literature Searches",
    "COMP": "Computations",
    "NOTE": "General Notes",
}
PROOF_STRATEGIES = (
    "direct", "contradiction", "induction", "contrapositive", "construction", "estimation",
    "reduction", "compactness", "density", "duality", "computation",
)  # fmt: skip
STRATEGIES = (*PROOF_STRATEGIES, "broad-survey", "targeted-search", "gap-identification")
OUTCOMES = ("SUCCEEDED", "PARTIAL", "IN_PROGRESS", "FAILED", "ABANDONED")
FINAL_OUTCOMES = tuple(outcome for outcome in OUTCOMES if outcome != "IN_PROGRESS")
DEAD_ENDS = ("FAILED", "ABANDONED")
SYMBOLS = {"SUCCEEDED": "✓", "PARTIAL": "◐", "IN_PROGRESS": "…", "FAILED": "✗", "ABANDONED": "⊘"}
LABELS = {
    "timestamp": "Timestamp",
    "agent": "Agent",
    "strategy": "Strategy type",
    "tags": "Tags",
    "what_tried": "What was tried",
    "outcome": "Outcome",
    "reasoning": "Reasoning",
    "artifacts": "Artifacts produced",
    "related_files": "Related files",
    "insight": "Insight/Takeaway",
}
CONFIDENCE = {"V": "verified", "S": "suggested", "~": "speculative"}

MARKER = re.compile(r"\[(?P<tier>[VS~])\*?\](?!\()(?: ?\[NC\])?")
_ID = r"(?:PROOF|LIT|COMP|NOTE)-\d{1,9}"
REFERENCE = re.compile(rf"\b(?:(?!{_ID}/)[\w-]{{1,80}}/)?{_ID}\b")
_RETRY = re.compile(r"re-?attempt of (?:\[|\*\*|`)?([A-Z]+)-(\d{1,9})", re.I)
_FORMER = re.compile(r"(?m)^- \*\*Former ID:.*")
_RESOLVES = re.compile(r"\(resolves ([A-Z]+)-(\d{1,9})\)", re.I)


def entry_id(category: str, number: int | str) -> str:
    return f"{category.upper()}-{int(number):03d}"


def normal_id(text: str) -> str:
    """`proof-3` as `PROOF-003`. Anything else only loses its case."""
    match = re.fullmatch(r"([A-Za-z]+)-(\d{1,9})", text.strip())
    return entry_id(match[1], match[2]) if match else text.strip().upper()


def outcome_words(outcome: str) -> str:
    """An outcome as a symbol and a word, so that it reads without colour."""
    if outcome in SYMBOLS:
        return f"{SYMBOLS[outcome]} {outcome.lower().replace('_', ' ')}"
    return f"? {outcome}" if has_text(outcome) else ""


def has_text(value: str) -> bool:
    """False for the words that fill a field with nothing to say."""
    return value.rstrip(".").lower() not in ("", "none", "n/a", "-")


class Fault(NamedTuple):
    """Something that an entry lacks, or has in a form that cannot be used."""

    kind: Literal["missing", "invalid"]
    field: str
    cause: str  # the rest of a sentence about the entry


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """A missing value is empty. An entry does not know its place in the file: `Journal` does.

    A struct is made, and read back from the index, several times as fast as a dataclass.
    """

    id: str
    category: str
    title: str
    time: datetime | None = None
    agent: str = ""
    strategy: str = ""
    tags: tuple[str, ...] = ()
    what_tried: str = ""
    outcome: str = ""
    reasoning: str = ""
    artifacts: str = ""
    related_files: str = ""
    insight: str = ""
    raw: str = ""  # empty for an attempt that only the index lists
    extras: tuple[tuple[str, str], ...] = ()  # (label, text) that no field holds
    faults: tuple[Fault, ...] = ()
    copy: int = 0  # above zero for the later users of one ID

    @property
    def key(self) -> str:
        """Unique in its journal, even where an ID is used twice."""
        return f"{self.id}~{self.copy + 1}" if self.copy else self.id

    @property
    def number(self) -> int:
        digits = self.id.rpartition("-")[2]
        return int(digits) if digits.isdecimal() else 0

    @property
    def is_development(self) -> bool:
        """New literature, a new computation, or a lemma that has been proved."""
        if self.category == "PROOF":
            return self.outcome == "SUCCEEDED"
        return self.category != "NOTE"

    @property
    def retry_of(self) -> str:
        found = _RETRY.findall(self.what_tried) if "ttempt of" in self.what_tried.lower() else ()
        earlier = entry_id(*found[-1]) if found else ""
        return "" if earlier == self.id else earlier

    @property
    def resolves(self) -> str:
        match = self.category == "NOTE" and _RESOLVES.search(f"{self.what_tried} {self.title}")
        return entry_id(match[1], match[2]) if match else ""

    @property
    def references(self) -> list[str]:
        """The other entries that this one names, as `ID` or `slug/ID`."""
        found = dict.fromkeys(match[0] for match in REFERENCE.finditer(_FORMER.sub("", self.raw)))
        return [name for name in found if normal_id(name) != self.id]

    @property
    def confidence(self) -> Counter[str]:
        return Counter(MARKER.findall(self.raw))


def checksum(entry: Entry) -> int:
    return crc32(entry.raw.encode())


def digest(entry: Entry) -> int:
    """Differs whenever an entry's text does, as far as matters."""
    return len(entry.raw) << 32 | checksum(entry)


def entry_json(entry: Entry, problem: str) -> Json:
    return {
        "id": entry.id,
        "problem": problem,
        "category": entry.category,
        "title": entry.title or None,
        "timestamp": times.iso(entry.time) if entry.time else None,
        "agent": entry.agent or None,
        "strategy": entry.strategy or None,
        "tags": list(entry.tags),
        "what_tried": entry.what_tried or None,
        "outcome": entry.outcome or None,
        "reasoning": entry.reasoning or None,
        "artifacts": entry.artifacts or None,
        "related_files": entry.related_files or None,
        "insight": entry.insight or None,
    }
