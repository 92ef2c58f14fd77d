"""Try an idea: matches while typing, then the prompt, then an attempt in progress."""

import asyncio
from functools import partial

from textual.app import ComposeResult

from store.deadends.attempts import start_attempt
from store.deadends.check import Check, asides, check
from store.deadends.rule import Proposal
from store.files.safe import Done
from store.journal.dossier import Dossier
from store.journal.entry import STRATEGIES, Entry
from store.journal.journal import Journal
from store.journal.strategies import alternatives, tallies
from store.journal.values import read_tags
from tui.base import ProjectApp
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.journal_forms import show_entry, tags_field
from tui.dialogs.prompt import Answer, Prompt
from tui.progress import counted
from tui.text.nudges import check_page, headline, matches_page
from tui.text.page import line
from tui.text.strategy_map import STANDINGS
from tui.text.styles import BAD, MUTED, Part, text
from tui.widgets.pane import Pane

_PAUSE_SECONDS = 0.04


def _proposal(values: Values) -> Proposal:
    return Proposal(values["strategy"], read_tags(values["tags"]), values["about"].strip())


class TryForm(Form[Entry]):
    VERB = "Check"

    def __init__(self, app: ProjectApp, dossier: Dossier) -> None:
        looks = {t.strategy: STANDINGS.get(t.standing, "") for t in tallies(dossier.journal)}
        super().__init__(
            f"Try an idea on {dossier.slug}",
            [
                Field("strategy", "Strategy", "choice", choices=STRATEGIES, styles=looks),
                tags_field(dossier),
                Field("about", "Idea", "prose", "what you plan, in a sentence"),
            ],
            lambda v: start_attempt(app.root, dossier.problem, _proposal(v), v["retry_of"]),
            lambda entry: show_entry(app, dossier, entry),
        )
        self._dossier = dossier
        self._matches = Pane()
        self._matches.can_focus = False

    @property
    def _journal(self) -> Journal:
        return (self.app.snapshot.dossier(self._dossier.slug) or self._dossier).journal

    def extras(self) -> ComposeResult:
        yield self._matches.add_class("matches")

    def redraw(self) -> None:
        self.edited()

    def edited(self) -> None:
        self.run_worker(self._show_matches, exclusive=True)  # type: ignore[arg-type]

    async def _check(self) -> Check:
        others = [d.journal for d in self.app.snapshot.dossiers if d.slug != self._dossier.slug]
        work = partial(
            check, self._journal, _proposal(self.values), others, self.app.snapshot.analyses
        )
        return await counted(work, self._say_on_border)

    def _say_on_border(self, words: str) -> None:
        for box in self.query(".box"):
            box.border_subtitle = text(words) or None

    async def _show_matches(self) -> None:
        if _proposal(self.values) == Proposal():
            advice = "Type a strategy's first letters. Dead ends that match appear here."
            self._matches.show(None, lambda _: [line((advice, MUTED))])
        else:
            await asyncio.sleep(_PAUSE_SECONDS)  # the next key cancels this worker
            result = await self._check()
            self._matches.show(result.proposal, lambda width: matches_page(result, width))

    async def action_submit(self) -> None:
        values = self.values
        if not values["strategy"]:
            self.tell(
                ("✗ Choose a strategy first: type its first letters, or use the arrows.", BAD)
            )
            self.set_focus(self.inputs["strategy"])
            return
        self.tell()
        result = await self._check()
        nudge, proposal, repeat = result.nudge, result.proposal, result.verdict == "repeat"
        plan = f"You plan: {proposal.about or ', '.join((proposal.strategy, *proposal.tags))}"

        def answered(key: str | None) -> None:
            if key == "y":
                self.save(values | {"retry_of": nudge.match.entry.id if nudge and repeat else ""})
            elif key == "n":
                instead = ", ".join(alternatives(self._journal, proposal.strategy))
                self.tell(("Try instead: ", MUTED), (instead, "bold"))
                self.set_focus(self.inputs["strategy"])
            elif key == "o" and nudge:
                self.close(None)
                show_entry(self.app, self._dossier, nudge.match.entry)

        answers = [Answer("y", "Proceed"), Answer("n", "Try something else")]
        prompt = Prompt(
            headline(nudge, result.verdict),
            lambda width: check_page(result, plan, width),
            answers + [Answer("o", "Read entry")] * bool(nudge),
            nudge.question if nudge else "Record it as an attempt in progress?",
            later="Back",
            classes="warning" if nudge else "",
        )
        await self.app.push_screen(prompt, answered)


def lessons_form(app: ProjectApp) -> Form[None]:
    """The check in a project with analyses and no journal, where there is nothing to record."""

    def found(values: Values) -> list[Part]:
        result = check(
            Journal(app.root, ""), Proposal(about=values["about"]), (), app.snapshot.analyses
        )
        lines = [words for _, words in asides(result)]
        return ["\n".join(lines) or ("No refuted hypothesis or dropped approach matches.", MUTED)]

    fields = [Field("about", "Idea", "prose", "what you plan, in a sentence")]
    form = Form(
        "Check an idea against the analyses", fields, lambda _: Done(None), lambda _: None, found
    )
    form.VERB = "Done"
    return form
