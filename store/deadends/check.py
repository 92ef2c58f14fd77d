"""The dead-end check. It informs, and never blocks."""

from dataclasses import dataclass

from store.deadends.rule import Match, Proposal, developments, rule_matches
from store.files.json_files import Json
from store.journal.entry import Entry, entry_json
from store.journal.journal import Journal
from store.words import count, shorten, some

SHOWN = 5  # of the developments, and of the other matches
JSON_MATCHES = 50
_QUOTED = 600  # characters of one field in a nudge

CHANGED_QUESTION = "This may address the original blocker. Worth retrying?"
UNCHANGED_QUESTION = "Proceed with the new attempt anyway?"


@dataclass(frozen=True)
class Nudge:
    match: Match
    developments: tuple[Entry, ...]  # the best few
    developments_total: int
    also: tuple[str, ...]
    also_total: int
    retries: tuple[Entry, ...]

    @property
    def kind(self) -> str:
        return "changed" if self.developments else "unchanged"

    @property
    def question(self) -> str:
        return CHANGED_QUESTION if self.developments else UNCHANGED_QUESTION


@dataclass(frozen=True)
class Check:
    proposal: Proposal
    problem: str
    verdict: str
    checked: int
    matches: tuple[Match, ...]
    nudge: Nudge | None

    @property
    def no_match(self) -> str:
        """Never "safe": the journal knows only what was written down."""
        return f"No match among {count(self.checked, 'dead end')}."


def check(journal: Journal, proposal: Proposal) -> Check:
    matches = rule_matches(journal, proposal)
    return Check(
        proposal,
        journal.slug,
        verdict="repeat" if matches else "clear",
        checked=len(journal.dead_ends),
        matches=tuple(matches),
        nudge=_nudge(journal, matches) if matches else None,
    )


def _nudge(journal: Journal, matches: list[Match]) -> Nudge:
    best, *others = matches
    since = list(developments(journal, best.entry))
    return Nudge(
        best,
        tuple(since[:SHOWN]),
        len(since),
        tuple(match.entry.id for match in others[:SHOWN]),
        len(others),
        tuple(journal.retries.get(best.entry.id, ())[-SHOWN:]),
    )


def nudge_text(nudge: Nudge) -> str:
    """The nudge in the protocol's words."""
    entry = nudge.match.entry
    strategy = entry.strategy or "an unstated strategy"
    insight = f"Insight: {_sentence(entry.insight)}"
    if nudge.developments:
        since = [f"- {later.id}: {shorten(later.title, 120)}" for later in nudge.developments]
        if more := nudge.developments_total - len(since):
            since.append(f"- and {more:,} more")
        lines = [
            f"Previous attempt '{shorten(entry.title, 120)}' ({entry.id}) used {strategy}",
            f"and was {entry.outcome} because: {_sentence(entry.reasoning)}",
            insight,
            "",
            "However, since then:",
            *since,
        ]
    else:
        lines = [
            f"Note: A similar approach was tried before -- see {entry.id}.",
            f"Strategy: {strategy}. Outcome: {entry.outcome}.",
            insight,
        ]
    if nudge.retries:
        retries = ", ".join(f"{retry.id} ({retry.outcome})" for retry in nudge.retries)
        lines += ["", f"Already retried as {retries}."]
    lines += ["", nudge.question]
    if nudge.also:
        also = some(nudge.also, SHOWN, nudge.also_total)
        lines += ["", f"Also see {also} for related prior attempts."]
    return "\n".join(lines)


def _sentence(text: str) -> str:
    text = shorten(text, _QUOTED) or "not recorded"
    return text if text[-1] in ".!?…。" else text + "."


def match_json(match: Match) -> Json:
    entry = entry_json(match.entry, match.problem)
    keys = ("id", "problem", "title", "strategy", "outcome", "insight")
    return {key: entry[key] for key in keys} | {"by_rule": match.by_rule, "why": list(match.why)}


def check_json(result: Check, limit: int = JSON_MATCHES) -> Json:
    nudge = result.nudge
    return {
        "verdict": result.verdict,
        "checked": result.checked,
        "matches": [match_json(match) for match in result.matches[:limit]],
        "matches_total": len(result.matches),
        "nudge": nudge
        and {
            "kind": nudge.kind,
            "entry": nudge.match.entry.id,
            "developments": [entry.id for entry in nudge.developments],
            "developments_total": nudge.developments_total,
            "also": list(nudge.also),
            "also_total": nudge.also_total,
            "text": nudge_text(nudge),
        },
        "question": None,
    }
