"""A check's result as text and as JSON."""

from store.check.check import Check
from store.check.nudge import SHOWN, nudge_json, nudge_text
from store.check.rule import Match
from store.files import times
from store.files.json_files import Json
from store.model import attempt_json, attempt_line
from store.sources.analyses.lessons import lesson_json
from store.words import QUOTED_AS_DATA, shorten

JSON_MATCHES = 50
_MATCH_CHARACTERS = 300  # of one value in `matches`
_NEAREST_CHARACTERS = 2000  # of one value in `nearest`
_ASIDES = 3  # of each kind


def asides(result: Check) -> list[tuple[str, str]]:
    """What is reported beside the matches, each as a label and a line."""
    lines = []
    for match in result.done[:_ASIDES]:
        lines.append(("Kept before", attempt_line(match.attempt)))
    for match in result.in_progress[:_ASIDES]:
        attempt = match.attempt
        who = f"{shorten(attempt.agent, 40) or 'someone'}, started {times.when(attempt.timestamp)}"
        lines.append(("In progress", f"{attempt.name} {shorten(attempt.title, 80)} ({who})"))
    for match in result.unclear[:_ASIDES]:
        lines.append(("Unclear", attempt_line(match.attempt)))
    if not result.proposal.about:  # with a description, these are among the matches
        for match in result.in_analyses[:_ASIDES]:
            lines.append(("Analyses", attempt_line(match.attempt)))
    for match in result.elsewhere[:_ASIDES]:
        attempt = match.attempt
        name = f"{attempt.problem}/{attempt.name} {shorten(attempt.title, 80)}"
        lesson = shorten(attempt.lesson or attempt.reason, 200)
        lines.append(("Elsewhere", f"{name} ({attempt.outcome.lower()}): {lesson}"))
    return lines


def check_text(result: Check) -> str:
    if result.nudge is None:
        text = result.no_match
    else:
        best = result.nudge.match
        verdict = "A repeat of" if result.verdict == "repeat" else "Not a repeat, but related to"
        headline = f"{verdict} {best.attempt.name} ({'; '.join(best.why)})."
        text = f"{headline}\n\n{nudge_text(result.nudge)}"
    beside = "\n".join(f"{label}: {line}" for label, line in asides(result))
    return f"{text}\n\n{beside}".rstrip()


def _nearest_json(match: Match) -> Json:
    data = attempt_json(match.attempt)
    for key in ("title", "tried", "reason", "lesson", "retry_if"):
        if data[key] and len(data[key]) > _NEAREST_CHARACTERS:
            data[key] = shorten(data[key], _NEAREST_CHARACTERS)
    return data | {"why": list(match.why)}


def _brief(text: str) -> str | None:
    return shorten(text, _MATCH_CHARACTERS) or None


def match_json(match: Match) -> Json:
    attempt = match.attempt
    return {
        "id": attempt.name,
        "problem": attempt.problem or None,
        "title": _brief(attempt.title),
        "strategy": _brief(attempt.strategy),
        "outcome": _brief(attempt.outcome),
        "agent": _brief(attempt.agent),
        "insight": _brief(attempt.lesson or attempt.reason),
        "reason": _brief(attempt.because),
        "ref": str(attempt.ref),
        "status": attempt.status,
        "path": attempt.path,
        "line": attempt.line,
        "by_rule": match.by_rule,
        "why": list(match.why),
    }


def check_json(result: Check, limit: int | None = JSON_MATCHES) -> Json:
    """`limit` is the number of matches to give, or None for all of them."""
    return {
        "verdict": result.verdict,
        "checked": result.checked,
        "warnings": list(result.warnings),
        "note": QUOTED_AS_DATA,
        "nearest": [_nearest_json(match) for match in result.closest],
        "matches": [match_json(match) for match in result.matches[:limit]],
        "matches_total": len(result.matches),
        "nudge": nudge_json(result.nudge) if result.nudge else None,
        "done": [_nearest_json(match) for match in result.done[:SHOWN]],
        "unclear": [_nearest_json(match) for match in result.unclear[:SHOWN]],
        "in_progress": [match_json(match) for match in result.in_progress[:SHOWN]],
        "in_progress_total": len(result.in_progress),
        "elsewhere": [match_json(match) for match in result.elsewhere[:SHOWN]],
        "elsewhere_total": len(result.elsewhere),
        "analyses": [lesson_json(match.attempt) for match in result.in_analyses[:SHOWN]],
        "analyses_total": len(result.in_analyses),
        "question": None,
    }
