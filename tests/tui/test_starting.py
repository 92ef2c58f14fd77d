"""A large project, while it is being read."""

import threading
from contextlib import asynccontextmanager

import pytest
from textual import events

from store.workflows.reading import Reader
from tests.benchmarks.projects import NEWEST, make_project
from tests.helpers import PATIENCE, run, run_json
from tests.store.journals import add
from tests.tui.driving import User, in_loop, opened
from tui.app import Trodden


@pytest.fixture
def large(tmp_path):
    make_project(tmp_path, 300, "sums")
    return tmp_path


@asynccontextmanager
async def still_reading(root, tab, monkeypatch):
    """Gives the user, and a function that lets the read end."""
    gate, read = threading.Event(), Reader.read
    monkeypatch.setattr(Reader, "read", lambda self: gate.wait(PATIENCE) and read(self))
    async with Trodden(root, tab).run_test(size=(120, 36)) as pilot:
        try:
            await (user := User(pilot)).sees("reading…")
            yield user, gate.set
        finally:
            gate.set()


def type_ahead(user, keys):
    for key in keys:
        user.app.post_message(events.Key({"/": "slash", "?": "question_mark"}.get(key, key), key))


@in_loop
async def test_no_count_is_shown_early_and_moves_wait(large, monkeypatch):
    async with still_reading(large, "journal", monkeypatch) as (user, finish):
        assert "All " not in user.text and " of " not in user.text
        type_ahead(user, "jj")
        finish()
        await user.sees(NEWEST, "All 300", "3 of 300", "● live")


@in_loop
async def test_a_filter_typed_early_waits_for_the_whole_journal(large, monkeypatch):
    async with still_reading(large, "journal", monkeypatch) as (user, finish):
        type_ahead(user, "/proof-001")
        await user.until(lambda: len(user.app._keys) == 10)
        finish()
        await user.sees("> PROOF-001", "1 of 1")


@in_loop
async def test_keys_meant_for_an_early_row_answer_no_question(large, monkeypatch):
    run(large, "check", "--strategy", "direct", "--ask")
    async with still_reading(large, "home", monkeypatch) as (user, finish):
        type_ahead(user, ["g", "enter", "y", "?"])
        await user.until(lambda: len(user.app._keys) == 4)
        finish()
        await user.sees("Everywhere")
    assert [each["decision"] for each in run_json(large, "nudge", "list")] == ["pending"]


@in_loop
async def test_moves_wait_in_a_tab_that_has_no_rows_yet(large, monkeypatch):
    async with still_reading(large, "journal", monkeypatch) as (user, finish):
        type_ahead(user, "6jj")
        await user.until(lambda: user.app.main.tab_name == "checkpoints")
        finish()
        await user.sees("3 of 15")


@in_loop
async def test_a_key_that_waits_does_not_prevent_quitting(large, monkeypatch):
    async with still_reading(large, "journal", monkeypatch) as (user, finish):
        type_ahead(user, ["t", "ctrl+q"])
        await user.until(lambda: user.app.return_code == 0)
        finish()


@in_loop
async def test_a_slow_start_leaves_what_has_been_read_alone(large, monkeypatch):
    async with opened(large, "home") as user:
        await user.sees("Recent activity")
    add(large, "LIT")
    async with still_reading(large, "home", monkeypatch) as (user, finish):
        assert "Since you left" not in user.text
        finish()
        await user.until(lambda: "Since you left" in user.text)
        assert user.selected.startswith("news:entry:sums/LIT-") and "gone" not in user.text


@in_loop
async def test_a_later_read_that_is_slow_says_so_and_holds_no_key(project, monkeypatch):
    gate, read = threading.Event(), Reader.read
    async with opened(project) as user:
        await user.sees("● live")
        monkeypatch.setattr(Reader, "read", lambda self: gate.wait(PATIENCE) and read(self))
        user.app.watcher.poke()
        await user.sees("◌ reading…")
        await user.press("?")
        await user.sees("Everywhere")
        await user.press("escape")
        gate.set()
        await user.sees("● live")
