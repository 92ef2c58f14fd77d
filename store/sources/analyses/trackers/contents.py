"""What each tracker's file holds. `stored` is always the record as it stands in the file."""

from dataclasses import dataclass, field
from datetime import datetime

from store.files.json_files import Json
from store.sources.analyses.trackers.bayes import Estimate
from store.sources.analyses.trackers.calibration import Calibration
from store.sources.analyses.trackers.verdicts import Check, Flag, Verdict, judge
from store.words import fold

TRAIT_FAMILIES = {
    "OCEAN": ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"),
    "Dark triad": ("narcissism", "machiavellianism", "psychopathy"),
    "Motives": ("money", "ideology", "coercion", "ego"),
    "Other": ("cognitive_style", "communication", "custom"),
}
TRAIT_CATEGORIES = tuple(category for family in TRAIT_FAMILIES.values() for category in family)
POLARITIES = ("high", "low")
NO_DIAGNOSIS = "This profile groups the recorded beliefs. It is no diagnosis."
NOT_STARTED = "No assessment has been started. Begin one with `trodden rapid start CLAIM`."


@dataclass(frozen=True)
class Inquiry:
    """`hypotheses.json`."""

    hypotheses: tuple[Estimate, ...]
    flags: tuple[Flag, ...]
    checks: tuple[Check, ...]

    @property
    def verdict(self) -> Verdict:
        return judge(self.flags, self.checks)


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
    """`beliefs.json`."""

    name: str
    context: str
    beliefs: tuple[Estimate, ...]
    baselines: tuple[Baseline, ...]
    deviations: tuple[Deviation, ...]

    @property
    def profile(self) -> dict[str, list[Estimate]]:
        """The beliefs by family of categories, likeliest first. Empty families are left out."""
        groups: dict[str, list[Estimate]] = {name: [] for name in TRAIT_FAMILIES}
        for belief in sorted(self.beliefs, key=lambda each: -each.posterior):
            groups[_family_of(belief.group)].append(belief)
        return {name: group for name, group in groups.items() if group}


def _family_of(category: str) -> str:
    for name, family in TRAIT_FAMILIES.items():
        if fold(category) in map(fold, family):
            return name
    return "Other"


@dataclass(frozen=True)
class Assessment:
    """`rapid_assessment.json`."""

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
