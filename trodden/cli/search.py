"""`search`."""

from collections.abc import Sequence

import click

from store.discovery import require_project
from store.gaps import log_warnings
from store.index.items import Corpus
from store.sources.journal.problems import find_problem
from store.terms import Term, hits_in
from store.views.search import result_json, search
from store.views.snapshot import settled_snapshot
from store.words import shorten
from trodden.cli.common import (
    complete_slug,
    for_reading,
    json_option,
    print_json,
    project_root,
    styled,
    warn,
)
from trodden.cli.progress import echo


def _highlighted(text: str, terms: Sequence[Term]) -> str:
    text, parts, position = for_reading(text), [], 0
    for start, end in hits_in(text, terms):
        parts += [styled(text[position:start]), styled(text[start:end], fg="yellow", bold=True)]
        position = end
    return "".join(parts) + styled(text[position:])


@click.command("search")
@click.argument("query", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(min=1), default=20, metavar="N", help="Default: 20.")
@click.option("--problem", "slug", shell_complete=complete_slug, help="Only in this problem.")
@json_option
def search_command(query: tuple[str, ...], limit: int, slug: str | None, as_json: bool) -> None:
    """Search every log, problem, analysis and checkpoint, best match first.

    Every word must be there, as it is, in another form, or as the start of a longer word.
    """
    root = project_root()
    require_project(root)
    snapshot = settled_snapshot(root)
    warn(log_warnings(root, snapshot.logs))
    items = Corpus().of(snapshot)
    if slug:
        slug = find_problem(root, slug).slug
        items = [item for item in items if item.target.problem == slug]
    results, total = search(items, " ".join(query), limit)
    if as_json:
        print_json([result_json(root, result) for result in results])
    for result in () if as_json else results:
        title = _highlighted(shorten(result.item.title, 120), result.terms)
        echo(f"{styled(result.item.name, bold=True)}  {title}")
        echo(f"    {_highlighted(result.snippet, result.terms)}")
    if total != len(results) or not (total or as_json):
        echo(f"The best {len(results)} of {total:,}." if total else "Nothing matches.", err=True)
