"""Bayesian updating, the same for a hypothesis and a belief."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from store.errors import TroddenError
from store.sources.analyses.trackers.records import Json, one_of

# Short of certainty, which no later evidence could move.
FLOOR = 0.001
CEILING = 0.999

ACTIVE, CONFIRMED, WEAKENED, REFUTED = "ACTIVE", "CONFIRMED", "WEAKENED", "REFUTED"


@dataclass(frozen=True)
class Evidence:
    description: str
    ratio: float
    before: float
    after: float
    time: datetime | None
    context: str = ""


@dataclass(frozen=True)
class Estimate:
    """A hypothesis or a belief."""

    id: str
    statement: str
    prior: float
    posterior: float
    status: str
    evidence: tuple[Evidence, ...]
    group: str  # a hypothesis's phase, or a belief's category
    updated: datetime | None
    polarity: str = ""  # beliefs only
    stored: Json = field(default_factory=dict, compare=False, repr=False)  # as in the file


@dataclass(frozen=True)
class Thresholds:
    confirmed: float
    weakened: float
    refuted: float


@dataclass(frozen=True)
class Comparison:
    favoured: Estimate
    other: Estimate
    ratio: float  # of their posteriors: 1 or more
    strength: str


def posterior(probability: float, ratio: float) -> float:
    """The probability once its odds are multiplied by a likelihood ratio."""
    if probability >= 1:  # only from a file edited by hand
        probability = CEILING
    # The scripts' order of operations, so that the last digit agrees too.
    odds = probability / (1 - probability) * ratio
    return CEILING if math.isinf(odds) else min(CEILING, max(FLOOR, odds / (1 + odds)))


def status_at(probability: float, thresholds: Thresholds) -> str:
    if probability >= thresholds.confirmed:
        return CONFIRMED
    if probability <= thresholds.refuted:
        return REFUTED
    return WEAKENED if probability <= thresholds.weakened else ACTIVE


def valid_prior(prior: float) -> float:
    if not 0 < prior < 1:
        raise TroddenError(f"A prior lies strictly between 0 and 1, such as 0.3; not {prior:g}.")
    return prior


def valid_ratio(presets: Mapping[str, float], preset: str | None, ratio: float | None) -> float:
    """The likelihood ratio, given either by a preset's name or as a number."""
    if preset is not None and ratio is None:
        return float(presets[one_of(preset, presets, "preset")])
    if ratio is None or preset is not None:
        raise TroddenError("Give either a preset or a likelihood ratio.")
    if not 0 <= ratio < math.inf:
        raise TroddenError(f"A likelihood ratio is a finite number, 0 or more; not {ratio:g}.")
    return float(ratio)


def compare(first: Estimate, second: Estimate) -> Comparison:
    """Which of two is the likelier now, and by how much on Jeffreys's scale."""
    favoured, other = sorted((first, second), key=lambda each: -each.posterior)
    tiny = 1e-12  # a file edited by hand may hold a zero
    ratio = max(favoured.posterior, tiny) / max(other.posterior, tiny)
    scale = ((2, "decisive"), (1, "strong"), (0.5, "substantial"))
    strength = next((word for least, word in scale if math.log10(ratio) >= least), "slight")
    return Comparison(favoured, other, ratio, "none" if ratio == 1 else strength)
