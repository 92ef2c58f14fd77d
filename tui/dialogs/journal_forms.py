"""The forms that write to a journal, and the one that starts a problem."""

from typing import Any

from store.model import Target
from store.result import Result
from store.sources.journal.dossier import Dossier
from store.sources.journal.draft import Draft
from store.sources.journal.entry import FINAL_OUTCOMES, OUTCOMES, STRATEGIES, Entry
from store.sources.journal.problems import Problem
from store.sources.journal.query import known_tags
from store.sources.journal.values import read_tags
from store.words import shorten
from tui.base import ProjectApp
from tui.dialogs.form import Field, Form, Values

REASONING = Field("reasoning", "Reasoning", "prose", "why it came out that way")
INSIGHT = Field("insight", "Insight", "prose", "what it taught; never optional")


def tags_field(dossier: Dossier) -> Field:
    hint = "three to five concepts, with commas; Tab completes"
    return Field("tags", "Tags", "tags", hint, choices=known_tags(dossier.journal.entries))


def show_entry(app: ProjectApp, dossier: Dossier, entry: Entry) -> None:
    app.go(Target("entry", entry.key, dossier.slug))


def _adding(
    app: ProjectApp, dossier: Dossier, title: str, fields: list[Field], **fixed: str
) -> Form[Entry]:
    def save(values: Values) -> Result[Entry]:
        tags = read_tags(values.pop("tags"))
        texts: dict[str, Any] = values | fixed
        return app.project.problem(dossier.slug).add(Draft(tags=tags, **texts))

    return Form(title, fields, save, lambda entry: show_entry(app, dossier, entry))


def entry_form(app: ProjectApp, dossier: Dossier) -> Form[Entry]:
    fields = [
        Field("title", "Title", hint="specific: what, and how"),
        Field("category", "Kind", "choice", "", "proof", ("proof", "literature", "computation")),
        Field("strategy", "Strategy", "choice", choices=STRATEGIES),
        tags_field(dossier),
        Field("what_tried", "Tried", "prose", "what was attempted"),
        Field("outcome", "Outcome", "choice", choices=OUTCOMES),
        REASONING,
        Field("artifacts", "Artifacts", hint="files made or changed, if any"),
        Field("related_files", "Related", hint="links to files, if any"),
        INSIGHT,
    ]
    return _adding(app, dossier, f"Add an entry to {dossier.slug}", fields)


def note_form(app: ProjectApp, dossier: Dossier) -> Form[Entry]:
    fields = [
        Field("title", "Title", hint="what it is about"),
        Field("what_tried", "Content", "prose", "what you noticed"),
        tags_field(dossier),
        INSIGHT,
    ]
    return _adding(app, dossier, f"Add a note to {dossier.slug}", fields, category="NOTE")


def resolve_form(app: ProjectApp, dossier: Dossier, entry: Entry) -> Form[Entry]:
    return Form(
        f"Resolve {entry.id}: {shorten(entry.title, 50)}",
        [Field("outcome", "Outcome", "choice", choices=FINAL_OUTCOMES), REASONING, INSIGHT],
        lambda values: app.project.problem(dossier.slug).resolve(entry.key, **values),
        lambda _: None,
    )


def problem_form(app: ProjectApp) -> Form[Problem]:
    return Form(
        "Start a problem",
        [
            Field("title", "Title", hint="it becomes the current problem"),
            Field("slug", "Slug", hint="its folder's name; made from the title if empty"),
            Field("domain", "Domain", hint="such as analysis"),
            Field("statement", "Statement", "prose", "Markdown and LaTeX"),
        ],
        lambda values: app.project.problems.new(**values),
        lambda problem: app.go(Target("problem", problem.slug, problem.slug)),
    )
