"""Styling within a line: mathematics, code, links, confidence markers and references."""

import re

from textual.content import Content

from store.journal.entry import MARKER, REFERENCE
from tui.text.styles import CONFIDENCE_STYLES, Part, clickable, text

MATH = "$text-secondary"
CODE = "$text-accent"
LINK = "underline $text-primary"

# Mathematics and code come first, so that nothing inside them is taken for emphasis.
_INLINE = re.compile(
    r"(?P<code>(?<!`)`[^`\n]+`(?!`))"
    r"|(?P<math>\$\$[^$]+\$\$|(?<![\\$])\$(?=\S)[^$\n]+(?<=[^\s\\])\$(?!\d))"
    r"|(?<![\w\]])\[(?P<label>[^\[\]\n]+)\]\((?P<target>[^()\s]*[./#][^()\s]*)\)"
    r"|(?<![\w*)])\*\*(?P<bold>[^\s*](?:[^*\n]*[^\s*])?)\*\*(?![\w*])"
    rf"|(?P<marker>{MARKER.pattern})|(?P<reference>{REFERENCE.pattern})"
)


def inline(source: str, style: str = "") -> Content:
    parts: list[Part] = []
    position = 0
    for match in _INLINE.finditer(source):
        parts += [source[position : match.start()], _styled(match)]
        position = match.end()
    content = text(*parts, source[position:])
    return content.stylize_before(style) if style else content


def link(reference: str, slug: str = "") -> Content:
    return clickable((reference, LINK), reference=f"{slug}/{reference}" if slug else reference)


def _styled(match: re.Match[str]) -> Part:
    if match["code"]:
        return match[0], CODE
    if match["math"]:
        return match[0], MATH
    if match["label"]:
        same = match["label"] == match["target"]
        return text(inline(match["label"], "italic"), "" if same else f" ({match['target']})")
    if match["bold"]:
        return inline(match["bold"], "bold")
    if match["marker"]:
        return match[0], f"bold {CONFIDENCE_STYLES[match['tier']]}"
    return link(match[0])
