"""`search`."""

from collections.abc import Sequence

import click

from store.terms import Term, hits_in
from store.views.search import result_json
from store.words import shorten
from trodden.cli.common import (
    complete_slug,
    for_reading,
    json_option,
    open_project,
    print_json,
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
    After `trodden meaning install`, a few items that are near in meaning follow.
    """
    project = open_project()
    found = project.search(" ".join(query), limit, slug or "")
    warn(found.warnings)
    if as_json:
        print_json([result_json(project.root, result) for result in found.results])
    elif not found.results:
        echo("Nothing matches.", err=True)
    else:
        for result in found.results:
            title = _highlighted(shorten(result.item.title, 120), result.terms)
            mark = styled("  (near in meaning)", dim=True) if result.by_meaning else ""
            echo(f"{styled(result.item.name, bold=True)}  {title}{mark}")
            echo(f"    {_highlighted(result.snippet, result.terms)}")
    if found.total > len(found.results):
        echo(f"The best {len(found.results)} of {found.total:,}.", err=True)
