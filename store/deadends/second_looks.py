"""Dead ends whose recorded blocker something later seems to address."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from store.deadends.judgment import attempt_text, bar, blocker_text
from store.deadends.rule import is_development
from store.deadends.similarity import most_alike
from store.journal.entry import Entry
from store.journal.journal import Journal
from store.journal.strategies import alternatives
from store.words import shorten

DEVELOPMENTS = 12  # the latest are each compared with every earlier dead end
_NAMED = 0.4  # added to the strength of a development that names the dead end
_ENOUGH = 1.1


@dataclass(frozen=True)
class SecondLook:
    problem: str
    attempt: Entry
    development: Entry
    words: tuple[str, ...]
    strength: float

    @property
    def key(self) -> str:
        """A dismissal is of one reason: a later paper brings the dead end back."""
        return f"{self.problem}/{self.attempt.id}/{self.development.id}"

    @property
    def reason(self) -> str:
        about = f", which is also about {', '.join(self.words)}" if self.words else ""
        return f"{self.development.id} ({shorten(self.development.title, 80)}) came later{about}"


@lru_cache(maxsize=4)
def second_looks(journal: Journal) -> Sequence[SecondLook]:
    """The best reason for each dead end that has not been retried; the strongest first."""
    untouched = [entry for entry in journal.dead_ends if entry.id not in journal.retries]
    useful = (
        e
        for e in journal.newest_first
        if is_development(e) and e.outcome in ("SUCCEEDED", "PARTIAL")
    )
    found = []
    for later in islice(useful, DEVELOPMENTS) if untouched else ():
        came = journal.settled(later)
        earlier = [e for e in untouched if came and (journal.settled(e) or came) < came]
        for alike in most_alike(attempt_text(later), earlier, blocker_text, shortlist=8)[:2]:
            strength = alike.score / bar(len(earlier)) + _NAMED * (
                alike.item.id in later.references
            )
            if strength >= _ENOUGH:
                found.append(
                    SecondLook(journal.slug, alike.item, later, tuple(alike.words), strength)
                )
    found.sort(key=lambda look: look.strength)
    return sorted({look.attempt.key: look for look in found}.values(), key=lambda x: -x.strength)


def suggestion(journal: Journal) -> str:
    """One specific thing to do next."""
    if running := next(iter(journal.in_progress), None):
        return f"Finish {running.id} ({shorten(running.title, 80)}), and record its outcome."
    for look in second_looks(journal):
        title = shorten(look.attempt.title, 80)
        return f"Consider retrying {look.attempt.id} ({title}): {look.reason}."
    if partial := next((e for e in reversed(journal.attempts) if e.outcome == "PARTIAL"), None):
        return f"Extend the partial result {partial.id} ({shorten(partial.title, 80)})."
    return f"Check a plan that uses the strategy '{alternatives(journal, '')[0]}', and try it."
