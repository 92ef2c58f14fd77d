"""Our own checkpoints: their text, their size, their triggers and their history."""

import json
import random
from dataclasses import replace

import pytest

from store.sources.checkpoints.checkpoint import PROSE, SECTIONS, WRITER
from store.sources.checkpoints.from_input import given_checkpoint
from store.sources.checkpoints.own_format import checkpoint_text
from store.views.checkpoint_history import journal_at, lineage
from tests.checkpoints.making import automatic, brief, files, foreign, record, save, saved
from tests.helpers import entry, run, run_json, write_project
from trodden import Project

PIECES = (
    "\n", "\n", "\n\n", " ", "  ", "\t", "## Pending", "# Checkpoint: ", "Status: completed", "- ",
    "[x] ", "[ ] ", "1. ", "```", "~~~", "> ", ">", "<!--", "-->", "---", "None", "é長✅", "\u2028",
    "\x0c", "\x00", "**Done:**", "| a |", "word", "\\", "Written by: Trodden",
)  # fmt: skip


def test_any_text_reads_back(tmp_path):
    chance = random.Random(5)

    def text():
        return "".join(chance.choices(PIECES, k=chance.randint(1, 8)))

    for number in range(200):
        values = {n: text() if n in PROSE else [text(), text()] for n in SECTIONS if n != "hashes"}
        given = given_checkpoint(values | {"title": f"{text()} a", "phase": text()})
        name = f"{number}.md"
        found = foreign(tmp_path / name, name, checkpoint_text(replace(given, writer=WRITER)))
        for name in ("title", "phase", "status", *SECTIONS):
            assert getattr(found, name) == getattr(given, name)
        assert found.request == values["request"] or not values["request"].strip()


def test_the_commands_follow_the_protocol(project):
    options = ("--pending", "Sum by parts", "--phase", "review", "--trigger", "waiting")
    said = run(project, "checkpoint", "new", "Fix the template", *options).stdout
    assert said.startswith("Work paused after review. Checkpoint saved to `.claude/checkpoints/2")
    assert "Resume anytime with: 'Resume from 2" in said and "The summary is" in said
    (made,) = run_json(project, "checkpoint", "list")
    assert (made["status"], made["trigger"], made["problem"]) == ("paused", "waiting", "sums")
    assert made["compact_summary"]["next_step"] == "Sum by parts"
    assert "PROOF-001" in made["dead_ends"][0]
    again = run_json(project, "checkpoint", "new", "--from-json", "-", input=json.dumps(made))
    assert again["execution_context"] == made["execution_context"]
    done = run_json(project, "checkpoint", "complete", made["checkpoint_id"][:8])
    assert done["status"] == "completed"
    assert [c.id for c in saved(project)] == [again["checkpoint_id"], made["checkpoint_id"]]


@pytest.mark.parametrize("size", [22, 400])
def test_the_summary_is_under_a_fifth_and_keeps_every_reference(tmp_path, size):
    outcomes = ("FAILED", "SUCCEEDED")
    many = [entry(f"PROOF-{n:03d}", "Long " * 20, n, outcome=outcomes[n % 2]) for n in range(size)]
    made = save(write_project(tmp_path, *many), request="Keep\n  this")
    assert made.ratio < 0.2 and made.request == "Keep\n  this"
    assert len(made.dead_ends) == size // 2
    assert all(each["id"] in made.path.read_text() for each in many)


def test_an_automatic_checkpoint_is_skipped_when_nothing_has_changed(project):
    (first,) = automatic(project)
    Project(project).resume()
    Project(project).checkpoints.set_status(first.key, "completed")
    assert len(automatic(project)) == 1
    assert len(automatic(project, summary="Mine")) == len(automatic(project, summary="Mine")) == 2
    record(project, "Pass to the dual")
    assert len(automatic(project)) == 3


def test_an_automatic_checkpoint_keeps_the_plan_but_not_its_dead_steps(project):
    steps = ["Apply Poisson summation to the kernel", "Finish the write-up"]
    save(project, request="Why?", pending=steps, decisions=["Stay real"], next="Ask Ada")
    record(project, "Poisson summation of the kernel")
    new = automatic(project)[0]
    assert (new.trigger, new.request, new.decisions) == ("context", "Why?", ("Stay real",))
    assert (new.next_step, new.pending) == ("Ask Ada", ("Finish the write-up",))


def test_archiving_saves_a_checkpoint_whose_artifacts_are_not_called_gone(project):
    run(project, "problem", "archive", "sums", "--yes")
    (made,) = saved(project)
    assert made.trigger == "risk" and "is gone" not in brief(project, made.key).text


def test_the_end_of_a_phase_is_saved_and_buries_no_plan(demo):
    before = brief(demo).checkpoint
    run(demo, "analysis", "advance", "--force")
    made = saved(demo)[0]
    assert made.trigger == "phase" and brief(demo).checkpoint == before
    assert brief(demo, made.analysis).checkpoint == made


def test_time_travel(project):
    running = record(project, "Pass to the dual", "IN_PROGRESS")
    first = save(project, "First", pending=["a"])
    run(project, "resolve", running.id, "--outcome", "FAILED", "--reasoning", "r", "--insight", "i")
    second = save(project, "Second", pending=["b"])
    before = files(project)
    child = Project(project).checkpoints.branch(first.key, "Another way").value
    assert before.items() <= files(project).items()
    tree = [(c.title, depth) for c, depth in lineage(saved(project))]
    assert tree == [("Second", 0), ("First", 0), ("Another way", 1)]
    then = journal_at(Project(project).snapshot().current.journal, child)
    assert (then[0].id, then[0].outcome, len(then)) == (running.id, "IN_PROGRESS", 4)
    changes = run_json(project, "checkpoint", "diff", child.id, second.key)["changes"]
    assert changes["pending"] == {"removed": ["a"], "added": ["b"]}
