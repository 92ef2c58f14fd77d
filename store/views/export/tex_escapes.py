"""Any text as ASCII that pdflatex sets as that text."""

import re
import unicodedata
from functools import lru_cache

from store.views.export.safe_tex import COMMAND_FOR

CODE_POINT = "\\codepoint"

_NAMED = {
    "\\": "textbackslash", "~": "textasciitilde", "^": "textasciicircum", "<": "textless",
    ">": "textgreater", "|": "textbar", '"': "textquotedbl", "`": "textasciigrave",
    "–": "textendash", "—": "textemdash", "‘": "textquoteleft", "’": "textquoteright",
    "“": "textquotedblleft", "”": "textquotedblright", "„": "quotedblbase", "«": "guillemotleft",
    "»": "guillemotright", "…": "dots", "·": "textperiodcentered", "°": "textdegree", "§": "S",
    "¶": "P", "©": "copyright", "£": "pounds", "€": "texteuro", "¿": "textquestiondown",
    "¡": "textexclamdown", "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o",
    "Ø": "O", "ł": "l", "Ł": "L", "ı": "i", "ð": "dh", "Ð": "DH", "þ": "th", "Þ": "TH", "đ": "dj",
    "Đ": "DJ",
}  # fmt: skip
_ESCAPES = (
    {character: f"\\{name}{{}}" for character, name in _NAMED.items()}
    | {character: f"\\{character}" for character in "{}$&#%_"}
    | {character: f"{{{character}}}" for character in "[]-',"}  # no options and no ligatures
    | {"\xa0": "~", "‐": "-", "‑": "-", "⁄": "/", "√": "\\ensuremath{\\surd}"}
    | {"𝟙": "\\ensuremath{1\\mkern-4.5mu\\mathrm{l}}", "𝕜": "\\ensuremath{\\Bbbk}"}
)
_ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u",
    "\u0307": ".", "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d",
    "\u0327": "c", "\u0328": "k",
}  # fmt: skip
_ALPHABETS = {"DOUBLE-STRUCK": "mathbb", "SCRIPT": "mathcal", "FRAKTUR": "mathfrak"}
_SPECIAL = re.compile(r"""[^ -~\n]|[\\~^<>|"`{}$&#%_\[\]]|([-',])(?=\1)""")
_UNBROKEN = re.compile(r"\S{30}(?=\S)")


def escape(text: str) -> str:
    """Line ends are left as they are. A long word may break, so that it stays on the page."""
    text = _UNBROKEN.sub("\\g<0>\u200b", unicodedata.normalize("NFC", text))
    return _SPECIAL.sub(lambda match: spell(match[0]), text)


@lru_cache(maxsize=1 << 12)
def spell(character: str) -> str:
    """One character. What pdflatex has no font for is shown by its number."""
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isascii():
        return character
    if character in COMMAND_FOR:
        return f"\\ensuremath{{{COMMAND_FOR[character]}}}"
    if character == "\u200b":
        return "\\allowbreak {}"
    if character.isspace():
        return " "
    parts = unicodedata.normalize("NFD", character)
    letter, marks = parts[0], parts[1:]
    if letter.isascii() and letter.isalpha() and marks and all(m in _ACCENTS for m in marks):
        # Only a dot or a hook below can go round another accent.
        for mark in reversed(marks) if marks[0] in "\u0323\u0327\u0328" else marks:
            letter = f"\\{_ACCENTS[mark]}{{{letter}}}"
        return letter
    plain = unicodedata.normalize("NFKC", character)
    if plain == character:
        return f"{CODE_POINT}{{{ord(character):04X}}}"
    return _variant(character, plain)


def _variant(character: str, plain: str) -> str:
    """A character that is another in some style: ², ℝ, ﬁ."""
    kind, name = unicodedata.decomposition(character), unicodedata.name(character, "")
    spelled = "".join(map(spell, plain))
    if kind.startswith(("<super>", "<sub>")):
        return f"\\text{kind[1 : kind.index('>')]}script{{{spelled}}}"
    if kind.startswith("<font>"):
        for alphabet, command in _ALPHABETS.items():
            if alphabet in name and "A" <= plain <= "Z":
                return f"\\ensuremath{{\\{command}{{{plain}}}}}"
        return f"\\textbf{{{spelled}}}" if "BOLD" in name else f"\\textit{{{spelled}}}"
    return f" {spelled}" if kind.startswith("<fraction>") else spelled
