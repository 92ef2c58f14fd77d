"""Since you left, and second looks."""

import shutil

from store.check.second_looks import second_looks
from store.views.news import ReadMarks
from tests.checkpoints.making import foreign, record
from tests.helpers import entry, journal_path, run, write, write_project
from tests.tui.driving import in_loop, opened
from trodden import Project


def unread(root):
    return {(n.change, n.key) for n in ReadMarks(root).unread(Project(root).snapshot())}


def look(root):
    ReadMarks(root).begin(Project(root).snapshot())


def test_news_is_what_is_new_changed_gone_or_stalled(tmp_path):
    stuck = entry("PROOF-003", outcome="IN_PROGRESS")
    root = write_project(tmp_path, entry("PROOF-001"), entry("PROOF-002"), stuck)
    write_project(root, entry("PROOF-001"), entry("PROOF-002"), slug="other")
    foreign(root, "a.md", "# One")
    look(root)
    assert unread(root) == {("stalled", "PROOF-003")}
    write_project(root, entry("PROOF-001", "Retitled"), stuck, entry("LIT-001"))
    write(root / ".claude/checkpoints/a.md", "# Two")
    shutil.rmtree(journal_path(root, "other").parent)
    assert unread(root) == {
        ("changed", "PROOF-001"),
        ("gone", "PROOF-002"),
        ("stalled", "PROOF-003"),
        ("new", "LIT-001"),
        ("changed", "a.md"),
        ("gone", ""),
    }


@in_loop
async def test_news_outlives_a_restart_until_it_is_opened_or_marked(project):
    look(project)
    record(project, "Pass to the dual")
    foreign(project, "2020-01-01.md", "# Long ago")
    async with opened(project, "home") as user:
        await user.sees("Since you left: 2", "Checkpoint: Long ago")
        await user.press("enter")
        await user.is_on("PROOF-003")
    async with opened(project, "home") as user:
        await user.sees("Since you left: 1")
        await user.press("m")
        await user.sees_no("Since you left")
    assert unread(project) == set()


@in_loop
async def test_a_long_absence_lists_the_newest_and_the_filter_finds_the_rest(project):
    look(project)
    write_project(project, *(entry(f"COMP-{n:03d}", f"Run{n}x", n) for n in range(1, 301)))
    async with opened(project, "home") as user:
        await user.sees("Since you left: 303", "Run300x")
        assert len(user.app.main.tab.list.rows) < 150
        await user.press("/", *"n7x")
        await user.sees("Run7x")


def test_the_demo_has_only_second_looks_that_make_sense(demo):
    live = [d.journal for d in Project(demo).snapshot().dossiers if not d.problem.archived]
    keys = [each.key for journal in live for each in second_looks(journal)]
    assert keys == ["kreiss-powers/PROOF-009/COMP-003"]


@in_loop
async def test_a_hypothesis_moves_and_a_second_look_is_dismissed_for_good(demo):
    ReadMarks(demo).mark_all(Project(demo).snapshot())
    run(demo, "hypothesis", "update", "H3", "Seen again", "--lr", "3")
    async with opened(demo, "home") as user:
        await user.sees("H3 24.8% → 49.7%", "Worth another look")
        await user.click("↺ retry?")
        await user.sees("Blocker", "COMP-003")
        await user.press("x")
        await user.sees_no("Worth another look")
    assert ReadMarks(demo).dismissed == {"kreiss-powers/PROOF-009/COMP-003"}
