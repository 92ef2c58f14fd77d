"""What an agent with no memory needs to know, in under 2,000 tokens."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from store.deadends.questions import Question
from store.files import times
from store.journal.dossier import Dossier
from store.journal.entry import Entry, has_text
from store.journal.strategies import untried
from store.words import count, printable, shorten

# Formulas and IDs take about a token for every three bytes, and other scripts no more.
BUDGET_BYTES = 5400
_OPENING_LINE_BYTES = 520  # so that the opening leaves room in any script
_ANSWER_IS_NEW = timedelta(days=7)


@dataclass(frozen=True)
class Part:
    MOST: ClassVar[int] = 100  # more lines than these never fit, so they need only be counted

    heading: str
    lines: Sequence[str]  # the most useful first
    noun: str = "line"
    unlisted: int = 0


def fit(opening: Sequence[str], parts: Sequence[Part], more: str) -> str:
    """The opening, then as much of each part as fits, then what was left out.

    The parts take a line each in turn, so a long one cannot push out the others.
    """
    parts = [part for part in parts if part.lines]
    opening = list(map(_clipped, opening))
    room = BUDGET_BYTES - _size(*opening, more, *(f"{p.heading} 00,000 {p.noun}s, " for p in parts))
    kept = [0] * len(parts)
    for depth in range(max((len(part.lines) for part in parts), default=0)):
        for number, part in enumerate(parts):
            if kept[number] == depth < len(part.lines) and _size(part.lines[depth]) <= room:
                room -= _size(part.lines[depth])
                kept[number] += 1
        if max(kept) <= depth:
            break
    lines, left_out = list(opening), []
    for part, number in zip(parts, kept, strict=True):
        if number:
            lines += ["", f"{part.heading}:", *(f"- {line}" for line in part.lines[:number])]
        if missing := len(part.lines) - number + part.unlisted:
            left_out.append(count(missing, part.noun))
    lines += ["", f"Left out: {', '.join(left_out) or 'the full text of the entries'}. {more}"]
    return printable("\n".join(lines))


def _clipped(line: str) -> str:
    data = printable(line).encode()
    cut = data[:_OPENING_LINE_BYTES].decode(errors="ignore")
    return cut + "…" * (len(data) > _OPENING_LINE_BYTES)


def _size(*lines: str) -> int:
    return sum(len(printable(line).encode()) + 4 for line in lines)


def brief(entry: Entry) -> str:
    facts = ", ".join(
        shorten(x, 30) for x in (entry.strategy, entry.outcome.lower()) if has_text(x)
    )
    return f"{entry.id} {shorten(entry.title, 90)}" + (f" ({facts})" if facts else "")


def lesson(entry: Entry) -> str:
    return f"{brief(entry)}: {shorten(entry.insight, 240)}"


def problem_opening(dossier: Dossier) -> list[str]:
    journal = dossier.journal
    lines = [
        f"Problem: {shorten(dossier.problem.title, 120)} ({dossier.slug}); "
        f"{count(len(journal.entries), 'entry', 'entries')}, "
        f"{count(len(journal.dead_ends), 'dead end')}.",
        *([f"Statement: {shorten(dossier.statement, 300)}"] if dossier.statement else []),
        *(f.sentence for f in journal.unread[:1] if not journal.size),
    ]
    return [*lines, f"Untried strategies: {', '.join(untried(journal)) or 'none'}."]


def problem_parts(
    dossier: Dossier, questions: Sequence[Question], told: Collection[str] = ()
) -> list[Part]:
    """`told` has the keys of the entries whose lessons are given elsewhere."""
    journal = dossier.journal
    dead = [(brief if e.key in told else lesson)(e) for e in journal.dead_ends[: Part.MOST]]
    tried = [entry for entry in journal.newest_first[: Part.MOST] if entry.category != "NOTE"]
    asked = [question for question in reversed(questions) if question.problem == dossier.slug]
    return [
        Part("New answers", [_answer(q) for q in asked if _is_new(q, dossier)], "answer"),
        Part(
            "Waiting for the researcher",
            [f"{q.id}: {shorten(q.plan, 120)} (repeats {q.entry})" for q in asked if q.pending],
            "waiting question",
        ),
        Part(
            "In progress",
            [f"{brief(e)}, by {shorten(e.agent, 40) or 'someone'}" for e in journal.in_progress],
            "unfinished attempt",
        ),
        Part("Dead ends, the latest first", dead, "dead end", len(journal.dead_ends) - len(dead)),
        Part("Tried last", [brief(entry) for entry in tried[:3]], "recent item"),
    ]


def _is_new(question: Question, dossier: Dossier) -> bool:
    """Answered lately, and not yet acted on."""
    answered = question.time
    if question.pending or not answered or times.now() - answered > _ANSWER_IS_NEW:
        return False
    retries = dossier.journal.retries.get(question.entry, ())
    return not any(retry.time and retry.time >= answered for retry in retries)


def _answer(question: Question) -> str:
    note = f" Note: {shorten(question.note, 200)}" if question.note else ""
    return (
        f"{question.id}: the researcher answered '{question.decision}' to "
        f"{shorten(question.agent, 40)} retrying {question.entry} "
        f"({shorten(question.plan, 120)}).{note}"
    )
