import asyncio

import pytest

from store.history import keeper
from tests.helpers import COMMAND, journal_path, run, write
from tests.store.test_record import NOTE, git
from tests.terminal import Terminal
from tests.tui.driving import in_loop, on_disk, opened


@pytest.mark.parametrize(("key", "there"), [("y", True), ("x", False)])
@in_loop
async def test_home_reports_a_lost_entry_and_a_key_settles_it(project, key, there):
    stale = journal_path(project).read_text()
    run(project, "note", "Overwritten", *NOTE)
    async with opened(project, "home") as user:
        write(journal_path(project), stale)
        await user.sees("1 missing", "Gone missing")
        await user.press("g", "enter", key)
        await user.sees_no("1 missing")
    assert ("NOTE-001" in on_disk(project)) is there


@in_loop
async def test_switching_branch_updates_the_view_and_raises_no_alarm(project, monkeypatch):
    git(project, "init", "-b", "main")
    git(project, "add", "-A")
    git(project, "commit", "-m", "Start")
    git(project, "switch", "-c", "side")
    run(project, "note", "On the side", *NOTE)
    git(project, "commit", "-am", "Note")
    verdicts, judge = [], keeper.really_lost

    def watched(root, suspects):
        verdicts.append((len(suspects), judge(root, suspects)))
        return verdicts[-1][1]

    monkeypatch.setattr(keeper, "really_lost", watched)
    async with opened(project) as user:
        await user.sees("On the side")
        await asyncio.to_thread(git, project, "switch", "main")
        await user.sees_no("On the side")
        await user.until(lambda: verdicts)
    assert verdicts == [(1, [])]


def test_text_in_a_form_survives_a_crash(project, own_home):
    with Terminal(COMMAND, project) as terminal:
        terminal.sees("live")
        terminal.type("nHalf a thought")
        terminal.until(
            lambda: any(b"thought" in p.read_bytes() for p in own_home.rglob("drafts.json"))
        )
    with Terminal(COMMAND, project) as terminal:
        terminal.sees("live")
        terminal.type("n")
        terminal.sees("Half a thought")
