"""`rapid_assessment.json`: a quick judgment of one claim."""

import math
import re
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import TypeVar

from store.errors import TroddenError, did_you_mean
from store.result import Result
from store.sources.analyses.trackers.calibration import (
    BOUNDS,
    SUSPICIOUS,
    UNKNOWN,
    Calibration,
    assess,
)
from store.sources.analyses.trackers.contents import NOT_STARTED, Assessment
from store.sources.analyses.trackers.files import Layout, read, update
from store.sources.analyses.trackers.records import Json, Record, Series, timestamp
from store.sources.analyses.trackers.verdicts import (
    FAIL,
    PASS,
    Check,
    Flag,
    judge,
    new_flag,
    parse_flag,
)
from store.words import as_value, fold, required, shorten

T = TypeVar("T")

FILE_NAME = "rapid_assessment.json"

_FLAGS = Series("flag", "red_flags", "F", "next_flag_id")


def _parse(file: Record) -> Assessment | None:
    assessment = _parse_assessment(file)
    begun = assessment.id or assessment.claim
    contents = assessment.checks or assessment.flags or assessment.calibrations
    return assessment if begun or contents else None


def _parse_assessment(file: Record) -> Assessment:
    checks = tuple(
        Check(name, PASS if record.truth("passed") else FAIL, record.text("notes", ""))
        for name, record in file.named_records("coherence_checks").items()
    )
    flags = tuple(map(parse_flag, file.records(_FLAGS.key)))
    calibrations = tuple(map(_parse_calibration, file.records("calibrations")))
    verdict, reason = judge(flags, checks, sum(c.assessment == SUSPICIOUS for c in calibrations))
    return Assessment(
        id=file.text("id", ""),
        claim=file.text("title", ""),
        created=file.time("created"),
        checks=checks,
        flags=flags,
        calibrations=calibrations,
        notes=file.text("notes", ""),
        verdict=verdict,
        reason=reason,
        recorded=bool(file.text("verdict", "").strip()),
        stored=file.data,
    )


def _parse_calibration(record: Record) -> Calibration:
    return Calibration(
        record.text("metric"),
        record.number("value"),
        record.text("domain", ""),
        record.text("assessment").strip().lower(),
        record.text("reason", ""),
    )


_LAYOUT = Layout(
    blank={
        "id": "",
        "title": "",
        "created": "",
        "coherence_checks": {},
        "red_flags": [],
        "calibrations": [],
        "notes": "",
        "verdict": None,
        "verdict_reason": "",
        "next_flag_id": 1,
    },
    marks=("title",),
    series=(_FLAGS,),
    parse=_parse,
)


def read_rapid(path: Path) -> Assessment | None:
    return read(path, _LAYOUT)


def start_assessment(
    root: Path | None, path: Path, claim: str, force: bool = False
) -> Result[Assessment]:
    def change(data: Json) -> Assessment:
        if not force and (earlier := _parse(Record(data))):
            raise TroddenError(
                f"{path.name} already assesses '{shorten(earlier.claim, 60)}'. "
                "Add --force to replace that, or name another --file."
            )
        now = timestamp()
        id = "A" + re.sub(r"\D", "", now)[:14]
        data.update(deepcopy(_LAYOUT.blank), id=id, title=required(claim, "claim"), created=now)
        return _parse_assessment(Record(data))

    return update(root, path, _LAYOUT, change)


def _amend(root: Path | None, path: Path, change: Callable[[Json], T]) -> Result[T]:
    """Change a started assessment. A verdict that is already recorded is kept true."""

    def amend(data: Json) -> T:
        before = _parse(Record(data))
        if not before:
            raise TroddenError(NOT_STARTED)
        value = change(data)
        if before.recorded:
            _record_verdict(data)
        return value

    return update(root, path, _LAYOUT, amend)


def _record_verdict(data: Json) -> Assessment:
    found = _parse_assessment(Record(data))
    data.update(verdict=found.verdict, verdict_reason=found.reason)
    return _parse_assessment(Record(data))


def record_verdict(root: Path | None, path: Path) -> Result[Assessment]:
    return _amend(root, path, _record_verdict)


def set_check(
    root: Path | None, path: Path, name: str, passed: bool, notes: str = ""
) -> Result[Check]:
    """An assessment keeps one result for each type of check: the latest."""
    check = Check(required(name, "check's type"), PASS if passed else FAIL, as_value(notes))

    def change(data: Json) -> Check:
        result = data["coherence_checks"].setdefault(check.name, {})
        result.update(passed=passed, notes=check.notes, timestamp=timestamp())
        return check

    return _amend(root, path, change)


def add_flag(
    root: Path | None, path: Path, category: str, description: str, severity: str = "major"
) -> Result[Flag]:
    return _amend(root, path, lambda data: new_flag(_FLAGS, data, category, description, severity))


def remove_flag(root: Path | None, path: Path, id: str) -> Result[Flag]:
    return _amend(root, path, lambda data: parse_flag(_FLAGS.remove(data, id)))


def calibrate(
    root: Path | None, path: Path, metric: str, value: float, domain: str
) -> Result[Calibration]:
    if not math.isfinite(value):
        raise TroddenError(f"A claimed figure is a finite number; not {value}.")
    domain = _spelled(required(domain, "domain"), list(BOUNDS))
    metrics = BOUNDS.get(domain, {})
    metric = _spelled(required(metric, "metric"), list(metrics))
    found = Calibration(metric, value, domain, *assess(value, metrics.get(metric)))

    def change(data: Json) -> None:
        data["calibrations"].append({**vars(found), "timestamp": timestamp()})

    warnings = _amend(root, path, change).warnings
    if found.assessment == UNKNOWN:
        hint = did_you_mean(metric, metrics) if metrics else did_you_mean(domain, BOUNDS)
        warnings += (f"No bounds for {metric} in {domain}.{hint} See `trodden rapid domains`.",)
    return Result(found, warnings)


def _spelled(word: str, known: list[str]) -> str:
    return next((each for each in known if fold(each) == fold(word)), word)
