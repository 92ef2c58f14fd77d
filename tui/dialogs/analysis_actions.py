"""The forms and prompts of the Analyses tab."""

from collections.abc import Awaitable, Callable

from store.analyses import lifecycle, records, transitions
from store.analyses.analysis import Analysis, read_analysis
from store.analyses.folders import within
from store.analyses.gates import failures, gate
from store.analyses.lessons import bearing_on
from store.analyses.phases import TIERS, phase_title
from store.analyses.trackers import hypotheses
from store.analyses.trackers.bayes import Estimate, posterior, status_at, valid_ratio
from store.errors import TroddenError
from store.files.local import locked
from store.files.safe import Done
from store.references import Target
from store.words import shorten
from tui.base import ProjectApp
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.prompt import Answer, Prompt, confirm
from tui.text.analyses import chance, gate_page, probability_bar
from tui.text.styles import ACCENT, MUTED, Part


def _number(text: str, name: str) -> float:
    try:
        return float(text.strip().removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        raise TroddenError(f"The {name} must be a number, such as 0.3.") from None


def _about(what: str, analysis: Analysis) -> str:
    return f"{what}: {shorten(analysis.description, 50)}"


async def start(app: ProjectApp) -> None:
    analyses = app.snapshot.analyses
    active = any(analysis.active for analysis in analyses)

    def earlier(values: Values) -> list[Part]:
        lessons = bearing_on(values["description"], analyses)[:3]
        return [("\n".join(f"Earlier: {shorten(each.line, 160)}" for each in lessons), MUTED)]

    form = Form(
        "Close the active analysis and start another" if active else "Start an analysis",
        [Field("description", "Subject", "prose", "what is to be understood")],
        lambda values: lifecycle.new_analysis(app.root, values["description"], force=active),
        lambda analysis: app.go(Target("analysis", analysis.name)),
        preview=earlier,
    )
    await app.push_screen(form)


async def make_active(app: ProjectApp, analysis: Analysis) -> None:
    if analysis.active:
        app.say("This analysis is already active.")
        return
    await confirm(
        app,
        _about("Make active", analysis),
        "Agents write to the active analysis, so their next records will go there.",
        "Make active",
        lambda: app.perform(lambda: lifecycle.activate(app.root, analysis.folder), lambda _: None),
    )


async def hypothesis(app: ProjectApp, analysis: Analysis) -> None:
    def save(values: Values) -> Done[Estimate]:
        path = within(analysis.folder, "hypotheses.json")
        prior = _number(values["prior"].strip() or "0.5", "prior")
        phase = f"P{analysis.state.phase or 0}"
        return hypotheses.add_hypothesis(app.root, path, values["statement"], prior, phase)

    fields = [
        Field(
            "statement",
            "Statement",
            "prose",
            "refutable; if it suspects the data, add (adversarial)",
        ),
        Field("prior", "Prior", hint="between 0 and 1; 0.5 if empty"),
    ]
    form = Form(
        _about("Add a hypothesis", analysis),
        fields,
        save,
        lambda made: app.go(Target("analysis", f"{analysis.name}/{made.id}")),
    )
    await app.push_screen(form)


async def evidence(app: ProjectApp, analysis: Analysis, chosen: str) -> None:
    def standing() -> dict[str, Estimate]:
        now = next((a for a in app.snapshot.analyses if a.name == analysis.name), analysis)
        return {each.id: each for each in now.hypotheses if each.status != "REFUTED"}

    if chosen in (belief.id for belief in analysis.beliefs):
        app.say(f"{chosen} is a belief: `trodden belief update` weighs evidence on it.")
        return
    if not standing() or (chosen and chosen not in standing()):
        cause = f"{chosen} is refuted, and takes no more evidence" if chosen else "Nothing to weigh"
        app.say(f"{cause}. Press H to add a hypothesis.")
        return

    def ratio(values: Values) -> float:
        if values["ratio"].strip():
            return valid_ratio(hypotheses.PRESETS, None, _number(values["ratio"], "ratio"))
        if not values["preset"]:
            raise TroddenError("Choose a weight, or give a likelihood ratio.")
        return hypotheses.PRESETS[values["preset"]]

    def preview(values: Values) -> list[Part]:
        estimate = standing().get(chosen or values["id"])
        if estimate is None:
            return []
        parts: list[Part] = [f"{shorten(estimate.statement, 150)}\n{chance(estimate.posterior)} → "]
        try:
            after = posterior(estimate.posterior, ratio(values))
        except TroddenError as error:
            return [*parts, (str(error), MUTED)]
        status = status_at(after, hypotheses.THRESHOLDS).lower()
        note = f"  ×{ratio(values):g} · {status}" + ", for good" * (status == "refuted")
        return [*parts, probability_bar(after, ACCENT, 20), (note, MUTED)]

    def save(values: Values) -> Done[Estimate]:
        path = within(analysis.folder, "hypotheses.json")
        return hypotheses.update_hypothesis(
            app.root, path, chosen or values["id"], values["seen"], ratio(values)
        )

    which = Field("id", "Hypothesis", "choice", "", next(iter(standing())), list(standing()))
    fields = [
        *([] if chosen else [which]),
        Field("seen", "Evidence", "prose", "what was seen"),
        Field("preset", "Weight", "choice", choices=list(hypotheses.PRESETS)),
        Field("ratio", "Or ratio", hint="a likelihood ratio, in place of a weight"),
    ]
    title = _about(f"Add evidence on {chosen}" if chosen else "Add evidence", analysis)
    await app.push_screen(Form(title, fields, save, lambda _: None, preview))


async def observe(app: ProjectApp, analysis: Analysis) -> None:
    form = Form(
        _about("Observe", analysis),
        [Field("title", "Title"), Field("finding", "Finding", "prose", "what was seen")],
        lambda values: records.observe(app.root, analysis.folder, **values),
        lambda made: app.go(Target("analysis", f"{analysis.name}/{made.file}")),
    )
    await app.push_screen(form)


async def decide(app: ProjectApp, analysis: Analysis) -> None:
    form = Form(
        _about("Decide", analysis),
        [Field("title", "Decision"), Field("reason", "Reason", "prose", "why, and at what cost")],
        lambda values: records.decide(app.root, analysis.folder, values["title"], values["reason"]),
        lambda made: app.go(Target("analysis", f"{analysis.name}/decisions.md:{made.line}")),
    )
    await app.push_screen(form)


async def tier(app: ProjectApp, analysis: Analysis) -> None:
    fields = [
        Field("name", "Tier", "choice", "", analysis.state.tier, list(TIERS)),
        Field("reason", "Reason", "prose", "the trade-off: X at the cost of Y"),
    ]
    form = Form(
        _about("Set the tier", analysis),
        fields,
        lambda values: transitions.set_tier(app.root, analysis.folder, **values),
        lambda _: None,
        lambda v: [(f"Phases {', '.join(TIERS[v['name']])}", MUTED)] if v["name"] else [],
    )
    await app.push_screen(form)


async def advance(app: ProjectApp, analysis: Analysis) -> None:
    state, items = analysis.state, gate(analysis)
    if not state.tier or state.finished:
        app.say("Every phase is complete: x closes it." if state.tier else "Set the tier first: T.")
        return
    force = bool(failures(items))

    def step() -> Done[Analysis]:
        with locked(app.root):
            if read_analysis(analysis.folder, True).state.phase != state.phase:
                raise TroddenError("The phase has changed meanwhile. Nothing was written.")
            return transitions.advance(app.root, analysis.folder, force)

    def answered(key: str | None) -> None:
        if key == "y":
            app.perform(step, lambda _: None)

    goal = phase_title(state.ahead[0]) if state.ahead else "the end"
    prompt = Prompt(
        f"The gate of phase {state.phase} is {'not ' * force}met",
        lambda _: gate_page(items),
        [Answer("y", "Force, and log it" if force else "Advance"), Answer("n", "Stay")],
        f"Advance to {goal}?",
        classes="warning" * force,
    )
    await app.push_screen(prompt, answered)


async def close(app: ProjectApp, analysis: Analysis) -> None:
    await confirm(
        app,
        _about("Close", analysis),
        "Its observations and decisions are merged into FINDINGS.md and DECISIONS.md.",
        "Close",
        lambda: app.perform(
            lambda: lifecycle.close_analysis(app.root, analysis.folder), lambda _: None
        ),
    )


ON_ACTIVE: dict[str, Callable[[ProjectApp, Analysis], Awaitable[None]]] = {
    action.__name__: action for action in (hypothesis, observe, decide, tier, advance, close)
}
