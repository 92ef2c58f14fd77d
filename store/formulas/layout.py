"""Setting the pieces of a formula on one line, with the brackets that its meaning needs."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from store.formulas.symbols import RAISED, SUBSCRIPTS, SUPERSCRIPTS

Kind = Literal[
    "plain", "sum", "operator", "relation", "comma", "open", "close", "function", "big",
    "fraction", "root", "words", "unknown", "space", "gap",
]  # fmt: skip

_BLANK = ("space", "gap")
_OPERAND = ("plain", "open", "function", "big", "fraction", "root", "words", "unknown")
_APART = ("sum", "relation", "comma", "gap")  # these bind more loosely than a fraction's slash
_NAMED = re.compile(r"[a-z]{3,}\(")  # binom(n, k), which has no sign


class Atom(NamedTuple):
    text: str
    kind: Kind = "plain"
    scripts: str = ""  # which of ^ and _ it carries
    loose: bool = False  # it ends in a way that would run into a letter: x_N, \foo


Row = Sequence[Atom]
SPACE = Atom(" ", "space")


def line(row: Row, tight: bool = False) -> str:
    """The atoms as text, spaced as their author did. A `tight` line has only needed spaces."""
    atoms = [atom for atom in row if atom.kind != "space"]
    spaced = set() if tight else _spaced_places(row)
    edge = Atom("", "gap")
    parts = []
    for number, atom in enumerate(atoms):
        before = atoms[number - 1] if number else edge
        after = atoms[number + 1] if number + 1 < len(atoms) else edge
        if _needs_brackets(before, atom, after, number in spaced, number + 1 in spaced):
            atom = Atom(f"({atom.text})", "open")
        as_typed = number in spaced and before.kind != "open" and atom.kind != "close"
        if "gap" not in (before.kind, atom.kind) and (as_typed or _needs_space(before, atom)):
            parts.append(" ")
        parts.append(atom.text)
    return "".join(parts).strip()


def _spaced_places(row: Row) -> set[int]:
    """The atoms that have a space before them, numbered without the spaces."""
    places = set()
    number = 0
    for atom in row:
        if atom.kind == "space":
            places.add(number)
        else:
            number += 1
    return places


def _needs_brackets(before: Atom, atom: Atom, after: Atom, left: bool, right: bool) -> bool:
    """`left` and `right` tell which of its neighbours a space keeps it from."""
    if atom.kind == "fraction":
        starts = before.kind in (*_APART, "open", "big") or (left and before.kind == "words")
        ends = after.kind in (*_APART, "close") or (right and after.kind == "words")
        return not (starts and ends)
    # √2x would read as the root of 2x.
    return atom.kind == "root" and atom.text[-1] != ")" and after.kind in _OPERAND and not right


def _needs_space(before: Atom, atom: Atom) -> bool:
    if before.kind in ("function", "big"):
        hugs = before.kind == "function" and atom.text[:1] in ("(", "[", "{", "|", "‖")
        return atom.kind in _OPERAND and not hugs
    if atom.kind == "function" or _NAMED.match(atom.text):
        return before.kind in ("plain", "close", "root", "fraction", "unknown")
    return before.loose and atom.kind in _OPERAND and atom.kind != "open"


def _outline(row: Row) -> list[Atom]:
    """The atoms outside all brackets, with each bracketed part as one.

    Unbalanced brackets give two atoms that are no product, so that the whole is bracketed.
    """
    found = []
    depth = 0
    for atom in row:
        if atom.kind == "open":
            depth += 1
        elif atom.kind == "close":
            depth -= 1
        if depth < 0:
            return [atom, atom]
        if not depth and atom.kind not in _BLANK:
            found.append(atom._replace(kind="plain") if atom.kind == "close" else atom)
    return [SPACE, SPACE] if depth else found


def _is_product(outline: Row) -> bool:
    return bool(outline) and all(
        not atom.loose and (atom.kind in ("plain", "root") or _is_word(atom)) for atom in outline
    )


def _is_word(atom: Atom) -> bool:
    return atom.kind == "words" and atom.text.isalnum()


def _bracketed(row: Row, bare: bool, tight: bool) -> str:
    return line(row, tight) if bare else f"({line(row, tight)})"


def fraction(top: Row, bottom: Row, tight: bool) -> Atom:
    above, below = _outline(top), _outline(bottom)
    single = len(below) == 1 and _is_product(below)
    if len(below) == 2 and above and below[0].text in ("d", "∂") and _is_product(below):
        single = above[0].text.startswith(below[0].text)  # a derivative: dy/dx
    simple = _is_product(above) and (above[-1].kind != "root" or len(above) == 1)
    return Atom(f"{_bracketed(top, simple, tight)}/{_bracketed(bottom, single, tight)}", "fraction")


def root(index: str, row: Row, tight: bool) -> Atom:
    sign = {"": "√", "2": "√", "3": "∛", "4": "∜"}.get(index)
    if sign is None:
        return Atom(f"root({index}, {line(row, tight)})")
    inside = _outline(row)
    bare = len(inside) == 1 and inside[0].kind == "plain" and not inside[0].scripts
    return Atom(sign + _bracketed(row, bare, tight), "root")


def with_scripts(base: Atom, scripts: dict[str, str]) -> Atom:
    """`base` with its `_` and `^`, and under `!` a factorial or primes, which bind as closely."""
    repeats_a_script = any(mark in base.scripts and mark in scripts for mark in "_^")
    again = repeats_a_script or (base.loose and base.scripts)
    if base.kind in ("fraction", "root") or (again and base.kind == "plain"):
        base = Atom(f"({base.text})")
    elif again:  # its opening bracket is out of reach, so the new script is spelled out
        spelled = "".join(s if mark == "!" else f"{mark}({s})" for mark, s in scripts.items())
        return base._replace(text=base.text + spelled, loose=False)
    parts = [_script(mark, scripts[mark]) for mark in "_^!" if scripts.get(mark)]
    if len(parts) == 2 and parts[0].loose and not parts[1].loose:
        if parts[1].text[0] in "^!" or base.kind == "big":
            parts[0] = Atom(f"_({parts[0].text[1:]})")
        else:
            parts.reverse()  # x_N² would square the N
    text = base.text + "".join(part.text for part in parts)
    return Atom(text, base.kind, base.scripts + "".join(scripts), bool(parts) and parts[-1].loose)


def _script(mark: str, text: str) -> Atom:
    small = SUPERSCRIPTS if mark == "^" else SUBSCRIPTS
    if mark == "!":
        return Atom(text)
    if mark == "^" and text in RAISED:
        return Atom(RAISED[text])
    if all(character in small for character in text):
        return Atom("".join(small[character] for character in text))
    return Atom(mark + text, loose=True) if len(text) == 1 else Atom(f"{mark}({text})")


def table(rows: Sequence[Sequence[Row]], brackets: str) -> str:
    """A matrix or cases within its `brackets`, or with none, aligned equations."""
    text = ""
    related = False  # the equation so far has its relation
    for cells in rows:
        filled = [line(cell).rstrip(",") for cell in cells]
        if not any(filled):
            continue
        atoms = [atom for cell in cells for atom in cell if atom.kind not in _BLANK]
        relates = any(atom.kind == "relation" for atom in atoms)
        goes_on = not brackets and atoms[0].kind in ("relation", "sum", "operator")
        if atoms[0].text in ("−", "±", "∓"):  # it may also start an equation of its own
            goes_on = goes_on and related and not relates
        related = relates or (goes_on and related)
        if text:
            text += " " if goes_on else "; "
        text += ", ".join(filled) if brackets else " ".join(filter(None, filled))
    return brackets[:1] + text + brackets[1:]
