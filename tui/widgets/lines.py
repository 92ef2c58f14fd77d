"""A scrolling widget that draws only the lines in view."""

from textual.content import Content
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style


class Lines(ScrollView):
    ALLOW_SELECT = False
    ALLOW_MAXIMIZE = False

    @property
    def width(self) -> int:
        """The cells that a line may fill."""
        return max(self.scrollable_content_region.width, 1)

    def strip(self, content: Content, style: Style | None = None) -> Strip:
        base = self.visual_style if style is None else self.visual_style + style
        return Strip(content.truncate(self.width, pad=True).render_segments(base), self.width)
