"""A line of content as the terminal is given it."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.content import Content
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget


class Look(NamedTuple):
    """What a widget's colours depend on."""

    theme: str  # it gives a name such as `$text-error` its colour
    base: Style


def look_of(widget: Widget) -> Look:
    return Look(widget.app.theme, widget.visual_style)


def to_strip(content: Content, width: int, look: Look, style: Style | None = None) -> Strip:
    """A line of exactly `width` cells, with `style` under the content's own styles.

    `Content.render` would do this too, but works out each colour afresh.
    """
    content = content.truncate(width, pad=True)
    plain = content.plain
    cuts = {0, len(plain)}
    for span in content.spans:
        cuts |= {min(span.start, len(plain)), min(span.end, len(plain))}
    segments = []
    for start, end in pairwise(sorted(cuts)):
        own = [span.style for span in content.spans if span.start <= start < span.end]
        segments.append(Segment(plain[start:end], _colours(look, (style, *own))))
    return Strip(segments, width)


@lru_cache(maxsize=2048)
def _colours(look: Look, layers: tuple[Style | str | None, ...]) -> RichStyle:
    style = look.base
    for layer in filter(None, layers):
        style += Style.parse(layer) if isinstance(layer, str) else layer
    return style.rich_style
