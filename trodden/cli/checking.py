"""`check`."""

import click

from store.deadends.check import check, check_json, nudge_text
from store.deadends.rule import Proposal
from store.journal.draft import valid_strategy
from store.journal.entry import STRATEGIES
from store.journal.values import read_tags
from trodden.cli.common import among, json_option, open_journal, problem_option, report


@click.command("check")
@click.option("--strategy", shell_complete=among(STRATEGIES), help=", ".join(STRATEGIES))
@click.option("--tags", default="", metavar="A,B", help="The concepts that the idea uses.")
@problem_option
@json_option
def check_command(strategy: str | None, tags: str, slug: str | None, as_json: bool) -> None:
    """Check an idea against the attempts that failed.

    A failed or abandoned attempt matches if it has the same strategy, or two of the tags.
    The exit status is 0 whatever is found: the check informs, and never blocks.
    """
    if not (strategy or tags):
        raise click.UsageError("Give --strategy and --tags.")
    proposal = Proposal(valid_strategy(strategy) if strategy else "", read_tags(tags))
    result = check(open_journal(slug), proposal)
    report(
        as_json, check_json(result), nudge_text(result.nudge) if result.nudge else result.no_match
    )
