"""The forms and prompts of the Analyses tab."""

from collections.abc import Awaitable, Callable

from store.check.lessons import bearing_on
from store.errors import TroddenError
from store.files.local import locked
from store.model import Target
from store.result import Result
from store.sources.analyses import lifecycle, records, transitions
from store.sources.analyses.analysis import Analysis
from store.sources.analyses.checklists import gate
from store.sources.analyses.gates import failures
from store.sources.analyses.phases import TIERS, phase_title
from store.sources.analyses.read import read_analysis
from store.words import shorten
from store.workflows import advancing
from tui.base import ProjectApp
from tui.dialogs.estimates import hypothesis
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.prompt import Answer, Prompt, confirm
from tui.text.analyses import about, gate_page
from tui.text.styles import MUTED, Part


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
        about("Make active", analysis),
        "Agents write to the active analysis, so their next records will go there.",
        "Make active",
        lambda: app.perform(lambda: lifecycle.activate(app.root, analysis.folder), lambda _: None),
    )


async def observe(app: ProjectApp, analysis: Analysis) -> None:
    form = Form(
        about("Observe", analysis),
        [Field("title", "Title"), Field("finding", "Finding", "prose", "what was seen")],
        lambda values: records.observe(app.root, analysis.folder, **values),
        lambda made: app.go(Target("analysis", f"{analysis.name}/{made.file}")),
    )
    await app.push_screen(form)


async def decide(app: ProjectApp, analysis: Analysis) -> None:
    form = Form(
        about("Decide", analysis),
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
        about("Set the tier", analysis),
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

    def step() -> Result[Analysis]:
        with locked(app.root):
            if read_analysis(analysis.folder, True).state.phase != state.phase:
                raise TroddenError("The phase has changed meanwhile. Nothing was written.")
            return advancing.advance(app.root, analysis.folder, force)

    def answered(key: str | None) -> None:
        if key == "y":
            app.perform(step, lambda _: None)

    goal = phase_title(state.ahead[0]) if state.ahead else "the end"
    verdict = "not met" if force else "met"
    prompt = Prompt(
        f"The gate of phase {state.phase} is {verdict}",
        lambda _: gate_page(items),
        [Answer("y", "Force, and log it" if force else "Advance"), Answer("n", "Stay")],
        f"Advance to {goal}?",
        classes="warning" if force else "",
    )
    await app.push_screen(prompt, answered)


async def close(app: ProjectApp, analysis: Analysis) -> None:
    await confirm(
        app,
        about("Close", analysis),
        "Its observations and decisions are merged into FINDINGS.md and DECISIONS.md.",
        "Close",
        lambda: app.perform(
            lambda: lifecycle.close_analysis(app.root, analysis.folder), lambda _: None
        ),
    )


ON_ACTIVE: dict[str, Callable[[ProjectApp, Analysis], Awaitable[None]]] = {
    action.__name__: action for action in (hypothesis, observe, decide, tier, advance, close)
}
