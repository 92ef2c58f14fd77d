import asyncio

import pytest

from tests.agents.test_questions import ASK
from tests.helpers import run, run_json
from tests.tui.driving import in_loop, opened


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("tui.inbox.QUIET_SECONDS", 0)
    monkeypatch.setattr("tui.dialogs.question.GUARD_SECONDS", 0)


async def agent_asks(root):
    await asyncio.to_thread(run, root, *ASK, "--wait", "0")


def question(root):
    (only,) = run_json(root, "nudge", "list", "--all")
    return only


def is_pending(root):
    return question(root)["decision"] == "pending"


@in_loop
async def test_an_earlier_question_is_listed_and_answered_with_a_note(project):
    await agent_asks(project)
    async with opened(project, "") as user:
        await user.sees("[1 Home]", "1 question waiting", "Waiting for you", "Recent activity")
        assert user.app.screen is user.app.main
        await user.press("enter", "escape")
        assert is_pending(project)
        await user.press("enter", "tab", *"any new lemma", "tab", "n")
        await user.sees("Decisions", "✗ declined", "Note: any new lemma", "in the app")
        await user.sees_no("question waiting")
    answered = question(project)
    assert (answered["decision"], answered["note"]) == ("decline", "any new lemma")


@pytest.mark.parametrize("key", ["n", "/"])
@in_loop
async def test_the_prompt_waits_while_the_person_is_typing(project, key):
    async with opened(project) as user:
        await user.press(key)
        await agent_asks(project)
        await user.sees("1 question waiting")
        await user.press(*"yearly")
        await user.sees("yearly")
        await user.press("escape")
        await user.sees("prover plans")
        assert is_pending(project)


@in_loop
async def test_keys_just_after_it_opens_are_ignored(project, monkeypatch):
    monkeypatch.setattr("tui.dialogs.question.GUARD_SECONDS", 3600)
    async with opened(project) as user:
        await agent_asks(project)
        await user.sees("prover plans")
        await user.press("y", "n", "escape", "q")
        assert "prover plans" in user.text and is_pending(project)
        await user.press("tab", *"not the same")
        await user.sees("not the same")


@in_loop
async def test_an_answer_from_elsewhere_closes_the_prompt(project):
    async with opened(project) as user:
        await agent_asks(project)
        await user.sees("prover plans")
        await asyncio.to_thread(run, project, "nudge", "answer", question(project)["id"], "proceed")
        await user.sees("answered via cli")
        assert user.app.screen is user.app.main


@in_loop
async def test_recent_activity_leads_to_the_entry(demo):
    async with opened(demo, "home") as user:
        await user.press("j", "enter")
        await user.sees("[3 Journal]")
        await user.is_on("PROOF-012")
        await user.press("escape")
        await user.sees("[1 Home]")
