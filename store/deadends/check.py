"""The dead-end check. It informs, and never blocks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from store.analyses.lessons import Lesson, dead_ends, lesson_json, resembling
from store.deadends.judgment import alike_attempts, judged, proposal_text, same_idea
from store.deadends.nudge import SHOWN, Nudge, make_nudge, nudge_json, nudge_text
from store.deadends.rule import Match, Proposal, rule_matches
from store.errors import TroddenError
from store.files import times
from store.files.json_files import Json
from store.journal.entry import entry_json
from store.journal.journal import Journal
from store.journal.problems import list_problems
from store.journal.read import read_journal
from store.journal.values import distinct, valid_strategy
from store.layout import analysis_folders
from store.words import as_value, count, shorten

if TYPE_CHECKING:
    from store.analyses.analysis import Analysis

JSON_MATCHES = 50


@dataclass(frozen=True)
class Check:
    proposal: Proposal
    problem: str
    verdict: str  # repeat, related or clear
    checked: int
    matches: tuple[Match, ...]
    nudge: Nudge | None
    # Reported beside the matches. They never change the verdict.
    in_progress: tuple[Match, ...] = ()
    elsewhere: tuple[Match, ...] = ()
    lessons: tuple[Lesson, ...] = ()  # refuted hypotheses and dropped approaches

    @property
    def no_match(self) -> str:
        """Never "safe": the journal knows only what was written down."""
        return f"No match among {count(self.checked, 'dead end')}."


def valid_proposal(strategy: str, tags: Sequence[str], about: str) -> Proposal:
    proposal = Proposal(
        strategy and valid_strategy(strategy), distinct(map(as_value, tags)), as_value(about)
    )
    if proposal == Proposal():
        raise TroddenError("There is nothing to check. Give a strategy, tags or a description.")
    return proposal


def check_project(root: Path, journal: Journal, proposal: Proposal) -> Check:
    """Check against a journal, and look in the project's other problems and analyses too."""
    problems = [problem for problem in list_problems(root)[0] if problem.slug != journal.slug]
    others = [read_journal(problem.journal_path, problem.slug) for problem in problems]
    if not analysis_folders(root):  # which spares loading the trackers
        return check(journal, proposal, others)
    from store.analyses.analysis import read_analyses

    return check(journal, proposal, others, read_analyses(root))


def journal_to_check(
    root: Path, slug: str | None, read: Callable[[str | None], Journal]
) -> Journal:
    """A project with analyses and no current problem is checked with an empty journal."""
    if not slug and analysis_folders(root) and not any(p.current for p in list_problems(root)[0]):
        return Journal(root, "")
    return read(slug)


def check(
    journal: Journal,
    proposal: Proposal,
    others: Sequence[Journal] = (),
    analyses: "Sequence[Analysis]" = (),
) -> Check:
    """By the protocol's rule; and with a description, by what the attempts say too."""
    matches = rule_matches(journal, proposal)
    alike = alike_attempts([journal], proposal) if proposal.about else []
    abroad = alike_attempts(others, proposal) if proposal.about else []
    if proposal.about:
        matches = judged(matches, alike)
    repeat = matches and (not proposal.about or matches[0].strength >= 1)
    same = same_idea([journal], proposal, alike)
    also = [match.entry.id for match in matches[1:]]
    return Check(
        proposal,
        journal.slug,
        verdict="repeat" if repeat else "related" if matches else "clear",
        checked=len(journal.dead_ends),
        matches=tuple(matches),
        nudge=make_nudge(journal, matches[0], also) if matches else None,
        in_progress=tuple(m for m in same if m.entry.outcome == "IN_PROGRESS"),
        elsewhere=tuple(same_idea(others, proposal, abroad)),
        lessons=tuple(
            resembling(proposal_text(proposal), [x for a in analyses for x in dead_ends(a)])
        ),
    )


def asides(result: Check) -> list[tuple[str, str]]:
    """What is reported beside the matches, each as a label and a line."""
    lines = [
        (
            "In progress",
            f"{m.entry.id} {shorten(m.entry.title, 80)} "
            f"({shorten(m.entry.agent, 40) or 'someone'}, started {times.when(m.entry.time)})",
        )
        for m in result.in_progress[:3]
    ]
    lines += [("Analyses", lesson.line) for lesson in result.lessons[:3]]
    return lines + [
        (
            "Elsewhere",
            f"{m.problem}/{m.entry.id} {shorten(m.entry.title, 80)} "
            f"({m.entry.outcome.lower()}): {shorten(m.entry.insight, 200)}",
        )
        for m in result.elsewhere[:3]
    ]


def check_text(result: Check) -> str:
    if result.nudge is None:
        text = result.no_match
    else:
        best = result.nudge.match
        verdict = "A repeat of" if result.verdict == "repeat" else "Not a repeat, but related to"
        text = f"{verdict} {best.entry.id} ({'; '.join(best.why)}).\n\n{nudge_text(result.nudge)}"
    beside = "\n".join(f"{label}: {line}" for label, line in asides(result))
    return f"{text}\n\n{beside}".rstrip()


def match_json(match: Match) -> Json:
    entry = entry_json(match.entry, match.problem)
    keys = ("id", "problem", "title", "strategy", "outcome", "agent", "insight")
    brief = {key: entry[key] and shorten(entry[key], 300) for key in keys}
    return brief | {"by_rule": match.by_rule, "why": list(match.why)}


def check_json(result: Check, limit: int | None = JSON_MATCHES) -> Json:
    return {
        "verdict": result.verdict,
        "checked": result.checked,
        "matches": [match_json(match) for match in result.matches[:limit]],
        "matches_total": len(result.matches),
        "nudge": result.nudge and nudge_json(result.nudge),
        "in_progress": [match_json(match) for match in result.in_progress[:SHOWN]],
        "in_progress_total": len(result.in_progress),
        "elsewhere": [match_json(match) for match in result.elsewhere[:SHOWN]],
        "elsewhere_total": len(result.elsewhere),
        "analyses": [lesson_json(lesson) for lesson in result.lessons[:SHOWN]],
        "analyses_total": len(result.lessons),
        "question": None,
    }
