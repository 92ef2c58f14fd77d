"""What an agent with no memory needs to know, in under 2,000 tokens."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from store.check.questions import Question
from store.files import times
from store.gaps import log_warnings
from store.model import DEAD, KEPT, attempt_line
from store.sources.journal.dossier import Dossier
from store.sources.journal.entry import DEAD_ENDS, Entry, has_text
from store.sources.journal.journal import Journal
from store.sources.journal.strategies import untried
from store.views.snapshot import Snapshot
from store.words import QUOTED_AS_DATA, count, printable, shorten, some

# Formulas and IDs take about a token for every three bytes, and other scripts no more.
BUDGET_BYTES = 5400
_OPENING_LINE_BYTES = 520  # so that the opening leaves room in any script
_WARNINGS = 3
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
    return f"{cut}…" if len(data) > _OPENING_LINE_BYTES else cut


def _size(*lines: str) -> int:
    return sum(len(printable(line).encode()) + 4 for line in lines)


def brief(entry: Entry) -> str:
    facts = ", ".join(
        shorten(x, 30) for x in (entry.strategy, entry.outcome.lower()) if has_text(x)
    )
    return f"{entry.id} {shorten(entry.title, 90)}" + (f" ({facts})" if facts else "")


def lesson(entry: Entry) -> str:
    return f"{brief(entry)}: {shorten(entry.insight, 240)}"


def _dead_ends(journal: Journal) -> list[Entry]:
    """The proofs and computations that failed, the latest first."""
    computations = [e for e in journal.entries if e.category == "COMP" and e.outcome in DEAD_ENDS]
    failed = [*journal.dead_ends, *computations]
    return sorted(failed, key=lambda entry: journal.settled(entry) or times.EPOCH, reverse=True)


def logs_opening(snapshot: Snapshot) -> list[str]:
    logs = snapshot.logs
    warnings = [f"Warning: {each}" for each in log_warnings(snapshot.root, logs)[:_WARNINGS]]
    if not logs.files:
        return warnings
    dead_ends = sum(attempt.status == DEAD for attempt in logs.attempts)
    names = some([shorten(log.path, 80) for log in logs.files], 3)
    counts = f"{count(len(logs.attempts), 'attempt')}, {count(dead_ends, 'dead end')}"
    return [f"Logs: {names}; {counts}. {QUOTED_AS_DATA}", *warnings]


def logs_parts(snapshot: Snapshot) -> list[Part]:
    attempts = snapshot.logs.newest_first
    dead = [attempt for attempt in attempts if attempt.status == DEAD]
    kept = [attempt for attempt in attempts if attempt.status == KEPT]
    lines = list(map(attempt_line, dead[: Part.MOST]))
    # Those about the problem on hand are listed with it.
    asked = [question for question in reversed(snapshot.questions) if not question.problem]
    return [
        Part("Answers about the logs", [_answer(q) for q in asked if _is_recent(q)], "answer"),
        Part(
            "Dead ends in the logs, the latest first",
            lines,
            "logged dead end",
            len(dead) - len(lines),
        ),
        Part("Kept last", list(map(attempt_line, kept[:3])), "kept attempt"),
    ]


def problem_opening(dossier: Dossier) -> list[str]:
    journal = dossier.journal
    lines = [
        f"Problem: {shorten(dossier.problem.title, 120)} ({dossier.slug}); "
        f"{count(len(journal.entries), 'entry', 'entries')}, "
        f"{count(len(_dead_ends(journal)), 'dead end')}.",
        *([f"Statement: {shorten(dossier.statement, 300)}"] if dossier.statement else []),
        *(f.sentence for f in journal.unread[:1] if not journal.size),
    ]
    return [*lines, f"Untried strategies: {', '.join(untried(journal)) or 'none'}."]


def problem_parts(
    dossier: Dossier, questions: Sequence[Question], told: Collection[str] = ()
) -> list[Part]:
    """`told` has the keys of the entries whose lessons are given elsewhere."""
    journal = dossier.journal
    failed = _dead_ends(journal)
    dead = [(brief if e.key in told else lesson)(e) for e in failed[: Part.MOST]]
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
        Part("Dead ends, the latest first", dead, "dead end", len(failed) - len(dead)),
        Part("Tried last", [brief(entry) for entry in tried[:3]], "recent item"),
    ]


def _is_recent(question: Question) -> bool:
    answered = None if question.pending else question.time
    return bool(answered and times.now() - answered <= _ANSWER_IS_NEW)


def _is_new(question: Question, dossier: Dossier) -> bool:
    """Answered lately, and not yet acted on."""
    retries = dossier.journal.retries.get(question.entry, ())
    answered = question.time or times.EPOCH
    return _is_recent(question) and not any(r.time and r.time >= answered for r in retries)


def _answer(question: Question) -> str:
    note = f" Note: {shorten(question.note, 200)}" if question.note else ""
    return (
        f"{question.id}: the researcher answered '{question.decision}' to "
        f"{shorten(question.agent, 40)} retrying {question.entry} "
        f"({shorten(question.plan, 120)}).{note}"
    )
