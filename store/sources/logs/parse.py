"""A log's text as attempts, by the reader for its format."""

from pathlib import PurePosixPath

from store.layout import OWN_LOG
from store.model import Attempt, text_without
from store.sources.logs.attempts import make_attempts, with_refs
from store.sources.logs.duplicates import without_repeats
from store.sources.logs.formats.delimited import delimited_contents
from store.sources.logs.formats.json_lines import json_lines_contents
from store.sources.logs.formats.markdown.reader import markdown_items
from store.sources.logs.item import Contents
from store.sources.logs.own_log import own_attempts


def _contents(path: str, text: str, context: str) -> Contents:
    suffix = PurePosixPath(path).suffix.lower()
    if suffix in (".csv", ".tsv"):
        return delimited_contents(text, context)
    if suffix in (".jsonl", ".ndjson"):
        return json_lines_contents(text, context)
    if suffix in (".yaml", ".yml", ".json"):
        from store.sources.logs.formats.yaml_files import yaml_contents  # PyYAML is slow to import

        return yaml_contents(text, context)
    return Contents(markdown_items(text, context))


def parse_log(
    path: str, text: str, context: str
) -> tuple[tuple[Attempt, ...], list[tuple[int, str]]]:
    """A log's attempts, and the line and cause of whatever could not be read.

    `context` is the status that the file's name implies. Invalid YAML raises a `ValueError`.
    """
    own = own_attempts(text) if path == OWN_LOG else []
    contents = _contents(path, text_without(text, own), context)
    others = make_attempts(path, without_repeats(contents.items), contents.goals)
    attempts = sorted([*own, *others], key=lambda attempt: attempt.line)
    return with_refs(attempts), contents.faults
