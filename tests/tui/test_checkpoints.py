"""The Checkpoints tab and the resume picker."""

from tests.checkpoints.making import foreign, record, save, saved, stand_in
from tests.helpers import COMMAND, wait_for
from tests.terminal import Terminal
from tests.tui.driving import in_loop, opened


def test_pause_let_an_agent_fail_and_resume_into_another_agent(project, tmp_path):
    path, received = stand_in(tmp_path / "bin")
    with Terminal([*COMMAND, "open", "journal"], project, PATH=path) as terminal:
        terminal.sees("Summation by parts")
        terminal.type("cLunch\r\rApply Poisson summation to the kernel\r")
        terminal.sees("Work paused after")
        record(project, "Poisson summation of the kernel", insight="It is not integrable.")
        terminal.type("rlunch\r")
        terminal.sees("Resume from implementation?")
        terminal.type("y")
        terminal.sees("Start claude")
        terminal.type("l")
        terminal.until(lambda: b"The agent ran" in terminal.output)
        terminal.sees("● active")
    briefing = wait_for(lambda: received.read_text("utf-8"))
    assert "Since the checkpoint:\n- PROOF-003" in briefing and "It is not integrable." in briefing
    assert "[now looks like a dead end: PROOF-003]" in briefing


@in_loop
async def test_the_tab_travels_in_time(project):
    foreign(project, "2020-01-01-broken.json", "{")
    first = save(project, "First")
    record(project, "Pass to the dual")
    async with opened(project, "checkpoints") as user:
        await user.sees("! unreadable", "Stale: 1 entry", "of its source")
        await user.press("right", "right")
        await user.sees("3 entries then, and 1 since")
        await user.press("b")
        await user.fill("Else")
        await user.sees("└ Else")
        await user.until(lambda: user.selected != first.key)
        await user.press("v", "enter")
        await user.sees("They say the same")
        await user.press("escape", "x")
        await user.sees("✓ completed")
    assert [(c.parent, c.status) for c in saved(project)[:2]] == [
        (first.id, "completed"),
        ("", "paused"),
    ]


@in_loop
async def test_the_picker_searches_previews_asks_and_copies(demo):
    async with opened(demo, size=(80, 24)) as user:
        await user.press("r", *"idnties", "enter")
        await user.sees("Resume from implementation?", "Do the count first")
        await user.press("n")
        await user.sees_no("Resume from")
        assert "active" not in [c.status for c in saved(demo)]
        await user.press("enter")
        await user.sees("Resume from implementation?")
        await user.press("y")
        await user.sees("Resuming from checkpoint.")
        await user.press("c")
        await user.sees("erdos-straus (current)")
        assert "Checkpoint: Identities have run out" in user.app.clipboard
