"""Asking the researcher about a retry, and answering."""

import getpass
import os
import time
from dataclasses import asdict, replace
from pathlib import Path

from store.check.check import Check
from store.check.nudge import nudge_text
from store.check.presence import app_is_open
from store.check.question_files import list_questions, question_files, read_question
from store.check.questions import DECISIONS, QUESTIONS, WAIT_SECONDS, Question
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


class Questions:
    """`Project.questions`. A `reference` is a question's ID, or the start of it."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def all(self) -> Result[list[Question]]:
        """The oldest first, whether answered or not."""
        questions, findings = list_questions(self.root)
        return Result(questions, tuple(f"{each.path} {each.cause}." for each in findings))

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
                for other in self.all().value:
                    if other.pending and _subject(other) == _subject(question):
                        return Result(other)
                return Result(self._save(question))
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
                    f"{question.answered_by} via {question.via}. The first answer stands."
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
            return Result(self._save(answered))

    def wait(self, question: Question, seconds: float | None = None) -> Question:
        """The question once it is answered, or still pending after `seconds`.

        With no `seconds`, this waits only while an app is open for someone to answer in.
        """
        deadline = time.monotonic() + (WAIT_SECONDS if seconds is None else seconds)
        while question.pending and time.monotonic() < deadline:
            can_be_answered = seconds is not None or app_is_open(self.root)
            try:
                question = read_question(self.root / QUESTIONS / f"{question.id}.json")
            except (FileNotFoundError, Unreadable):
                break
            if not (can_be_answered and question.pending):
                break
            time.sleep(_POLL_SECONDS)
        return question

    def _save(self, question: Question) -> Question:
        path = local_path(self.root, "questions", f"{question.id}.json")
        replace_file(path, (to_json(asdict(question), 2) + "\n").encode())
        return question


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
