"""Help, made from the bindings themselves so that it cannot fall behind them."""

from collections.abc import Sequence

from textual.binding import Binding

from store.model import STATUSES, status_words
from store.sources.journal.entry import CONFIDENCE, OUTCOMES
from tui import TABS
from tui.dialogs.prompt import Prompt
from tui.text.page import Line, Page, line, section
from tui.text.styles import ACCENT, CONFIDENCE_STYLES, HEADING, cell, dotted, outcome, text
from tui.widgets.bars import key_name

MOVING = (
    ("1 to 7", ", ".join(map(str.capitalize, TABS))),
    ("↑↓ j k", "Move; g and G go to the ends"),
    ("tab", "Change between the list and the pane"),
)


def _keys(pairs: Sequence[tuple[str, str]]) -> Page:
    return (Line(text(meaning), cell((key, f"bold {ACCENT}"), 9)) for key, meaning in pairs)


def _described(bindings: Sequence[Binding]) -> list[tuple[str, str]]:
    """One key for each meaning. The tabs' keys are in `MOVING`, and → stands for ← too."""
    keys = {
        binding.tooltip: key_name(binding)
        for binding in bindings
        if binding.tooltip and not binding.action.startswith(("tab(", "view(-"))
    }
    return [(key, meaning) for meaning, key in keys.items()]


def _signs() -> Page:
    markers = [(f"[{tier}] {name}", CONFIDENCE_STYLES[tier]) for tier, name in CONFIDENCE.items()]
    yield Line(dotted(*map(outcome, OUTCOMES)))
    yield Line(dotted(*map(status_words, STATUSES)))
    yield Line(dotted(*markers, "[V*] set by you"))
    yield Line(dotted("+ written since you opened the app", "~ changed"))


def help_dialog(tab: str, here: Sequence[Binding], everywhere: Sequence[Binding]) -> Prompt:
    def page(width: int) -> Page:
        yield line((tab.capitalize(), HEADING))
        yield from _keys(_described(here))
        yield from section("Everywhere", _keys([*_described(everywhere), *MOVING]))
        yield from section("Signs", _signs())

    return Prompt("Keys", page, (), later="Close  (↑↓ scroll)", only_tells=True)
