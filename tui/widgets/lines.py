"""A scrolling widget that draws only the lines in view."""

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
        base = self.visual_style if style is None else self.visual_style + style
        return Strip(content.truncate(self.width, pad=True).render_segments(base), self.width)
