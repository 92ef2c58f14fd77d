"""Styling within a line: mathematics, code, links, confidence markers and references."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from textual.content import Content

from store.files.edits import apply_edits
from store.files.text import Edit
from store.formulas.spans import Formula, formulas
from store.formulas.unicode import shown
from store.sources.journal.entry import MARKER, REFERENCE
from tui.text.styles import CONFIDENCE_STYLES, Part, clickable, text

MATH = "$text-secondary"
CODE = "$text-accent"
LINK = "underline $text-primary"

_CODE_SPAN = r"(?P<code>(?<!`)`[^`\n]+`(?!`))"
# Not `f[x](y)`: no letter comes before a link, and its target has a dot, a slash or a hash.
_LINK = r"(?<![\w\]])\[(?P<label>[^\[\]\n]+)\]\((?P<target>[^()\s]*[./#][^()\s]*)\)"
# Not `a**2 + b**2`: no letter touches the stars from outside, and no space from inside.
_BOLD = r"(?<![\w*)])\*\*(?P<bold>[^\s*](?:[^*\n]*[^\s*])?)\*\*(?![\w*])"
_INLINE = re.compile(
    f"{_CODE_SPAN}|{_LINK}|{_BOLD}|(?P<marker>{MARKER.pattern})|(?P<reference>{REFERENCE.pattern})"
)


@dataclass
class Notation:
    source: bool = False  # whether formulas are shown as they were typed


NOTATION = Notation()


def _formula(source: str, found: Formula) -> str:
    if NOTATION.source:
        return source[found.start : found.end]
    return shown(found)


def inline(source: str, style: str = "") -> Content:
    """One line of Markdown as it is shown, with `style` under its own styles."""
    found = list(formulas(source))
    # The patterns see each formula as a run of blanks, so that nothing in one is taken for
    # emphasis, and emphasis may still have a formula in it.
    masked = apply_edits(source, (Edit(f.start, f.end, "\0" * (f.end - f.start)) for f in found))

    def between(start: int, end: int) -> Iterator[Part]:
        for formula in found:
            if start <= formula.start < end:
                yield source[start : formula.start]
                yield _formula(source, formula), MATH
                start = formula.end
        yield source[start:end]

    parts: list[Part] = []
    position = 0
    for match in _INLINE.finditer(masked):
        parts += [*between(position, match.start()), _styled(match, source)]
        position = match.end()
    content = text(*parts, *between(position, len(source)))
    return content.stylize_before(style) if style else content


def link(reference: str, slug: str = "") -> Content:
    return clickable((reference, LINK), reference=f"{slug}/{reference}" if slug else reference)


def _styled(match: re.Match[str], source: str) -> Part:
    def typed(group: str | int) -> str:
        return source[match.start(group) : match.end(group)]

    if match["code"]:
        return typed(0), CODE
    if match["label"]:
        label = inline(typed("label"), "italic")
        return label if typed("label") == typed("target") else text(label, f" ({typed('target')})")
    if match["bold"]:
        return inline(typed("bold"), "bold")
    if match["marker"]:
        return match[0], f"bold {CONFIDENCE_STYLES[match['tier']]}"
    return link(match[0])
