"""Real processes ask, and are answered from the command line or a real terminal."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from store.check.presence import app_is_open
from store.check.questions import next_step
from tests.helpers import COMMAND, journal_path, run, run_json, wait_for, write
from tests.terminal import Terminal
from trodden import Project

ASK = ("check", "--strategy", "estimation", "--tags", "tail", "--agent", "prover", "--ask")


def asking(root, *more):
    return subprocess.Popen([*COMMAND, *ASK, "--json", *more], cwd=root, stdout=subprocess.PIPE)


def test_a_key_in_a_real_terminal_answers_a_waiting_process(project):
    before = journal_path(project).read_bytes()
    with Terminal(COMMAND, project, (80, 24)) as terminal:
        terminal.until(lambda: app_is_open(project))
        with asking(project) as agent:
            terminal.sees("prover plans")
            assert b"\x07" in terminal.output
            # The first keys are ignored on purpose, so press as an impatient person would.
            terminal.until(lambda: terminal.type("y") or agent.poll() is not None)
            question = json.load(agent.stdout)["question"]
    assert (question["decision"], question["via"]) == ("proceed", "app")
    assert question["reference"] == "(re-attempt of PROOF-001)"
    assert question["answered_by"] and question["answered_at"]
    assert journal_path(project).read_bytes() == before
    assert not app_is_open(project)  # it was killed


def test_with_no_app_the_question_waits_and_is_not_asked_twice(project):
    first = run_json(project, *ASK)["question"]
    assert (first["decision"], first["note"], first["via"]) == ("pending", None, None)
    assert "Proceed with the new attempt anyway?" in first["text"]
    assert run_json(project, *ASK)["question"]["id"] == first["id"]
    assert run_json(project, *ASK, "--agent", "another")["question"]["id"] != first["id"]
    assert len(run_json(project, "nudge", "list")) == 2


def test_the_first_answer_stands_and_is_never_reused(project):
    with asking(project, "--wait", "60") as agent:
        (waiting,) = wait_for(lambda: run_json(project, "nudge", "list"))
        run(project, "nudge", "answer", waiting["id"][:5], "decline", "--note", "Not again")
        question = json.load(agent.stdout)["question"]
    assert (question["decision"], question["note"], question["via"]) == (
        "decline",
        "Not again",
        "cli",
    )
    assert "direct" in question["alternatives"] and "estimation" not in question["alternatives"]
    second = run(project, "nudge", "answer", question["id"], "proceed", status=1)
    assert "already answered" in second.stderr
    assert run_json(project, "nudge", "wait", question["id"]) == question
    assert run_json(project, *ASK)["question"]["decision"] == "pending"


def test_only_a_repeat_is_asked_about(project):
    assert (
        run_json(project, *ASK, "--about", "Fourier series on a torus", "--tags", "x")["question"]
        is None
    )


def test_a_question_that_cannot_be_filed_or_read_blocks_nothing(project):
    write(project / ".trodden/questions/q-bad.json", '{"tags": 3}')
    assert run_json(project, *ASK)["question"]["decision"] == "pending"
    assert "q-bad" in run(project, "nudge", "list").stderr
    write(project / ".trodden/format", "99")
    done = run(project, *ASK)
    assert "new attempt anyway?" in done.stdout and "could not be filed" in done.stderr


def ask(project, agent="prover"):
    return project.questions.ask(project.check(strategy="estimation", tags=["tail"]), agent).value


def test_a_question_says_how_long_its_agent_waits_and_when_it_has_stopped(project):
    questions = Project(project).questions
    asked = ask(Project(project))
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(questions.wait, asked, 100)
        assert 60 < wait_for(lambda: questions.find(asked.id).seconds_left) <= 100
        assert not questions.wait(asked, 0.01).delivered_at  # a shorter wait hides nothing
        assert "will wait 1 min" in run(project, "nudge", "show", asked.id).stdout
        questions.answer(asked.id, "proceed", "", "app")
    assert waiting.result().delivered_at and not questions.find(asked.id).seconds_left

    late = questions.wait(ask(Project(project)), 0.01)
    assert "nudge wait" in next_step(late)
    assert "has moved on" in run(project, "nudge", "answer", late.id, "decline").stdout
    assert run_json(project, "nudge", "wait", late.id, "--wait", "inf")["delivered_at"]


def test_an_answer_is_taken_back_into_the_history(project):
    name = ask(Project(project)).id
    assert "no answer to take back" in run(project, "nudge", "reopen", name, status=1).stderr
    run(project, "nudge", "answer", name, "proceed", "--note", "A slip", "--not-the-same")
    unseen = run(project, "nudge", "reopen", name)
    assert "did not collect" in unseen.stdout and not unseen.stderr
    run(project, "nudge", "answer", name, "decline")
    run(project, "nudge", "wait", name)
    assert "already had that answer" in run(project, "nudge", "reopen", name).stderr

    (question,) = run_json(project, "nudge", "list")
    assert not any(question[key] for key in ("note", "not_the_same", "delivered_at"))
    assert "'decline' was taken back" in question["next"]
    first, second = question["history"]
    assert (first["decision"], first["note"], first["not_the_same"]) == ("proceed", "A slip", True)
    assert second["decision"] == "decline" and second["reopened_at"]


def test_an_answer_that_an_agent_relayed_has_reached_it(project):
    questions, name = Project(project).questions, ask(Project(project)).id
    questions.answer(name, "proceed", "", "mcp")
    assert "already had" in questions.reopen(name).warnings[0]


def test_another_idea_is_no_retry(project):
    name = ask(Project(project)).id
    answer = run_json(project, "nudge", "answer", name, "proceed", "--not-the-same")
    assert answer["reference"] is None
    assert "not the same idea as PROOF-001" in answer["next"] and "retry" not in answer["next"]


def test_a_ruling_is_shown_on_its_attempt_until_it_is_taken_back(project):
    write(project / "results.tsv", "status\tdescription\ndiscard\tDouble the width of the model\n")
    in_log = run_json(project, "check", "--about", "Double the width of the model", "--ask")
    for name, ref in (
        (ask(Project(project)).id, "PROOF-001"),
        (in_log["question"]["id"], "results.tsv:2"),
    ):
        run(project, "nudge", "answer", name, "decline", "--note", "Wait for the lemma")
        (ruling,) = run_json(project, "show", ref)["rulings"]
        assert (ruling["decision"], ruling["note"]) == ("decline", "Wait for the lemma")
        assert "Note: Wait for the lemma" in run(project, "show", ref).stdout
        assert run_json(project, "show", "PROOF-002")["rulings"] == []
        run(project, "nudge", "reopen", name)
        assert run_json(project, "show", ref)["rulings"] == []


@pytest.mark.parametrize("history", [3, ["proceed"], [{"note": "No decision"}], [{"decision": 1}]])
def test_a_damaged_history_is_reported(project, history):
    path = project / f".trodden/questions/{ask(Project(project)).id}.json"
    write(path, json.dumps(json.loads(path.read_text()) | {"history": history}))
    (warning,) = Project(project).questions.all().warnings
    assert path.name in warning
