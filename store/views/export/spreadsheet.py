"""Every entry as a row of CSV, oldest first."""

import csv
import io
import re

from store.sources.journal.dossier import Dossier
from store.sources.journal.entry import Entry, entry_json
from store.views.export.report import clean

# Spreadsheets skip blanks before they look for a formula, and some accept full-width signs.
_FORMULA = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]*[=+\-@＝＋－＠]")


def document(dossier: Dossier) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerow(_row(Entry("", "", ""), ""))
    for entry in reversed(dossier.journal.newest_first):
        writer.writerow(map(_cell, _row(entry, dossier.slug).values()))
    return output.getvalue()


def _row(entry: Entry, slug: str) -> dict[str, str | None]:
    return entry_json(entry, slug) | {"tags": ", ".join(entry.tags), "retry_of": entry.retry_of}


def _cell(value: str | None) -> str:
    text = clean(value or "")
    return f"'{text}" if _FORMULA.match(text) else text
