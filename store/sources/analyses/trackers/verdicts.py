"""Red flags, coherence checks, and the verdict that follows from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from store.files.json_files import Json
from store.sources.analyses.trackers.records import Record, Series, one_of, timestamp
from store.words import as_value, count, required

CATEGORIES = ("methodology", "documentation", "results", "claims", "tool_worship", "statistical")
SEVERITIES = ("minor", "major", "critical")
PASS, FAIL = "PASS", "FAIL"


@dataclass(frozen=True)
class Flag:
    id: str
    category: str
    description: str
    severity: str
    stored: Json = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True)
class Check:
    """A coherence check."""

    name: str
    status: str
    notes: str

    @property
    def passed(self) -> bool:
        return self.status == PASS


class Verdict(NamedTuple):
    verdict: str
    reason: str


def parse_flag(record: Record) -> Flag:
    return Flag(
        record.text("id"),
        record.text("category").strip().lower(),
        record.text("description"),
        record.text("severity", "major").strip().lower(),
        record.data,
    )


def new_flag(series: Series, data: Json, category: str, description: str, severity: str) -> Flag:
    record = series.add(
        data,
        category=one_of(category, CATEGORIES, "flag category"),
        description=required(description, "flag's description", "description"),
        severity=one_of(severity, SEVERITIES, "severity"),
        timestamp=timestamp(),
    )
    return parse_flag(record)


def new_check(name: str, passed: bool, notes: str) -> Check:
    return Check(required(name, "check's type", "name"), PASS if passed else FAIL, as_value(notes))


def judge(flags: Sequence[Flag], checks: Sequence[Check], suspicious: int = 0) -> Verdict:
    """The gravest verdict that applies. `suspicious` counts the calibrations found so."""
    total = len(flags)
    spread = len({flag.category for flag in flags})
    critical = [flag.id for flag in flags if flag.severity == "critical"]
    failed = list(dict.fromkeys(check.name for check in checks if check.status == FAIL))
    across = f"flags in {spread} categories"
    calibrations = f"{suspicious} suspicious calibration(s)"
    grounds = {
        "REJECT": (
            (bool(critical), f"critical flag: {', '.join(critical)}"),
            (bool(failed), f"failed coherence check: {', '.join(failed)}"),
            (total > 5, f"{total} flags are too many to overlook"),
            (spread >= 4, across),
        ),
        "DOUBTFUL": (
            (total >= 4, f"{total} flags cast serious doubt"),
            (spread >= 3, across),
            (suspicious >= 2, calibrations),
        ),
        "SKEPTICAL": (
            (total >= 2, f"{total} flags warrant increased scrutiny"),
            (suspicious >= 1, calibrations),
        ),
    }
    for verdict, tests in grounds.items():
        reasons = [reason for applies, reason in tests if applies]
        if reasons:
            return Verdict(verdict, "; ".join(reasons))
    return Verdict("CREDIBLE", f"{count(total, 'flag')}, and no failed coherence check")
