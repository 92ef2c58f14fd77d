"""A line of content as the terminal is given it."""

from functools import lru_cache
from itertools import pairwise

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.content import Content
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

Look = tuple[str, Style]  # a name such as `$text-error` depends on the theme, so that is part of it


def look_of(widget: Widget) -> Look:
    return widget.app.theme, widget.visual_style


def to_strip(content: Content, width: int, look: Look, style: Style | None = None) -> Strip:
    """A line of just this width. `Content.render` would work out each colour afresh."""
    content = content.truncate(width, pad=True)
    plain, spans = content.plain, content.spans
    ends = {0, len(plain), *(min(end, len(plain)) for span in spans for end in span[:2])}
    segments = []
    for start, end in pairwise(sorted(ends)):
        layers = (style, *(span.style for span in spans if span.start <= start < span.end))
        segments.append(Segment(plain[start:end], _colours(look, layers)))
    return Strip(segments, width)


@lru_cache(maxsize=2048)
def _colours(look: Look, layers: tuple[Style | str | None, ...]) -> RichStyle:
    style = look[1]
    for layer in filter(None, layers):
        style += Style.parse(layer) if isinstance(layer, str) else layer
    return style.rich_style
