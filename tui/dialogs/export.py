"""The form that writes a report."""

import os
from pathlib import Path

from store.result import Result
from store.sources.journal.dossier import Dossier
from store.views.export.formats import FORMATS, format_of
from tui.base import ProjectApp
from tui.dialogs.form import Field, Form, Values
from tui.text.styles import MUTED, WARN, Part


def export_form(app: ProjectApp, dossier: Dossier) -> Form[Path]:
    def path(values: Values) -> Path:
        usual = f"{dossier.slug}-report{FORMATS[values['format']]}"
        return app.root / os.path.expanduser(values["file"].strip() or usual)

    def format_in(values: Values) -> str:
        """A file's ending, as in report.tex, overrides the chosen format."""
        return (path(values).suffix and format_of(path(values))) or values["format"]

    def preview(values: Values) -> list[Part]:
        exists = os.path.lexists(path(values))
        said = f"{'Replaces' if exists else 'Writes'} {path(values)}, as {format_in(values)}"
        return [(said, WARN if exists else MUTED)]

    def save(values: Values) -> Result[Path]:
        return app.project.problem(dossier.slug).export(format_in(values), path(values))

    fields = [
        Field("format", "Format", "choice", "", "html", list(FORMATS)),
        Field("file", "File", hint="in the project's folder, unless you give a path"),
    ]
    return Form(
        f"Export {dossier.slug}", fields, save, lambda p: app.say(f"Wrote {p}", seconds=8), preview
    )
