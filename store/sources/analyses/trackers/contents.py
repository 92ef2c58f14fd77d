"""What each tracker's file holds."""

from dataclasses import dataclass, field
from datetime import datetime

from store.sources.analyses.trackers.bayes import Estimate
from store.sources.analyses.trackers.calibration import Calibration
from store.sources.analyses.trackers.records import Json
from store.sources.analyses.trackers.verdicts import Check, Flag
from store.words import fold


@dataclass(frozen=True)
class Tracker:
    hypotheses: tuple[Estimate, ...]
    flags: tuple[Flag, ...]
    checks: tuple[Check, ...]


FAMILIES = {
    "OCEAN": ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"),
    "Dark triad": ("narcissism", "machiavellianism", "psychopathy"),
    "Motives": ("money", "ideology", "coercion", "ego"),
    "Other": ("cognitive_style", "communication", "custom"),
}


CATEGORIES = tuple(category for family in FAMILIES.values() for category in family)


POLARITIES = ("high", "low")


NO_DIAGNOSIS = "This profile groups the recorded beliefs. It is no diagnosis."


@dataclass(frozen=True)
class Baseline:
    id: str
    category: str
    description: str
    value: str
    stored: Json = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True)
class Deviation:
    id: str
    description: str
    baseline: str
    context: str
    significance: str
    stored: Json = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True)
class Subject:
    name: str
    context: str
    beliefs: tuple[Estimate, ...]
    baselines: tuple[Baseline, ...]
    deviations: tuple[Deviation, ...]


def profile(beliefs: tuple[Estimate, ...]) -> dict[str, list[Estimate]]:
    """The beliefs by family of categories, likeliest first. Empty families are left out."""
    family_of = {fold(category): name for name, family in FAMILIES.items() for category in family}
    groups: dict[str, list[Estimate]] = {name: [] for name in FAMILIES}
    for belief in sorted(beliefs, key=lambda each: -each.posterior):
        groups[family_of.get(fold(belief.group), "Other")].append(belief)
    return {name: group for name, group in groups.items() if group}


NOT_STARTED = "No assessment has been started. Begin one with `trodden rapid start CLAIM`."


@dataclass(frozen=True)
class Assessment:
    id: str
    claim: str
    created: datetime | None
    checks: tuple[Check, ...]
    flags: tuple[Flag, ...]
    calibrations: tuple[Calibration, ...]
    notes: str
    verdict: str  # from the contents, since the stored one may be out of date
    reason: str
    recorded: bool  # whether the file holds a verdict
    stored: Json = field(default_factory=dict, compare=False, repr=False)
