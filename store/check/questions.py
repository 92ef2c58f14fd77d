"""An agent's question about a retry, and the researcher's answer."""

from dataclasses import asdict, dataclass
from datetime import datetime

from store.files import times
from store.files.json_files import Json
from store.files.local import FOLDER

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
    not_the_same: bool = False  # the person said that the plan is another idea than the dead end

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
