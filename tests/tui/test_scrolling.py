"""The wheel and the scroll bar, and lines that are kept from one frame to the next."""

import pytest
from textual import events

from tests.helpers import entry, write_project
from tests.tui.driving import in_loop, opened


@pytest.fixture
def long(tmp_path):
    words = "\n  ".join(f"line {n}." for n in range(300))
    entries = (entry(f"PROOF-{n:03d}", day=n, tried=words) for n in range(1, 101))
    return write_project(tmp_path, *entries)


def thumbs(user, widget):
    column = widget.content_region.right - 1
    return [y for y, line in enumerate(user.lines) if line[column] == "▐"]


@in_loop
async def test_the_wheel_and_the_bar_move_the_view_and_not_the_cursor(long):
    async with opened(long) as user:
        rows = user.app.main.tab.list
        await user.until(lambda: thumbs(user, rows)[:1] == [3])
        rows.post_message(events.MouseScrollDown(rows, 5, 5, 0, 0, 0, False, False, False))
        await user.until(lambda: "PROOF-097" in user.lines[3])
        await user.pilot.click(offset=(rows.content_region.right - 1, 33))
        await user.until(lambda: "PROOF-001" in user.lines[33] and thumbs(user, rows)[-1] == 33)
        assert user.selected == "PROOF-100" and user.app.mouse_captured is None


@in_loop
async def test_the_wheel_reaches_the_end_of_a_page(long):
    async with opened(long) as user:
        pane = user.app.main.tab.pane
        await user.sees("line 0.")
        for _ in range(110):
            pane.post_message(events.MouseScrollDown(pane, 5, 5, 0, 0, 0, False, False, False))
        await user.until(lambda: "Written" in user.lines[33])


@in_loop
async def test_no_line_keeps_an_earlier_theme_or_border(long):
    def drawn(user):
        strips = user.app.screen._compositor.render_strips()[2:-1]
        return [[(s.text, s.style.color, s.style.bgcolor) for s in strip] for strip in strips]

    async with opened(long) as user:
        await user.sees("line 0.")
        user.app.theme = "textual-light"
        await user.press("tab", "2", "3")
        await user.until(lambda: user.lines[10][0] == "┃" and user.lines[10][-1] == "│")
        await user.pilot.pause()
        changed = drawn(user)
    async with opened(long) as user:
        await user.until(lambda: drawn(user) == changed)


@in_loop
async def test_a_line_that_changes_between_refreshes_is_not_framed_as_the_old_one(long):
    async with opened(long) as user:
        await user.sees("line 0.")
        pane = user.app.main.tab.pane
        pane.top += 40
        drawn = [strip.text for strip in pane.render_lines(pane.outer_size.region)]
        assert all(pane.line(y).text in text for y, text in enumerate(drawn[1:-1]))


@in_loop
async def test_a_long_page_stays_in_view_while_it_is_read_again(long, monkeypatch):
    async with opened(long) as user:
        await user.press("tab", "G")
        await user.sees("line 299.")
        with monkeypatch.context() as patch:
            patch.setattr("tui.widgets.pane._SLICE_SECONDS", -1)
            await user.press("$")
            await user.sees("◌ reading… line", "line 299.")
        await user.sees("Written", "line 299.")
