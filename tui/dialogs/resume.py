"""Pausing, and the resume picker."""

import asyncio
import shutil
from collections.abc import Callable

from textual.content import Content

from store.errors import TroddenError
from store.files import times
from store.model import Target
from store.result import Result
from store.sources.checkpoints.checkpoint import Checkpoint
from store.views import resuming
from store.views.checkpoint_summary import pause_message
from store.views.resuming import Briefing, Resumable
from store.words import searchable, shorten
from tui import external_programs
from tui.base import ProjectApp
from tui.dialogs.finder import Finder
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.prompt import Answer, Prompt
from tui.text.checkpoints import STATUSES, briefing_page
from tui.text.inline import inline
from tui.text.page import Line, Page, line
from tui.text.styles import BAD, MUTED, cell, row, text


def checkpoint_form(app: ProjectApp, slug: str) -> Form[Checkpoint]:
    dossier = app.snapshot.dossier(slug)
    slug = "" if dossier is None or dossier.problem.current else slug

    def save(values: Values) -> Result[Checkpoint]:
        return app.project.checkpoints.save(
            values | {"pending": values["pending"].split("\n")}, slug
        )

    def saved(made: Checkpoint) -> None:
        app.say(pause_message(made), seconds=8)
        app.go(Target("checkpoint", made.key))

    fields = [
        Field("description", "Description", hint="where you are stopping"),
        Field("next", "Next step", "prose", "filled in from the current work if empty"),
        Field("pending", "Pending", "prose", "one step a line; filled in if empty"),
    ]
    title = f"Save a checkpoint of {slug}" if slug else "Save a checkpoint"
    return Form(title, fields, save, saved)


class ResumePicker(Finder[Resumable]):
    nothing_yet = "There is no checkpoint, problem or analysis yet. c saves a checkpoint."

    def __init__(self, start: Target | None = None) -> None:
        super().__init__("Resume", "type to search problems, analyses and checkpoints", "Resume")
        self.start_key = f"{start.kind}:{start.key}" if start else ""

    def find(self, query: str) -> list[Resumable]:
        items = resuming.resumables(self.app.snapshot)
        words = searchable(query).split()
        scored = [(_match_score(words, item), item) for item in items]
        return [item for score, item in sorted(scored, key=lambda pair: -pair[0]) if score]

    def key(self, item: Resumable) -> str:
        return f"{item.target.kind}:{item.target.key}"

    def draw(self, item: Resumable, width: int) -> Content:
        sign = STATUSES.get(item.status, ("", ""))
        right = text(" ", sign, (f" {times.ago(item.time):>4}", MUTED))
        return row(
            width, cell((item.target.kind, MUTED), 11), inline(shorten(item.title, 200)), right
        )

    def preview(self, item: Resumable) -> Callable[[int], Page]:
        try:
            found = resuming.briefing(self.app.snapshot, item.target)
        except TroddenError as error:
            cause = str(error)
            return lambda _: [line((cause, BAD))]
        return lambda _: briefing_page(found.text)

    async def choose(self, item: Resumable) -> None:
        app, snapshot = self.app, self.app.snapshot
        try:
            found = await asyncio.to_thread(resuming.briefing, snapshot, item.target)
        except TroddenError as error:
            app.say(str(error), "error")
            return

        def answered(key: str | None) -> None:
            if key == "y":
                self.close(None)
                app.perform(
                    lambda: app.project.resume(item.target), lambda done: _offer_briefing(app, done)
                )

        page = [
            Line(inline(shorten(item.title, 200), "bold")),
            *briefing_page(f"Next action: {found.next_action}"),
        ]
        answers = [Answer("y", "Resume"), Answer("n", "No")]
        await app.push_screen(Prompt(found.question, lambda _: page, answers), answered)


def _match_score(words: list[str], item: Resumable) -> int:
    """2 if each word is there whole, 1 if its letters come in order in the title, or else 0."""
    title = searchable(item.title)
    whole = f"{title} {item.target.kind} {item.status} {searchable(item.target.key)}"

    def score(word: str) -> int:
        if word in whole:
            return 2
        rest = iter(title)  # each `in` goes on from where the last one stopped
        return 1 if all(letter in rest for letter in word) else 0

    return min(map(score, words), default=2)


def _offer_briefing(app: ProjectApp, found: Briefing) -> None:
    if found.subject.dossier:
        app.view_problem(found.subject.dossier.slug)
    keys = zip("lx", resuming.CLIENTS, strict=True)
    installed = {key: name for key, name in keys if shutil.which(name)}

    def answered(key: str | None) -> None:
        if key == "c":
            external_programs.copy(app, found.text)
        elif key:
            external_programs.run_in_terminal(
                app, [shutil.which(installed[key]) or installed[key], found.text]
            )

    answers = [
        Answer("c", "Copy the briefing"),
        *(Answer(k, f"Start {n}") for k, n in installed.items()),
    ]
    page = [Line(inline(found.message))]
    prompt = Prompt("Resumed", lambda _: page, answers, later="Done", only_tells=True)
    app.push_screen(prompt, answered)
