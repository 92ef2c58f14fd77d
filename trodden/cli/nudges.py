"""`nudge`: the questions that `check --ask` files."""

import click

from store.check.questions import (
    DECISIONS,
    EarlierAnswer,
    Question,
    agent_status,
    decision_words,
    delivery_words,
    next_step,
    question_json,
)
from store.words import shorten
from trodden.cli.checking import WAITING, wait_option
from trodden.cli.common import completer, json_option, open_project, print_warnings, report, writes
from trodden.cli.progress import now_doing

id_argument = click.argument(
    "reference",
    metavar="ID",
    shell_complete=completer(lambda c: [q.id for q in open_project(c).questions.all().value]),
)


@click.group("nudge")
def nudge_command() -> None:
    """List, await, answer and reopen agents' questions about a retry."""


def _taken_back(answer: EarlierAnswer) -> str:
    lines = [
        f"Taken back by {answer.reopened_by} at {answer.reopened_at}: {decision_words(answer)}.",
        f"Its note: {answer.note}" if answer.note else "",
    ]
    return "\n".join(filter(None, lines))


def _report(question: Question, as_json: bool, closing: str = "") -> None:
    answered = f"Answered by {question.answered_by} via {question.via} at {question.answered_at}."
    paragraphs = [
        f"{question.id}: {question.agent} plans: {question.plan}",
        question.text if question.pending else answered,
        *map(_taken_back, question.history),
        next_step(question),
        closing,
    ]
    report(as_json, question_json(question), "\n\n".join(filter(None, paragraphs)))


@nudge_command.command("list")
@click.option("--all", "whole", is_flag=True, help="The answered ones too.")
@json_option
def list_(whole: bool, as_json: bool) -> None:
    """List the questions that are waiting."""
    questions = print_warnings(open_project().questions.all())
    questions = [question for question in questions if whole or question.pending]
    lines = [
        f"{q.id}  {q.decision:<8} {q.agent}: {shorten(q.plan, 70)} ({q.ref})" for q in questions
    ]
    report(
        as_json, list(map(question_json, questions)), "\n".join(lines) or "No question is waiting."
    )


@nudge_command.command("show")
@id_argument
@json_option
def show(reference: str, as_json: bool) -> None:
    """Show a question, and its answer if it has one."""
    question = open_project().questions.find(reference)
    _report(question, as_json, agent_status(question))


@nudge_command.command("wait")
@id_argument
@wait_option
@json_option
def wait(reference: str, seconds: float | None, as_json: bool) -> None:
    """Wait for a question's answer."""
    questions = open_project().questions
    now_doing(WAITING)
    _report(questions.wait(questions.find(reference), seconds), as_json)


@nudge_command.command("answer")
@id_argument
@click.argument("decision", type=click.Choice(DECISIONS, case_sensitive=False))
@click.option("--note", default="", help="What is different this time, or why not.")
@click.option("--not-the-same", is_flag=True, help="A false alarm: the plan is another idea.")
@writes
def answer_(reference: str, decision: str, note: str, not_the_same: bool, as_json: bool) -> None:
    """Record the researcher's answer. The first answer stands."""
    answered = open_project().questions.answer(reference, decision, note, "cli", not_the_same)
    question = print_warnings(answered)
    _report(question, as_json, agent_status(question))


@nudge_command.command("reopen")
@id_argument
@writes
def reopen(reference: str, as_json: bool) -> None:
    """Take an answer back. The question waits again, and keeps that answer in its history."""
    reopened = open_project().questions.reopen(reference)
    question = print_warnings(reopened)
    _report(question, as_json, "" if reopened.warnings else delivery_words(question.history[-1]))
