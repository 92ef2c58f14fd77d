"""Real processes ask, and are answered from the command line or a real terminal."""

import json
import subprocess

from store.check.presence import app_is_open
from tests.helpers import COMMAND, journal_path, run, run_json, wait_for, write
from tests.terminal import Terminal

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
    assert "Worth retrying?" in first["text"]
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
    assert "Worth retrying?" in done.stdout and "could not be filed" in done.stderr
