"""A scrolling widget that draws only the lines in view."""

from functools import lru_cache
from itertools import pairwise

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.content import Content
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style


class Lines(ScrollView):
    ALLOW_SELECT = False
    ALLOW_MAXIMIZE = False

    width = 0  # the cells that a line may fill. It is kept while hidden, so pages stay wrapped.
    _look: object = None

    class Resized(Message):
        """The width has changed."""

    def measure(self) -> None:
        if (
            self.size.width
            and (width := max(self.scrollable_content_region.width, 1)) != self.width
        ):
            self.width = width
            self.post_message(self.Resized())

    def restyled(self) -> bool:
        """Whether the colours have changed since this was last asked. A change of focus has not."""
        before, self._look = self._look, (self.app.theme, self.visual_style)
        return before != self._look

    def strip(self, content: Content, style: Style | None = None) -> Strip:
        """A line of the widget's width. `Content.render` would work out each colour afresh."""
        content = content.truncate(self.width, pad=True)
        plain, spans = content.plain, content.spans
        ends = {0, len(plain), *(min(end, len(plain)) for span in spans for end in span[:2])}
        segments, base = [], self.visual_style
        for start, end in pairwise(sorted(ends)):
            layers = (style, *(span.style for span in spans if span.start <= start < span.end))
            segments.append(Segment(plain[start:end], _colours(self._look, base, layers)))
        return Strip(segments, self.width)


@lru_cache(maxsize=2048)
def _colours(look: object, base: Style, layers: tuple[Style | str | None, ...]) -> RichStyle:
    """`look` is only part of the key: a name such as `$text-error` depends on the theme."""
    for layer in filter(None, layers):
        base += Style.parse(layer) if isinstance(layer, str) else layer
    return base.rich_style
