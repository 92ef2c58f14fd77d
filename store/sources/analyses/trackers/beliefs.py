"""`beliefs.json`: beliefs about a subject's traits, their usual ways, and departures from them."""

from pathlib import Path

from store.result import Result
from store.sources.analyses.trackers.bayes import Estimate, Thresholds
from store.sources.analyses.trackers.contents import (
    CATEGORIES,
    POLARITIES,
    Baseline,
    Deviation,
    Subject,
)
from store.sources.analyses.trackers.estimates import (
    Kind,
    add_estimate,
    add_evidence,
    parse_estimates,
    rename_estimate,
)
from store.sources.analyses.trackers.files import Layout, read, update
from store.sources.analyses.trackers.records import Json, Record, Series, one_of, timestamp
from store.words import as_value, required

FILE_NAME = "beliefs.json"
PRESETS: dict[str, float] = {
    "smoking_gun": 20.0,
    "strong_indicator": 5.0,
    "indicator": 2.0,
    "weak_indicator": 1.5,
    "neutral": 1.0,
    "weak_counter": 0.67,
    "counter_indicator": 0.5,
    "strong_counter": 0.2,
    "disconfirm": 0.1,
    "falsify": 0.0,
}
THRESHOLDS = Thresholds(confirmed=0.9, weakened=0.3, refuted=0.1)

_TRAITS = Series("belief", "traits", "T", "_next_trait_id")
_BASELINES = Series("baseline", "baselines", "B", "_next_baseline_id")
_DEVIATIONS = Series("deviation", "deviations", "D", "_next_deviation_id")
_KIND = Kind(_TRAITS, "trait", "category", THRESHOLDS)


def _parse(file: Record) -> Subject:
    return Subject(
        file.text("subject_name", ""),
        file.text("analysis_context", ""),
        parse_estimates(_KIND, file),
        tuple(map(_parse_baseline, file.records(_BASELINES.key))),
        tuple(map(_parse_deviation, file.records(_DEVIATIONS.key))),
    )


def _parse_baseline(record: Record) -> Baseline:
    measured = type(record.data.get("value")) in (int, float)
    return Baseline(
        record.text("id"),
        record.text("category", ""),
        record.text("description"),
        f"{record.number('value'):g}" if measured else record.text("value", ""),
        record.data,
    )


def _parse_deviation(record: Record) -> Deviation:
    return Deviation(
        record.text("id"),
        record.text("description"),
        record.text("baseline_reference", ""),
        record.text("context", ""),
        record.text("significance", ""),
        record.data,
    )


_LAYOUT = Layout(
    blank={
        "subject_name": "",
        "analysis_context": "",
        "traits": [],
        "baselines": [],
        "deviations": [],
        "_next_trait_id": 1,
        "_next_baseline_id": 1,
        "_next_deviation_id": 1,
    },
    marks=("traits", "subject_name"),
    series=(_TRAITS, _BASELINES, _DEVIATIONS),
    parse=_parse,
)


def read_subject(path: Path) -> Subject:
    return read(path, _LAYOUT)


def read_beliefs(path: Path) -> tuple[Estimate, ...]:
    return read_subject(path).beliefs


def set_subject(
    root: Path | None, path: Path, name: str, context: str | None = None
) -> Result[Subject]:
    """Name the subject. With no `context`, the earlier one stays."""

    def change(data: Json) -> Subject:
        data["subject_name"] = required(name, "subject's name")
        if context is not None:
            data["analysis_context"] = as_value(context)
        return _parse(Record(data))

    return update(root, path, _LAYOUT, change)


def add_belief(
    root: Path | None,
    path: Path,
    trait: str,
    prior: float = 0.5,
    category: str = "custom",
    polarity: str = "high",
) -> Result[Estimate]:
    labels = {
        "category": one_of(category, CATEGORIES, "belief category"),
        "polarity": one_of(polarity, POLARITIES, "polarity"),
    }
    return update(
        root, path, _LAYOUT, lambda data: add_estimate(_KIND, data, trait, prior, **labels)
    )


def update_belief(
    root: Path | None, path: Path, id: str, description: str, ratio: float, context: str = ""
) -> Result[Estimate]:
    def change(data: Json) -> Estimate:
        return add_evidence(_KIND, data, id, description, ratio, context=as_value(context))

    return update(root, path, _LAYOUT, change)


def rename_belief(root: Path | None, path: Path, id: str, trait: str) -> Result[Estimate]:
    return update(root, path, _LAYOUT, lambda data: rename_estimate(_KIND, data, id, trait))


def add_baseline(
    root: Path | None, path: Path, description: str, category: str = "general", value: str = ""
) -> Result[Baseline]:
    def change(data: Json) -> Baseline:
        record = _BASELINES.add(
            data,
            category=required(category, "category"),
            description=required(description, "baseline"),
            value=as_value(value),
            timestamp=timestamp(),
        )
        return _parse_baseline(record)

    return update(root, path, _LAYOUT, change)


def add_deviation(
    root: Path | None,
    path: Path,
    description: str,
    baseline: str = "",
    context: str = "",
    significance: str = "moderate",
) -> Result[Deviation]:
    def change(data: Json) -> Deviation:
        record = _DEVIATIONS.add(
            data,
            description=required(description, "deviation"),
            baseline_reference=baseline and _BASELINES.find(data, baseline).text("id"),
            context=as_value(context),
            significance=required(significance, "significance"),
            timestamp=timestamp(),
        )
        return _parse_deviation(record)

    return update(root, path, _LAYOUT, change)
