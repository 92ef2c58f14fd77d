"""The strategy-by-outcome map."""

from textual.content import Content

from store.sources.journal.entry import OUTCOMES
from store.sources.journal.journal import Journal
from store.sources.journal.strategies import Tally, tallies, untried
from tui.text.page import Line, Page, labelled
from tui.text.styles import (
    ACCENT,
    BAD,
    GOOD,
    MUTED,
    OUTCOME_STYLES,
    WARN,
    cell,
    outcome_counts,
    text,
)

# A texture for each outcome, so that a bar reads without colour too.
TEXTURES = {"SUCCEEDED": "█", "PARTIAL": "▓", "IN_PROGRESS": "░", "FAILED": "▒", "ABANDONED": "╌"}
STANDINGS = {"exhausted": f"bold {BAD}", "dead end": BAD, "worked": GOOD, "open": WARN}


def strategy_map(journal: Journal, width: int, selected: str = "") -> Page:
    tried = [tally for tally in tallies(journal) if tally.total]
    counts = [outcome_counts(tally.outcomes) for tally in tried]
    names = min(max((len(tally.strategy) for tally in tried), default=8), 18) + 1
    numbers = max((each.cell_length for each in counts), default=0)
    if width - names - numbers - 11 < 8:  # with large counts, the bars matter more
        counts = [text((f"{tally.total:,}", MUTED)) for tally in tried]
        numbers = max((each.cell_length for each in counts), default=0)
    room = max(5, min(30, width - names - numbers - 11))
    for tally, each in zip(tried, counts, strict=True):
        name = (tally.strategy, f"bold {ACCENT}" if tally.strategy == selected else "")
        standing = (tally.standing, STANDINGS[tally.standing])
        bar = _bar(tally, min(4.0, room / tried[0].total), room)
        yield Line(text(cell(name, names), cell(standing, 10), cell(bar, room + 1), each))
    yield labelled("untried", (", ".join(untried(journal)) or "none", "bold"), names)


def _bar(tally: Tally, scale: float, room: int) -> Content:
    sizes = {o: max(1, round(tally.outcomes[o] * scale)) for o in OUTCOMES if tally.outcomes[o]}
    while sum(sizes.values()) > room:
        sizes[max(sizes, key=sizes.__getitem__)] -= 1
    return text(*((TEXTURES[o] * size, OUTCOME_STYLES[o]) for o, size in sizes.items()))
