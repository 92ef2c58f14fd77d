"""Everything that can be found, each with its text and the place that it leads to."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from store.files.documents import Document, text_if_any
from store.files.paths import relative
from store.model import Target, text_without
from store.sources.analyses.analysis import Analysis
from store.sources.checkpoints.checkpoint import Checkpoint
from store.sources.journal.dossier import Dossier
from store.sources.journal.entry import Entry
from store.sources.journal.query import entry_words
from store.sources.logs.log import Log
from store.terms import folded_text
from store.views.snapshot import Snapshot


class Findable(NamedTuple):
    kind: str
    name: str
    title: str
    target: Target
    path: Path
    time: datetime | None
    source: Entry | str
    folded_title: str
    folded: str

    @property
    def text(self) -> str:
        return self.source if isinstance(self.source, str) else entry_words(self.source)


def _findable(
    kind: str, name: str, title: str, target: Target, path: Path, time: datetime | None, text: str
) -> Findable:
    return Findable(
        kind, name, title, target, path, time, text, folded_text(title), folded_text(text)
    )


def _file(document: Document, name: str, target: Target) -> Findable:
    path = document.path
    return _findable(
        "document", name, path.name, target, path, document.modified, text_if_any(path)
    )


def _of_problem(dossier: Dossier) -> Iterator[Findable]:
    slug, journal, title = dossier.slug, dossier.journal, dossier.problem.title
    about = f"{slug} {dossier.domain}\n{dossier.statement}"
    own = Target("problem", slug, slug)
    yield _findable(
        "problem", slug, title, own, dossier.problem.folder, dossier.last_activity, about
    )
    for document in dossier.documents:
        name = f"{slug}/{document.path.name}"
        yield _file(document, name, Target("problem", name, slug))
    for unread in journal.unread:
        name, target = (
            f"{slug}/JOURNAL.md:{unread.line}",
            Target("entry", f"line {unread.line}", slug),
        )
        yield _findable("unread", name, unread.cause, target, journal.path, None, unread.raw)
    for entry in journal.entries:
        heading = folded_text(" ".join((entry.id, entry.title, *entry.tags)))
        yield Findable(
            "entry", f"{slug}/{entry.id}", entry.title, Target("entry", entry.key, slug),
            journal.path, entry.time, entry, heading, folded_text(entry_words(entry)),
        )  # fmt: skip


def _of_analysis(analysis: Analysis) -> Iterator[Findable]:
    name, folder, time = analysis.name, analysis.folder, analysis.last_activity

    def part(kind: str, key: str, title: str, file: str, text: str) -> Findable:
        target = Target("analysis", f"{name}/{key}")
        return _findable(kind, target.key, title, target, folder / file, time, text)

    yield _findable(
        "analysis", name, analysis.description, Target("analysis", name), folder, time, name
    )
    for kind, file, estimates in (
        ("hypothesis", "hypotheses.json", analysis.hypotheses),
        ("belief", "beliefs.json", analysis.beliefs),
    ):
        for each in estimates:
            evidence = "\n".join(item.description for item in each.evidence)
            yield part(kind, each.id, each.statement, file, evidence)
    for decision in analysis.decisions:
        key = f"decisions.md:{decision.line}"
        yield part("decision", key, decision.title, "decisions.md", decision.body)
    for document in analysis.documents:
        key = relative(folder, document.path)
        if key not in _SPLIT_UP:
            yield _file(document, f"{name}/{key}", Target("analysis", f"{name}/{key}"))


_SPLIT_UP = ("hypotheses.json", "beliefs.json", "decisions.md")


def _of_checkpoint(checkpoint: Checkpoint) -> Iterator[Findable]:
    c, target = checkpoint, Target("checkpoint", checkpoint.key)
    yield _findable("checkpoint", c.key, c.title, target, c.path, c.time, text_if_any(c.path))


def _of_log(log: Log) -> Iterator[Findable]:
    """Its attempts, and what else it says."""
    path = Path(log.path)
    for each in log.attempts:
        name = str(each.ref)
        text = each.text
        if "\n" not in text:  # a row's values read better than its separators and keys
            values = (each.title, each.tried, each.because, each.lesson, each.retry_if, text)
            text = "\n".join(filter(None, values))
        yield _findable(
            "attempt", name, each.title, Target("attempt", name), path, each.timestamp, text
        )
    other_lines = text_without(log.text, log.attempts).split("\n")
    rest = "\n".join(filter(None, other_lines))
    yield _findable(
        "log", log.path, log.path, Target("attempt", log.path), path, log.modified, rest
    )


def _of_consolidated(document: Document) -> Iterator[Findable]:
    yield _file(document, document.path.name, Target("analysis", document.path.name))


class Corpus:
    """Folding the text takes longer than searching it, so what has not changed is kept."""

    def __init__(self) -> None:
        self._parts: dict[int, tuple[object, list[Findable]]] = {}

    def of(self, snapshot: Snapshot) -> list[Findable]:
        sources: list[tuple[Sequence[Any], Callable[[Any], Iterator[Findable]]]] = [
            (snapshot.dossiers, _of_problem),
            (snapshot.analyses, _of_analysis),
            (snapshot.checkpoints.newest_first, _of_checkpoint),
            (snapshot.logs.files, _of_log),
            (snapshot.consolidated, _of_consolidated),
        ]
        # Each part is kept beside its findables, so that no other object can take its id.
        self._parts = parts = {
            id(part): self._parts.get(id(part)) or (part, list(read(part)))
            for group, read in sources
            for part in group
        }
        return [findable for _, findables in parts.values() for findable in findables]
