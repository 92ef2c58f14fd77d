"""The forms and prompts of the Analyses tab."""

from collections.abc import Awaitable, Callable

from store.model import Target
from store.result import Result
from store.sources.analyses.analysis import Analysis
from store.sources.analyses.gates import failures
from store.sources.analyses.lessons import lesson_line
from store.sources.analyses.phases import TIERS, phase_title
from store.words import shorten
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
        lessons = app.project.analyses.earlier(values["description"], analyses)[:3]
        lines = [f"Earlier: {shorten(lesson_line(lesson), 160)}" for lesson in lessons]
        return [("\n".join(lines), MUTED)]

    form = Form(
        "Close the active analysis and start another" if active else "Start an analysis",
        [Field("description", "Subject", "prose", "what is to be understood")],
        lambda values: app.project.analyses.new(values["description"], force=active),
        lambda started: app.go(Target("analysis", started.analysis.name)),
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
        lambda: app.perform(lambda: app.project.analysis(analysis.name).resume()),
    )


async def observe(app: ProjectApp, analysis: Analysis) -> None:
    form = Form(
        about("Observe", analysis),
        [Field("title", "Title"), Field("finding", "Finding", "prose", "what was seen")],
        lambda values: app.project.analysis(analysis.name).observe(**values),
        lambda made: app.go(Target("analysis", f"{analysis.name}/{made.file}")),
    )
    await app.push_screen(form)


async def decide(app: ProjectApp, analysis: Analysis) -> None:
    form = Form(
        about("Decide", analysis),
        [Field("title", "Decision"), Field("reason", "Reason", "prose", "why, and at what cost")],
        lambda values: app.project.analysis(analysis.name).decide(**values),
        lambda made: app.go(Target("analysis", f"{analysis.name}/decisions.md:{made.line}")),
    )
    await app.push_screen(form)


async def tier(app: ProjectApp, analysis: Analysis) -> None:
    def phases(values: Values) -> list[Part]:
        name = values["name"]
        return [(f"Phases {', '.join(TIERS[name])}", MUTED)] if name else []

    fields = [
        Field("name", "Tier", "choice", "", analysis.state.tier, list(TIERS), parameter="tier"),
        Field("reason", "Reason", "prose", "the trade-off: X at the cost of Y"),
    ]
    form = Form(
        about("Set the tier", analysis),
        fields,
        lambda values: app.project.analysis(analysis.name).set_tier(**values),
        lambda _: None,
        phases,
    )
    await app.push_screen(form)


async def advance(app: ProjectApp, analysis: Analysis) -> None:
    state = analysis.state
    if not state.tier:
        app.say("Set the tier first: T.")
        return
    if state.finished:
        app.say("Every phase is complete: x closes it.")
        return
    items = app.project.analyses.gate(analysis)
    force = bool(failures(items))

    def step() -> Result[Analysis]:
        return app.project.analysis(analysis.name).advance(force, from_phase=state.phase)

    def answered(key: str | None) -> None:
        if key == "y":
            app.perform(step)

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
        lambda: app.perform(lambda: app.project.analysis(analysis.name).close()),
    )


ON_ACTIVE: dict[str, Callable[[ProjectApp, Analysis], Awaitable[None]]] = {
    "hypothesis": hypothesis,
    "observe": observe,
    "decide": decide,
    "tier": tier,
    "advance": advance,
    "close": close,
}
