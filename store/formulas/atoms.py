"""The atom for each command or character that takes no argument."""

from store.formulas import symbols
from store.formulas.layout import SPACE, Atom, Kind

_TABLES: tuple[tuple[dict[str, str], Kind], ...] = (
    (symbols.ORDINARY, "plain"),
    (symbols.SUMS, "sum"),
    (symbols.OPERATORS, "operator"),
    (symbols.RELATIONS | {"coloneqq": "≔"}, "relation"),
    (symbols.PUNCTUATION, "comma"),
    (symbols.BIG, "big"),
    (symbols.OPENERS | {"llbracket": "⟦"}, "open"),
    (symbols.CLOSERS | {"rrbracket": "⟧"}, "close"),
    ({name: name for name in symbols.FUNCTIONS}, "function"),
    ({"varprojlim": "proj lim", "varinjlim": "inj lim"}, "function"),
    (symbols.SPACES, "space"),
    (dict.fromkeys(symbols.GAPS, "  "), "gap"),
)
COMMANDS = {
    f"\\{name}": Atom(text, kind) for table, kind in _TABLES for name, text in table.items()
}
CHARACTERS = {text: Atom(text, kind) for table, kind in _TABLES for text in table.values()} | {
    "+": Atom("+", "sum"),
    **dict.fromkeys("-−", Atom("−", "sum")),
    "~": SPACE,
    "(": Atom("(", "open"),
    ")": Atom(")", "close"),
    **{character: Atom(character, "relation") for character in "=:<>"},
    **{character: Atom(character, "operator") for character in "/*"},
    **{character: Atom(character, "comma") for character in ",;."},
}
BARS = {f"\\{name}": text for name, text in symbols.BARS.items()} | {"|": "|", "‖": "‖"}


def bar(text: str, bars: list[int], row: list[Atom]) -> Atom:
    """A bar closes the last one like it, unless it stands where an operand begins.

    `bars` holds the places in `row` of those that are still open, and is kept up to date.
    """
    last = next((atom for atom in reversed(row) if atom.kind != "space"), SPACE)
    begins = last.kind in ("sum", "operator", "relation", "open")
    if bars and row[bars[-1]].text == text and not begins:
        bars.pop()
        return Atom(text, "close")
    bars.append(len(row))
    return Atom(text, "open")
