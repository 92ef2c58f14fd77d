"""The dead-end check. It informs, and never blocks."""

from collections.abc import Sequence
from dataclasses import dataclass

from store.check.judgment import alike_attempts, judged, same_idea
from store.check.nudge import SHOWN, Nudge, make_nudge
from store.check.rule import Match, Proposal, rule_matches
from store.errors import TroddenError
from store.gaps import memory_warnings
from store.memory import Memory
from store.model import DEAD, KEPT, UNCLEAR, Attempt
from store.sources.journal.attempts import journal_attempts
from store.sources.journal.strategies import alternatives
from store.sources.journal.values import distinct, valid_strategy
from store.words import as_value, count


@dataclass(frozen=True)
class Check:
    proposal: Proposal
    problem: str
    verdict: str  # repeat, related or clear
    checked: int  # the number of dead ends that the verdict covers
    matches: tuple[Match, ...]
    nudge: Nudge | None
    closest: tuple[Match, ...]  # up to five dead ends, whatever the verdict
    warnings: tuple[str, ...]  # why the answer may be incomplete
    has_memory: bool
    alternatives: tuple[str, ...]  # strategies to try instead, where a proof is at stake
    # The same idea, reported beside the matches. These never change the verdict.
    in_progress: tuple[Match, ...]
    done: tuple[Match, ...]
    unclear: tuple[Match, ...]
    elsewhere: tuple[Match, ...]
    in_analyses: tuple[Match, ...]

    @property
    def nearest(self) -> list[Attempt]:
        return [match.attempt for match in self.closest]

    @property
    def no_match(self) -> str:
        """Never "safe": the memory knows only what was written down."""
        return f"No match among {count(self.checked, 'dead end')}."


def valid_proposal(strategy: str, tags: Sequence[str], about: str) -> Proposal:
    proposal = Proposal(
        strategy and valid_strategy(strategy), distinct(map(as_value, tags)), as_value(about)
    )
    if proposal == Proposal():
        raise TroddenError("There is nothing to check. Give a strategy, tags or a description.")
    return proposal


def check(memory: Memory, slug: str, proposal: Proposal) -> Check:
    """By the protocol's rule; and with a description, by what the attempts say too.

    The verdict covers the journal of the problem `slug`, if any, the analyses and the logs.
    """
    journal = memory.journal(slug)
    by_key = journal_attempts(memory.root, journal) if journal else {}
    failed_proofs = [by_key[entry.key] for entry in journal.dead_ends] if journal else []
    here = [each for each in reversed(memory.attempts) if each.problem in ("", slug)]
    abroad = [each for each in reversed(memory.attempts) if each.problem not in ("", slug)]
    matches = rule_matches(failed_proofs, proposal)
    if proposal.about:
        alike, alike_abroad = alike_attempts(here, proposal), alike_attempts(abroad, proposal)
        matches = judged(matches, alike)
        checked = sum(attempt.status == DEAD for attempt in here)
    else:  # the rule knows only proofs, but tags can still name a refuted hypothesis
        alike = alike_attempts([each for each in here if each.ref.source == "analysis"], proposal)
        here, abroad, alike_abroad = _proofs(here), _proofs(abroad), []
        checked = len(failed_proofs)
    same = same_idea(here, proposal, alike)
    nudge = None
    if matches:
        also = [match.attempt.name for match in matches[1:]]
        nudge = make_nudge(memory.journal(matches[0].attempt.problem), matches[0], also)
    about_a_proof = proposal.strategy or (nudge and nudge.match.attempt.problem)
    return Check(
        proposal,
        slug,
        verdict=_verdict(matches, proposal),
        checked=checked,
        matches=tuple(matches),
        nudge=nudge,
        closest=_closest(matches, [*alike, *alike_abroad] if proposal.about else []),
        warnings=_warnings(memory, slug, proposal, checked),
        has_memory=not memory.is_empty,
        alternatives=tuple(
            alternatives(journal, proposal.strategy) if journal and about_a_proof else ()
        ),
        in_progress=tuple(match for match in same if match.attempt.outcome == "IN_PROGRESS"),
        done=tuple(match for match in same if match.attempt.status == KEPT),
        unclear=tuple(match for match in same if match.attempt.status == UNCLEAR),
        elsewhere=tuple(same_idea(abroad, proposal, alike_abroad)),
        in_analyses=tuple(
            m for m in alike if m.attempt.ref.source == "analysis" and m.strength >= 1
        ),
    )


def _verdict(matches: Sequence[Match], proposal: Proposal) -> str:
    if not matches:
        return "clear"
    if proposal.about and matches[0].strength < 1:
        return "related"
    return "repeat"


def _proofs(attempts: Sequence[Attempt]) -> list[Attempt]:
    return [each for each in attempts if each.problem and not each.is_computation]


def _closest(matches: Sequence[Match], alike: Sequence[Match]) -> tuple[Match, ...]:
    """The dead ends by strength, but a repeat here before the same idea in another problem."""
    listed = {match.attempt.ref for match in matches}
    others = [m for m in alike if m.attempt.status == DEAD and m.attempt.ref not in listed]
    repeats = [match for match in matches if match.strength >= 1]
    rest = sorted([*matches[len(repeats) :], *others], key=lambda match: -match.strength)
    return tuple([*repeats, *rest][:SHOWN])


def _warnings(memory: Memory, slug: str, proposal: Proposal, checked: int) -> tuple[str, ...]:
    warnings = list(memory_warnings(memory, slug))
    if memory.is_empty:
        return tuple(warnings)
    if memory.journals and not slug:
        warnings.append("No problem is current, so no journal counts towards the verdict.")
    in_logs = sum(len(log.dead_ends) for log in memory.logs.files)
    if in_logs and not proposal.about:
        warnings.append(
            f"Without a description, the logs' {count(in_logs, 'dead end')} went unchecked."
        )
    elif memory.logs.files and not checked:
        warnings.append(
            "No dead end is recorded yet, so there was nothing to compare the idea with."
        )
    return tuple(warnings)
