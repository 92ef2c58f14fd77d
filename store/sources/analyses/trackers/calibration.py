"""How a claimed figure compares with what its field usually achieves."""

import operator
from dataclasses import dataclass
from typing import NamedTuple

SUSPICIOUS = "suspicious"
UNKNOWN = "unknown"


class Bounds(NamedTuple):
    suspicious: float
    plausible_low: float  # the weakest plausible result: the larger number where lower is better
    plausible_high: float
    excellent: float

    @property
    def lower_is_better(self) -> bool:
        return self.suspicious < self.excellent


BOUNDS = {
    "ml_classification": {
        "accuracy": Bounds(0.99, 0.7, 0.9, 0.98),
        "f1": Bounds(0.99, 0.7, 0.9, 0.98),
        "auc": Bounds(0.999, 0.7, 0.9, 0.98),
    },
    "ml_regression": {
        "r2": Bounds(0.99, 0.7, 0.9, 0.98),
        "mape": Bounds(0.01, 0.15, 0.05, 0.02),
    },
    "financial_prediction": {
        "directional_accuracy": Bounds(0.65, 0.52, 0.58, 0.62),
        "sharpe": Bounds(3.0, 0.5, 1.5, 2.5),
        "r2_returns": Bounds(0.3, 0.01, 0.05, 0.15),
        "r2_prices": Bounds(0.95, 0.3, 0.7, 0.85),
        "annual_alpha": Bounds(0.3, 0.02, 0.08, 0.15),
        "mcc": Bounds(0.6, 0.02, 0.1, 0.25),
        "max_drawdown": Bounds(0.05, 0.5, 0.2, 0.1),
        "r2_returns_train": Bounds(0.05, 0.8, 0.5, 0.3),
    },
    "engineering": {
        "r2_insample": Bounds(1.0, 0.85, 0.95, 0.99),
        "r2_outsample": Bounds(0.99, 0.8, 0.9, 0.98),
        "mape": Bounds(0.01, 0.15, 0.05, 0.02),
    },
    "medical": {
        "sensitivity": Bounds(0.99, 0.7, 0.85, 0.95),
        "specificity": Bounds(0.99, 0.7, 0.85, 0.95),
        "auc": Bounds(0.99, 0.7, 0.85, 0.95),
    },
    "time_series": {
        "mase": Bounds(0.3, 1.5, 0.8, 0.5),
        "r2": Bounds(0.99, 0.5, 0.85, 0.95),
        "coverage_80": Bounds(1.0, 0.6, 0.75, 0.85),
        "mape": Bounds(0.005, 0.3, 0.1, 0.03),
    },
    "organizational": {
        "employee_retention": Bounds(0.99, 0.7, 0.85, 0.95),
        "revenue_growth": Bounds(0.5, 0.02, 0.15, 0.3),
        "cost_reduction": Bounds(0.6, 0.05, 0.2, 0.4),
        "customer_satisfaction": Bounds(0.99, 0.6, 0.8, 0.95),
        "process_efficiency_gain": Bounds(0.8, 0.05, 0.25, 0.5),
    },
}


def assess(value: float, bounds: Bounds | None) -> tuple[str, str]:
    """A word for the figure, and the reason for it."""
    if bounds is None:
        return UNKNOWN, "no bounds for this metric in this domain"
    if bounds.lower_is_better:
        reaches, sign, opposite = operator.le, "<=", ">"
    else:
        reaches, sign, opposite = operator.ge, ">=", "<"
    for bound, word, remark in (
        (bounds.suspicious, SUSPICIOUS, "too good to be true"),
        (bounds.excellent, "excellent", "among the best results"),
        (bounds.plausible_low, "plausible", "an ordinary result"),
    ):
        if reaches(value, bound):
            return word, f"{value} {sign} {bound} ({remark})"
    return "implausible", f"{value} {opposite} {bounds.plausible_low} (worse than is usual)"


@dataclass(frozen=True)
class Calibration:
    metric: str
    value: float
    domain: str
    assessment: str
    reason: str
