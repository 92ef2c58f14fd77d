"""Which keys the footer offers, and in what order."""

from collections.abc import Collection

from textual.binding import Binding
from textual.content import Content

from tui.text.styles import key_hint
from tui.widgets.bars import hint

# Of the keys that work everywhere, those that come before most of a tab's own.
_LEADING = {"analyses": (), "checkpoints": ("resume",), "attempts": ("try", "failed")}
_USUALLY_LEADING = ("try", "resume")


def own_bindings(node: object) -> list[Binding]:
    """The bindings that Trodden's classes give a node, the most specific first."""
    found: dict[str, Binding] = {}
    for owner in type(node).__mro__:
        if owner.__module__.startswith("tui."):
            for binding in vars(owner).get("BINDINGS", ()):
                found.setdefault(binding.key, binding)
    return list(found.values())


def hints(
    screen: object, tab: object, name: str, hidden: Collection[str], can_go_back: bool
) -> list[Content]:
    """The most useful first, because a footer that is short of room drops them from the right."""
    helps, *shared, quits = [b for b in own_bindings(screen) if b.show and b.action not in hidden]
    here = [b for b in own_bindings(tab) if b.show and b.action not in hidden]
    first, *middle, last = sorted(here, key=lambda binding: binding.key != "slash")
    lead = [b for b in shared if b.action in _LEADING.get(name, _USUALLY_LEADING)]
    order = [first, *lead, *middle, *(b for b in shared if b not in lead), last, quits]
    back = [key_hint("esc", "Back", "escape")] if can_go_back else []
    return [hint(helps), *back, *map(hint, order)]
