"""`check`, and `nudge` for the questions that it files."""

import click

from store.deadends.check import (
    JSON_MATCHES,
    check_json,
    check_project,
    check_text,
    journal_to_check,
    valid_proposal,
)
from store.deadends.questions import (
    DECISIONS,
    Question,
    answer,
    ask,
    await_answer,
    find_question,
    list_questions,
    next_step,
    question_json,
)
from store.errors import TroddenError, explain
from store.journal.entry import STRATEGIES
from store.journal.values import read_tags
from store.words import shorten
from trodden.cli.common import (
    accept_yes,
    among,
    completer,
    for_reading,
    heard,
    json_option,
    open_journal,
    print_json,
    problem_option,
    project_root,
    report,
    say,
    warn,
)
from trodden.cli.progress import working

wait_option = click.option(
    "--wait",
    "seconds",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="How long to wait for an answer. Default: 45 while an app is open, and otherwise 0.",
)
id_argument = click.argument(
    "reference",
    metavar="ID",
    shell_complete=completer(lambda c: [q.id for q in list_questions(project_root(c))[0]]),
)


@click.command("check")
@click.option(
    "--strategy", default="", shell_complete=among(STRATEGIES), help=", ".join(STRATEGIES)
)
@click.option("--tags", default="", metavar="A,B", help="The concepts that the idea uses.")
@click.option("--about", default="", help="The idea in a sentence, to compare with what was tried.")
@click.option("--agent", default="", help="Who is asking.")
@click.option("--ask", "asking", is_flag=True, help="On a repeat, ask the researcher in the app.")
@wait_option
@click.option("--all", "whole", is_flag=True, help=f"In JSON, more than {JSON_MATCHES} matches.")
@problem_option
@json_option
@accept_yes
def check_command(
    strategy: str,
    tags: str,
    about: str,
    agent: str,
    asking: bool,
    seconds: float | None,
    whole: bool,
    slug: str | None,
    as_json: bool,
) -> None:
    """Check an idea against the attempts that failed.

    A failed or abandoned attempt matches if it has the same strategy, or two of the tags. With
    --about, matches are ranked by what they say, and only the same idea is called a repeat.
    The exit status is 0 whatever is found: the check informs, and never blocks.
    """
    if not (strategy or tags or about):
        raise click.UsageError("Give --strategy and --tags, and better --about too.")
    root, proposal = project_root(), valid_proposal(strategy, read_tags(tags), about)
    journal = journal_to_check(root, slug, open_journal)
    with working("Comparing"):
        result = check_project(root, journal, proposal)
    if not as_json:
        say(for_reading(check_text(result)))
    question = None
    try:
        question = ask(root, journal, result, agent) if asking else None
    except (TroddenError, OSError) as error:
        warn([f"The question could not be filed, so ask in the chat. {explain(error)}"])
    question = question and await_answer(root, question, seconds)
    if as_json:
        data = check_json(result, None if whole else JSON_MATCHES)
        print_json(data | {"question": question and question_json(question)})
    elif question:
        say(f"\n{next_step(question)}")


@click.group("nudge")
def nudge_command() -> None:
    """List, await and answer agents' questions about a retry."""


def _report(question: Question, as_json: bool) -> None:
    by = f"\n\nAnswered by {question.answered_by} via {question.via} at {question.answered_at}."
    text = (
        f"{question.id}: {question.agent} plans: {question.plan}\n\n"
        f"{question.text if question.pending else by.strip()}\n\n{next_step(question)}"
    )
    report(as_json, question_json(question), text)


@nudge_command.command("list")
@click.option("--all", "whole", is_flag=True, help="The answered ones too.")
@json_option
def list_(whole: bool, as_json: bool) -> None:
    """List the questions that are waiting."""
    questions, findings = list_questions(project_root())
    warn(f"{finding.path} {finding.cause}." for finding in findings)
    questions = [question for question in questions if whole or question.pending]
    lines = [
        f"{q.id}  {q.decision:<8} {q.agent}: {shorten(q.plan, 70)} ({q.problem}/{q.entry})"
        for q in questions
    ]
    report(
        as_json, list(map(question_json, questions)), "\n".join(lines) or "No question is waiting."
    )


@nudge_command.command("show")
@id_argument
@json_option
def show(reference: str, as_json: bool) -> None:
    """Show a question, and its answer if it has one."""
    _report(find_question(project_root(), reference), as_json)


@nudge_command.command("wait")
@id_argument
@wait_option
@json_option
def wait(reference: str, seconds: float | None, as_json: bool) -> None:
    """Wait for a question's answer."""
    root = project_root()
    _report(await_answer(root, find_question(root, reference), seconds), as_json)


@nudge_command.command("answer")
@id_argument
@click.argument("decision", type=click.Choice(DECISIONS, case_sensitive=False))
@click.option("--note", default="", help="What is different this time, or why not.")
@json_option
@accept_yes
def answer_(reference: str, decision: str, note: str, as_json: bool) -> None:
    """Record the researcher's answer. The first answer stands."""
    _report(heard(answer(project_root(), reference, decision, note, "cli")), as_json)
