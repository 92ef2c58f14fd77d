"""A formula as MathML that holds nothing but mathematics."""

import re
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from store.formulas.symbols import BIG, FUNCTIONS, OPERATORS, RELATIONS, SUMS, in_font, struck
from store.views.export.safe_tex import SIGNS, safe_tex
from store.words import printable

ELEMENTS = frozenset((
    "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msub", "msup", "msubsup", "mfrac",
    "msqrt", "mroot", "mover", "munder", "munderover", "mtable", "mtr", "mtd", "mstyle", "mpadded",
    "menclose",
))  # fmt: skip
ATTRIBUTES = frozenset((
    "display", "displaystyle", "scriptlevel", "mathvariant", "stretchy", "fence", "form", "accent",
    "accentunder", "separator", "largeop", "movablelimits", "symmetric", "minsize", "maxsize",
    "lspace", "rspace", "width", "height", "depth", "voffset", "linethickness", "columnalign",
    "columnspacing", "rowspacing", "columnlines", "notation",
))  # fmt: skip
_VALUE = re.compile(r"[\w .+%-]*")
_ENTITY = re.compile(r"&#x([0-9A-Fa-f]{1,5});")
_STYLED = ("bold", "bold-italic", "double-struck", "script", "fraktur", "sans-serif", "monospace")
_CHILDREN = dict.fromkeys(("msub", "msup", "mfrac", "mroot", "mover", "munder"), 2) | {
    "msubsup": 3,
    "munderover": 3,
}
# Signs that the library takes for letters, or draws with a character that few fonts have.
_OPERATORS = {
    sign: sign
    for table in (RELATIONS, OPERATORS, SUMS, BIG)
    for plain in table.values()
    for sign in (plain, struck(plain))
} | {"⧵": "∖", "~": "∼", "⟂": "⊥", ":": ":", "≔": "≔"}
_NOT = re.compile(r"\\not (?:([=<>|])|\\([A-Za-z]+|\|))?")
_TIGHT = {"lspace": "0", "rspace": "0"}


@lru_cache(maxsize=1 << 12)
def mathml(source: str, display: bool) -> str | None:
    """The `math` element, or `None` if the formula is better shown as it was typed."""
    tex = safe_tex(source)
    if tex is None:
        return None
    try:
        return _written(
            convert_to_element(_respelled(tex), display="block" if display else "inline")
        )
    except Exception:  # the library's errors have no common base
        return None


def _respelled(tex: str) -> str:
    """What the library lacks or misreads, in words that it knows."""
    tex = re.sub(r"(\\begin|\\end)\{aligned\}", r"\1{align*}", tex)
    tex = re.sub(r"\\operatorname\*?\{[^}]*\}", lambda m: m[0].replace("\\,", "\u2009"), tex)
    tex = tex.replace("\\arg ", "\\operatorname{arg}").replace(":=", "≔")
    return _NOT.sub(_negated, tex)


def _negated(match: re.Match[str]) -> str:
    """The library's own stroke is not drawn, so ≠ would read as =."""
    sign = struck(match[1] or SIGNS[match[2]])  # any other operand raises
    return sign if len(sign) == 1 else f"\\;\\text{{{sign}}}\\;"


def _written(element: Element, beside_table: bool = False) -> str:
    """The library's own serialiser unescapes its output, so that text could become a tag."""
    tag, children = element.tag, list(element)
    text = printable(_ENTITY.sub(lambda match: chr(int(match[1], 16)), element.text or ""))
    misshapen = len(children) != _CHILDREN.get(tag, len(children))
    if tag not in ELEMENTS or misshapen or re.match(r"\\[A-Za-z]", text):
        raise ValueError(tag)
    if tag in ("mover", "munder") and children[1].text in ("&#x02015;", "―"):
        return f'<mrow class="{tag}">{_written(children[0])}</mrow>'  # a rule would not stretch
    attributes = {k: v for k, v in element.items() if k in ATTRIBUTES and _VALUE.fullmatch(v)}
    if tag in ("mi", "mo"):
        tag, text, more = _token(tag, text, attributes, beside_table)
        attributes |= more
    has_table = any(child.tag == "mtable" for child in children)
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    inside = escape(text) + "".join(_written(child, has_table) for child in children)
    return f"<{tag}{written}>{inside}</{tag}>"


def _token(
    tag: str, text: str, attributes: dict[str, str], beside_table: bool
) -> tuple[str, str, dict[str, str]]:
    """A letter or sign, corrected so that browsers set it as TeX would."""
    font = attributes.get("mathvariant", "")
    if font in _STYLED:  # Chromium ignores the attribute
        name = font.replace("bold-", "bold ").upper()
        return tag, "".join(in_font(character, name) for character in text), {}
    if tag == "mi" and text in FUNCTIONS:
        return "mo", text, {"lspace": "0.1em", "rspace": "0.15em"}
    if tag == "mi" and text in _OPERATORS:
        return "mo", _OPERATORS[text], {"stretchy": "false"}
    if tag == "mo" and text in ("|", "‖", "/") and "form" not in attributes:
        grows = beside_table or "minsize" in attributes
        return tag, text, _TIGHT | {"stretchy": str(grows).lower()}
    return tag, text, {}
