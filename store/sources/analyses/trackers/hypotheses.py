"""`hypotheses.json`: competing explanations, with the red flags and checks of their analysis."""

from pathlib import Path

from store.result import Result
from store.sources.analyses.trackers.bayes import Comparison, Estimate, Thresholds, compare
from store.sources.analyses.trackers.contents import Tracker
from store.sources.analyses.trackers.estimates import (
    Kind,
    add_estimate,
    add_evidence,
    parse_estimate,
    parse_estimates,
    rename_estimate,
)
from store.sources.analyses.trackers.files import Layout, read, update
from store.sources.analyses.trackers.records import Json, Record, Series, timestamp
from store.sources.analyses.trackers.verdicts import FAIL, PASS, Check, Flag, new_flag, parse_flag
from store.words import as_value, required

FILE_NAME = "hypotheses.json"
PRESETS: dict[str, float] = {
    "strong_confirm": 5.0,
    "moderate_confirm": 3.0,
    "weak_confirm": 1.5,
    "neutral": 1.0,
    "weak_disconfirm": 0.67,
    "moderate_disconfirm": 0.33,
    "strong_disconfirm": 0.1,
    "falsify": 0.0,
}
THRESHOLDS = Thresholds(confirmed=0.9, weakened=0.2, refuted=0.05)

_HYPOTHESES = Series("hypothesis", "hypotheses", "H", "_next_hypothesis_id")
_FLAGS = Series("flag", "red_flags", "F", "_next_flag_id")
_KIND = Kind(_HYPOTHESES, "statement", "phase", THRESHOLDS)


def _parse(file: Record) -> Tracker:
    return Tracker(
        parse_estimates(_KIND, file),
        tuple(map(parse_flag, file.records(_FLAGS.key))),
        tuple(map(_parse_check, file.records("coherence_checks"))),
    )


def _parse_check(record: Record) -> Check:
    status = record.text("status").strip().upper()
    return Check(record.text("check_type"), status, record.text("notes", ""))


_LAYOUT = Layout(
    blank={
        "hypotheses": [],
        "red_flags": [],
        "coherence_checks": [],
        "_next_hypothesis_id": 1,
        "_next_flag_id": 1,
    },
    marks=("hypotheses",),
    series=(_HYPOTHESES, _FLAGS),
    parse=_parse,
    bare_list="hypotheses",
)


def read_tracker(path: Path) -> Tracker:
    return read(path, _LAYOUT)


def read_hypotheses(path: Path) -> tuple[Estimate, ...]:
    return read_tracker(path).hypotheses


def compare_hypotheses(hypotheses: tuple[Estimate, ...], first: str, second: str) -> Comparison:
    data = {_HYPOTHESES.key: [hypothesis.stored for hypothesis in hypotheses]}
    return compare(*(parse_estimate(_KIND, _HYPOTHESES.find(data, id)) for id in (first, second)))


def add_hypothesis(
    root: Path | None, path: Path, statement: str, prior: float = 0.5, phase: str = "P0"
) -> Result[Estimate]:
    phase = required(phase, "phase")
    return update(
        root, path, _LAYOUT, lambda data: add_estimate(_KIND, data, statement, prior, phase=phase)
    )


def update_hypothesis(
    root: Path | None, path: Path, id: str, description: str, ratio: float
) -> Result[Estimate]:
    return update(
        root, path, _LAYOUT, lambda data: add_evidence(_KIND, data, id, description, ratio)
    )


def rename_hypothesis(root: Path | None, path: Path, id: str, statement: str) -> Result[Estimate]:
    return update(root, path, _LAYOUT, lambda data: rename_estimate(_KIND, data, id, statement))


def remove_hypothesis(root: Path | None, path: Path, id: str) -> Result[Estimate]:
    return update(
        root, path, _LAYOUT, lambda data: parse_estimate(_KIND, _HYPOTHESES.remove(data, id))
    )


def add_flag(
    root: Path | None, path: Path, category: str, description: str, severity: str = "major"
) -> Result[Flag]:
    return update(
        root, path, _LAYOUT, lambda data: new_flag(_FLAGS, data, category, description, severity)
    )


def remove_flag(root: Path | None, path: Path, id: str) -> Result[Flag]:
    return update(root, path, _LAYOUT, lambda data: parse_flag(_FLAGS.remove(data, id)))


def add_check(
    root: Path | None, path: Path, name: str, passed: bool, notes: str = ""
) -> Result[Check]:
    """The checks are a log here: a later pass does not withdraw a failure."""
    check = Check(required(name, "check's type"), PASS if passed else FAIL, as_value(notes))

    def change(data: Json) -> bool:
        earlier = _parse(Record(data)).checks
        data["coherence_checks"].append(
            {
                "check_type": check.name,
                "status": check.status,
                "notes": check.notes,
                "timestamp": timestamp(),
            }
        )
        return passed and any(each.name == check.name and each.status == FAIL for each in earlier)

    done = update(root, path, _LAYOUT, change)
    warning = f"{check.name} failed earlier, and that counts until it is deleted from {path.name}."
    failed_earlier = done.value
    return Result(check, (*done.warnings, warning) if failed_earlier else done.warnings)
