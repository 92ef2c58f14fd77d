"""An agent's question about a retry, and the researcher's answer: one small file each."""

import os
import time
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from store.check.nudge import nudge_text
from store.check.presence import app_is_open
from store.errors import Finding, TroddenError
from store.files import times
from store.files.json_files import Json, read_object, to_json
from store.files.local import FOLDER, local_path, locked
from store.files.paths import children
from store.files.safe import replace_file
from store.files.text import Unreadable
from store.result import Result
from store.words import as_value, fold, one_line, some

if TYPE_CHECKING:
    from store.check.check import Check

QUESTIONS = f"{FOLDER}/questions"
DECISIONS = ("proceed", "decline")
WAIT_SECONDS = 45.0  # agents' clients give up on a call, or send it to the background, soon after


@dataclass(frozen=True)
class Question:
    id: str
    asked_at: str
    agent: str
    problem: str
    entry: str  # the dead end that the plan repeats: an ID in the problem's journal, or a ref
    strategy: str = ""
    tags: tuple[str, ...] = ()
    about: str = ""
    why: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    text: str = ""  # the nudge, as the agent was given it
    alternatives: tuple[str, ...] = ()
    decision: str = "pending"
    note: str = ""
    answered_by: str = ""
    answered_at: str = ""
    via: str = ""

    @property
    def pending(self) -> bool:
        return self.decision not in DECISIONS

    @property
    def in_journal(self) -> bool:
        """Whether `entry` is an ID. The ref of anything else has a "#" or a "/" in it."""
        return not any(mark in self.entry for mark in "#/")

    @property
    def ref(self) -> str:
        return f"{self.problem}/{self.entry}" if self.in_journal else self.entry

    @property
    def plan(self) -> str:
        return self.about or ", ".join(filter(None, (self.strategy, *self.tags)))

    @property
    def time(self) -> datetime | None:
        return times.time_or_none(self.answered_at or self.asked_at)


def question_files(root: Path) -> list[Path]:
    return [path for path in children(root / QUESTIONS) if path.suffix == ".json"]


def read_question(path: Path) -> Question:
    data = read_object(path) | {"id": path.stem}
    values: Json = {}
    for field in fields(Question):
        value, is_list = data.get(field.name), field.type is not str
        if value is not None and not isinstance(value, list if is_list else str):
            raise Unreadable(path, f"its '{field.name}' has the wrong type")
        if value is not None:
            values[field.name] = tuple(map(str, value)) if is_list else value
    try:
        return Question(**values)
    except TypeError:
        raise Unreadable(path, "it is not a question") from None


def list_questions(root: Path) -> tuple[list[Question], list[Finding]]:
    """The questions, the oldest first, and the files that hold none."""
    questions, findings = [], []
    for path in question_files(root):
        try:
            questions.append(read_question(path))
        except Unreadable as error:
            findings.append(Finding(path, 1, f"cannot be read: {error.cause}"))
        except FileNotFoundError:
            continue
    return sorted(questions, key=lambda question: question.asked_at), findings


def find_question(root: Path, reference: str) -> Question:
    found = [p for p in question_files(root) if reference and p.stem.startswith(reference.lower())]
    if len(found) > 1:
        raise TroddenError(f"'{reference}' could be {some([p.stem for p in found])}.")
    if not found:
        raise TroddenError(f"There is no question '{reference}'. `trodden nudge list` lists them.")
    return read_question(found[0])


def _save(root: Path, question: Question) -> Question:
    path = local_path(root, "questions", f"{question.id}.json")
    replace_file(path, (to_json(asdict(question), 2) + "\n").encode())
    return question


def _asks(question: Question) -> object:
    words = one_line(question.about).casefold()
    tags = frozenset(map(fold, question.tags))
    return question.agent, question.problem, question.entry, question.strategy, tags, words


def ask(root: Path, result: "Check", agent: str) -> Question | None:
    """File a question about a repeat, unless the same one is waiting. Answers are never reused."""
    if result.verdict != "repeat" or result.nudge is None:
        return None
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
    with locked(root):
        waiting = (q for q in list_questions(root)[0] if q.pending and _asks(q) == _asks(question))
        return next(waiting, None) or _save(root, question)


def answer(root: Path, reference: str, decision: str, note: str, via: str) -> Result[Question]:
    """Record a decision. The first one stands."""
    if decision not in DECISIONS:
        raise TroddenError(f"The decision must be {' or '.join(DECISIONS)}.")
    identifier = find_question(root, reference).id
    with locked(root):
        question = find_question(root, identifier)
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
        )
        return Result(_save(root, answered))


def _person() -> str:
    import getpass

    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "user"


def await_answer(root: Path, question: Question, seconds: float | None = None) -> Question:
    """The question once it is answered, or still pending.

    Unless told how long, this waits only while an app is open for someone to answer in.
    """
    deadline = time.monotonic() + (WAIT_SECONDS if seconds is None else seconds)
    path = root / QUESTIONS / f"{question.id}.json"
    while question.pending and time.monotonic() < deadline:
        nobody = seconds is None and not app_is_open(root)
        time.sleep(0 if nobody else 0.05)
        try:
            question = read_question(path)
        except (FileNotFoundError, Unreadable):
            break
        if nobody:
            break
    return question


def next_step(question: Question) -> str:
    """The decision, and what follows from it for the agent."""
    note = f"\nNote: {question.note}" if question.note else ""
    if question.decision == "proceed" and not question.in_journal:
        return f"Decision: proceed.{note}\nIf it fails again, `trodden failed` records that."
    if question.decision == "decline" and not question.alternatives:
        return f"Decision: decline.{note}"
    if question.decision == "proceed":
        return (
            f"Decision: proceed.{note}\nRecord the attempt with (re-attempt of {question.entry}) "
            f"in what was tried: --retry-of {question.entry}."
        )
    if question.decision == "decline":
        instead = ", ".join(question.alternatives)
        return f"Decision: decline.{note}\nStrategies to try instead: {instead}."
    return (
        "Decision: pending. Nobody has answered, which is not an approval. The researcher can be "
        "asked in the chat, and the reply recorded with: "
        f"trodden nudge answer {question.id} proceed|decline"
    )


def question_json(question: Question) -> Json:
    data = {key: None if value == "" else value for key, value in asdict(question).items()}
    return data | {
        "reference": f"(re-attempt of {question.entry})"
        if question.decision == "proceed"
        else None,
        "alternatives": list(question.alternatives) if question.decision == "decline" else [],
        "next": next_step(question),
    }
