"""The forms that add a hypothesis or a belief, and weigh evidence on one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from store.errors import TroddenError
from store.model import Target
from store.result import Result
from store.sources.analyses.analysis import Analysis
from store.sources.analyses.folders import within
from store.sources.analyses.trackers import beliefs, contents, hypotheses
from store.sources.analyses.trackers.bayes import (
    Estimate,
    Thresholds,
    posterior,
    status_at,
    valid_ratio,
)
from store.words import shorten
from tui.base import ProjectApp
from tui.dialogs.form import Field, Form, Values
from tui.text.analyses import about, chance, probability_bar
from tui.text.styles import ACCENT, MUTED, Part

_PRIOR = Field("prior", "Prior", hint="between 0 and 1; 0.5 if empty")


@dataclass(frozen=True)
class _Tracker:
    noun: str
    file: str
    presets: Mapping[str, float]
    thresholds: Thresholds
    estimates: Callable[[Analysis], tuple[Estimate, ...]]
    weigh: Callable[[Path, Path, str, str, float], Result[Estimate]]


_HYPOTHESES = _Tracker(
    "hypothesis",
    hypotheses.FILE_NAME,
    hypotheses.PRESETS,
    hypotheses.THRESHOLDS,
    lambda analysis: analysis.hypotheses,
    hypotheses.update_hypothesis,
)
_BELIEFS = _Tracker(
    "belief",
    beliefs.FILE_NAME,
    beliefs.PRESETS,
    beliefs.THRESHOLDS,
    lambda analysis: analysis.beliefs,
    beliefs.update_belief,
)


def _number(text: str, name: str) -> float:
    try:
        return float(text.strip().removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        raise TroddenError(f"The {name} must be a number, such as 0.3.") from None


def _prior(values: Values) -> float:
    return _number(values["prior"].strip() or "0.5", "prior")


async def hypothesis(app: ProjectApp, analysis: Analysis) -> None:
    """In the PSYCH tier this adds a belief, which is what its gates count."""

    def add_hypothesis(values: Values) -> Result[Estimate]:
        path, phase = within(analysis.folder, _HYPOTHESES.file), f"P{analysis.state.phase or 0}"
        return hypotheses.add_hypothesis(app.root, path, values["statement"], _prior(values), phase)

    def add_belief(values: Values) -> Result[Estimate]:
        path, labels = within(analysis.folder, _BELIEFS.file), (values["kind"], values["polarity"])
        return beliefs.add_belief(app.root, path, values["trait"], _prior(values), *labels)

    def show(made: Estimate) -> None:
        app.go(Target("analysis", f"{analysis.name}/{made.id}"))

    if analysis.state.tier == "PSYCH":
        fields = [
            Field("trait", "Trait", "prose", "what the subject is believed to be like"),
            Field("kind", "Category", "choice", "", "custom", contents.CATEGORIES),
            Field("polarity", "Polarity", "choice", "", "high", contents.POLARITIES),
        ]
        form = Form(about("Add a belief", analysis), [*fields, _PRIOR], add_belief, show)
    else:
        hint = "refutable; if it suspects the data, add (adversarial)"
        fields = [Field("statement", "Statement", "prose", hint), _PRIOR]
        form = Form(about("Add a hypothesis", analysis), fields, add_hypothesis, show)
    await app.push_screen(form)


async def evidence(app: ProjectApp, analysis: Analysis, chosen: str) -> None:
    named = chosen in (belief.id for belief in analysis.beliefs)
    believed = named if chosen else analysis.state.tier == "PSYCH"
    tracker = _BELIEFS if believed else _HYPOTHESES

    def standing() -> dict[str, Estimate]:
        now = next((a for a in app.snapshot.analyses if a.name == analysis.name), analysis)
        return {each.id: each for each in tracker.estimates(now) if each.status != "REFUTED"}

    if not standing() or (chosen and chosen not in standing()):
        cause = f"{chosen} is refuted, and takes no more evidence" if chosen else "Nothing to weigh"
        app.say(f"{cause}. Press H to add a {tracker.noun}.")
        return

    def ratio(values: Values) -> float:
        if values["ratio"].strip():
            return valid_ratio(tracker.presets, None, _number(values["ratio"], "ratio"))
        if not values["preset"]:
            raise TroddenError("Choose a weight, or give a likelihood ratio.")
        return tracker.presets[values["preset"]]

    def preview(values: Values) -> list[Part]:
        estimate = standing().get(chosen or values["id"])
        if estimate is None:
            return []
        parts: list[Part] = [f"{shorten(estimate.statement, 150)}\n{chance(estimate.posterior)} → "]
        try:
            after = posterior(estimate.posterior, ratio(values))
        except TroddenError as error:
            return [*parts, (str(error), MUTED)]
        status = status_at(after, tracker.thresholds).lower()
        note = f"  ×{ratio(values):g} · {status}"
        if status == "refuted":
            note += ", for good"
        return [*parts, probability_bar(after, ACCENT, 20), (note, MUTED)]

    def save(values: Values) -> Result[Estimate]:
        path = within(analysis.folder, tracker.file)
        return tracker.weigh(app.root, path, chosen or values["id"], values["seen"], ratio(values))

    ids = list(standing())
    which = Field("id", tracker.noun.capitalize(), "choice", "", ids[0], ids)
    fields = [
        *([] if chosen else [which]),
        Field("seen", "Evidence", "prose", "what was seen"),
        Field("preset", "Weight", "choice", choices=list(tracker.presets)),
        Field("ratio", "Or ratio", hint="a likelihood ratio, in place of a weight"),
    ]
    title = about(f"Add evidence on {chosen}" if chosen else "Add evidence", analysis)
    await app.push_screen(Form(title, fields, save, lambda _: None, preview))
