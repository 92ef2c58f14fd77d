"""Asking the researcher about a retry, and answering."""

import getpass
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import timedelta
from functools import partial
from pathlib import Path

from store.check.check import Check
from store.check.nudge import nudge_text
from store.check.presence import app_is_open
from store.check.question_files import list_questions, question_files, read_question
from store.check.questions import (
    DECISIONS,
    QUESTIONS,
    WAIT_SECONDS,
    EarlierAnswer,
    Question,
    delivery_words,
    rulings_on,
)
from store.errors import TroddenError, explain
from store.files import times
from store.files.json_files import to_json
from store.files.local import local_path, locked
from store.files.safe import replace_file
from store.files.text import Unreadable
from store.names import find_named
from store.result import Result
from store.words import as_value, fold, one_line

_POLL_SECONDS = 0.05
_LONGEST_WAIT = timedelta(days=365).total_seconds()


class Questions:
    """`Project.questions`. A `reference` is a question's ID, or the start of it."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def all(self) -> Result[list[Question]]:
        """The oldest first, whether answered or not."""
        questions, findings = list_questions(self.root)
        return Result(questions, tuple(f"{each.path} {each.cause}." for each in findings))

    def rulings(self, ref: str) -> Result[list[Question]]:
        """What was answered about the attempt `ref`, the latest first."""
        found = self.all()
        return Result(rulings_on(ref, found.value), found.warnings)

    def find(self, reference: str) -> Question:
        missing, advice = f"There is no question '{reference}'.", "`trodden nudge list` lists them."
        files = question_files(self.root)
        return read_question(
            find_named(reference, files, lambda path: [path.stem], missing, advice)
        )

    def ask(self, result: Check, agent: str) -> Result[Question | None]:
        """File a question for `agent` if `result` is a repeat, unless the same one is waiting.

        An earlier answer is never used again.
        """
        if result.verdict != "repeat" or result.nudge is None:
            return Result(None)
        proposal, match = result.proposal, result.nudge.match
        question = Question(
            id=f"q-{os.urandom(4).hex()}",
            asked_at=times.iso(times.now()),
            agent=one_line(as_value(agent)) or "an agent",
            problem=result.problem,
            entry=match.attempt.name,
            strategy=proposal.strategy,
            tags=proposal.tags,
            about=proposal.about,
            why=match.why,
            also=result.nudge.also,
            text=nudge_text(result.nudge),
            alternatives=result.alternatives,
        )
        try:
            with locked(self.root):
                earlier = self.all().value
                for other in earlier:
                    if other.pending and _subject(other) == _subject(question):
                        return Result(other)
                return Result(self._save(replace(question, number=len(earlier) + 1)))
        except (TroddenError, OSError) as error:
            warning = f"The question could not be filed, so ask in the chat. {explain(error)}"
            return Result(None, (warning,))

    def answer(
        self, reference: str, decision: str, note: str, via: str, not_the_same: bool = False
    ) -> Result[Question]:
        """Record `proceed` or `decline`, given `via` the app, cli or mcp. The first one stands.

        `not_the_same` says that the plan is another idea than the dead end that it matched.
        """
        if decision not in DECISIONS:
            raise TroddenError(f"The decision must be {' or '.join(DECISIONS)}.")
        identifier = self.find(reference).id  # before the lock, which would make `.trodden/`
        with locked(self.root):
            question = self.find(identifier)
            if not question.pending:
                raise TroddenError(
                    f"{question.id} was already answered ({question.decision}) by "
                    f"{question.answered_by} via {question.via}. The first answer stands, "
                    f"unless it is taken back: trodden nudge reopen {question.id}"
                )
            answered = replace(
                question,
                decision=decision,
                note=as_value(note),
                answered_by=_person(),
                answered_at=times.iso(times.now()),
                via=via,
                not_the_same=not_the_same,
            )
            if via == "mcp":  # the agent relayed it, and so has it
                answered = _collected(answered)
            return Result(self._save(answered))

    def reopen(self, reference: str) -> Result[Question]:
        """Take the answer back, into the question's history. Warns if the agent has had it."""
        identifier = self.find(reference).id  # before the lock, which would make `.trodden/`
        with locked(self.root):
            question = self.find(identifier)
            if question.pending:
                raise TroddenError(
                    f"{question.id} is still waiting: it has no answer to take back."
                )
            reopened = self._save(_reopened(question))
        warnings = (delivery_words(reopened.history[-1]),) if question.delivered_at else ()
        return Result(reopened, warnings)

    def wait(self, question: Question, seconds: float | None = None) -> Question:
        """The question once it is answered, or still pending after `seconds`.

        With no `seconds`, this waits only while an app is open for someone to answer in. The
        caller is taken to be the agent: the question records that it waits, and what it collected.
        """
        patience = WAIT_SECONDS if seconds is None else min(seconds, _LONGEST_WAIT)
        if not question.pending:
            return self._update(question, _collected)
        if not patience > 0:
            return question
        until = times.iso(times.now() + timedelta(seconds=patience))
        question = self._update(question, partial(_waiting, until=until))
        try:
            question = self._poll(question, patience, needs_app=seconds is None)
        finally:
            question = self._update(question, partial(_done_waiting, until=until))
        return question

    def _poll(self, question: Question, seconds: float, needs_app: bool) -> Question:
        deadline = time.monotonic() + seconds
        while question.pending and time.monotonic() < deadline:
            can_be_answered = not needs_app or app_is_open(self.root)
            try:
                question = self._read(question)
            except (FileNotFoundError, Unreadable):
                break
            if not (can_be_answered and question.pending):
                break
            time.sleep(_POLL_SECONDS)
        return question

    def _update(self, question: Question, change: Callable[[Question], Question]) -> Question:
        """Record what the agent is doing. If that cannot be written, it still gets its answer."""
        with suppress(TroddenError, OSError), locked(self.root):
            question = self._read(question)
            changed = change(question)
            if changed != question:
                return self._save(changed)
        return question

    def _read(self, question: Question) -> Question:
        return read_question(self.root / QUESTIONS / f"{question.id}.json")

    def _save(self, question: Question) -> Question:
        path = local_path(self.root, "questions", f"{question.id}.json")
        replace_file(path, (to_json(asdict(question), 2) + "\n").encode())
        return question


def _waiting(question: Question, until: str) -> Question:
    """Of several calls that wait for one answer, the most patient counts."""
    return replace(question, waits_until=max(question.waits_until, until))


def _done_waiting(question: Question, until: str) -> Question:
    if question.waits_until == until:
        question = replace(question, waits_until="")
    return _collected(question)


def _collected(question: Question) -> Question:
    if question.pending or question.delivered_at:
        return question
    return replace(question, delivered_at=times.iso(times.now()))


def _reopened(question: Question) -> Question:
    earlier = EarlierAnswer(
        decision=question.decision,
        note=question.note,
        answered_by=question.answered_by,
        answered_at=question.answered_at,
        via=question.via,
        not_the_same=question.not_the_same,
        delivered_at=question.delivered_at,
        reopened_by=_person(),
        reopened_at=times.iso(times.now()),
    )
    return replace(
        question,
        decision="pending",
        note="",
        answered_by="",
        answered_at="",
        via="",
        not_the_same=False,
        delivered_at="",
        history=(*question.history, earlier),
    )


def _subject(question: Question) -> object:
    """Who asks what. Two questions with the same subject are one."""
    words = one_line(question.about).casefold()
    tags = frozenset(map(fold, question.tags))
    return question.agent, question.problem, question.entry, question.strategy, tags, words


def _person() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "user"
