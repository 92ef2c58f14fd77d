"""The forms that add a hypothesis or a belief, and weigh evidence on one."""

from store.errors import Invalid, TroddenError
from store.model import Target
from store.result import Result
from store.sources.analyses.analysis import Analysis
from store.sources.analyses.trackers.bayes import (
    BELIEF_SCALE,
    HYPOTHESIS_SCALE,
    REFUTED,
    Estimate,
    posterior,
)
from store.sources.analyses.trackers.contents import POLARITIES, TRAIT_CATEGORIES
from store.words import shorten
from tui.base import ProjectApp
from tui.dialogs.form import Field, Form, Values
from tui.text.analyses import about, chance, probability_bar
from tui.text.styles import ACCENT, MUTED, Part

_PRIOR = Field("prior", "Prior", hint="between 0 and 1; 0.5 if empty")


def _number(text: str, name: str) -> float:
    try:
        number = float(text.strip().removesuffix("%"))
    except ValueError:
        raise Invalid(f"The {name} must be a number, such as 0.3.", field=name) from None
    return number / 100 if "%" in text else number


def _prior(values: Values) -> float:
    return _number(values["prior"].strip() or "0.5", "prior")


async def hypothesis(app: ProjectApp, analysis: Analysis) -> None:
    """In the PSYCH tier this adds a belief, which is what its gates count."""

    def add_hypothesis(values: Values) -> Result[Estimate]:
        return app.project.analysis(analysis.name).add_hypothesis(
            values["statement"], _prior(values)
        )

    def add_belief(values: Values) -> Result[Estimate]:
        beliefs = app.project.analysis(analysis.name).beliefs
        return beliefs.add(values["trait"], _prior(values), values["kind"], values["polarity"])

    def show(made: Estimate) -> None:
        app.go(Target("analysis", f"{analysis.name}/{made.id}"))

    if analysis.state.tier == "PSYCH":
        fields = [
            Field("trait", "Trait", "prose", "what the subject is believed to be like"),
            Field("kind", "Category", "choice", "", "custom", TRAIT_CATEGORIES),
            Field("polarity", "Polarity", "choice", "", "high", POLARITIES),
        ]
        form = Form(about("Add a belief", analysis), [*fields, _PRIOR], add_belief, show)
    else:
        hint = "refutable; if it suspects the data, add (adversarial)"
        fields = [Field("statement", "Statement", "prose", hint), _PRIOR]
        form = Form(about("Add a hypothesis", analysis), fields, add_hypothesis, show)
    await app.push_screen(form)


async def evidence(app: ProjectApp, analysis: Analysis, chosen: str) -> None:
    """Weigh evidence on the hypothesis or belief with the ID `chosen`. With none, ask which."""
    if chosen:
        on_belief = any(belief.id == chosen for belief in analysis.beliefs)
    else:
        on_belief = analysis.state.tier == "PSYCH"
    noun = "belief" if on_belief else "hypothesis"
    scale = BELIEF_SCALE if on_belief else HYPOTHESIS_SCALE

    def standing() -> dict[str, Estimate]:
        """From the latest snapshot: an agent may add evidence while the form is open."""
        latest = next((a for a in app.snapshot.analyses if a.name == analysis.name), analysis)
        estimates = latest.beliefs if on_belief else latest.hypotheses
        return {each.id: each for each in estimates if each.status != REFUTED}

    if not standing() or (chosen and chosen not in standing()):
        cause = f"{chosen} is refuted, and takes no more evidence" if chosen else "Nothing to weigh"
        app.say(f"{cause}. Press H to add a {noun}.")
        return

    def ratio(values: Values) -> float:
        if values["ratio"].strip():
            return scale.valid_ratio(_number(values["ratio"], "ratio"))
        if not values["preset"]:
            raise Invalid("Choose a weight, or give a likelihood ratio.", field="preset")
        return scale.presets[values["preset"]]

    def preview(values: Values) -> list[Part]:
        estimate = standing().get(chosen or values["id"])
        if estimate is None:
            return []
        parts: list[Part] = [f"{shorten(estimate.statement, 150)}\n{chance(estimate.posterior)} → "]
        try:
            after = posterior(estimate.posterior, ratio(values))
        except TroddenError as error:
            return [*parts, (str(error), MUTED)]
        status = scale.status_at(after)
        note = f"  ×{ratio(values):g} · {status.lower()}"
        if status == REFUTED:
            note += ", for good"
        return [*parts, probability_bar(after, ACCENT, 20), (note, MUTED)]

    def save(values: Values) -> Result[Estimate]:
        handle = app.project.analysis(analysis.name)
        tracker = handle.beliefs if on_belief else handle.hypotheses
        return tracker.add_evidence(chosen or values["id"], values["seen"], ratio(values))

    fields = [
        Field("seen", "Evidence", "prose", "what was seen", parameter="evidence"),
        Field("preset", "Weight", "choice", choices=list(scale.presets)),
        Field("ratio", "Or ratio", hint="a likelihood ratio, in place of a weight"),
    ]
    if not chosen:
        ids = list(standing())
        fields.insert(0, Field("id", noun.capitalize(), "choice", "", ids[0], ids))
    title = about(f"Add evidence on {chosen}" if chosen else "Add evidence", analysis)
    await app.push_screen(Form(title, fields, save, lambda _: None, preview))
