"""Many writers at once, each a real process."""

import json
import re
import time
from pathlib import Path

import yaml

from store.files import local
from tests.forking import CONTEXT, Child
from tests.guarantees.children import command
from tests.guarantees.kept import ASK, NOTE
from tests.helpers import PATIENCE, journal_path, run, run_json
from trodden import Project

WRITERS = 8


def writer(start, lines):
    start.wait(PATIENCE)
    return [result for line in lines if (result := command(*line)).status]


def together(root, each, *line):
    """Every writer runs `line` `each` times, with a new name in place of `@`. Gives the names."""
    names = [[f"w{w}n{n}" for n in range(each)] for w in range(WRITERS)]
    start = CONTEXT.Barrier(WRITERS)
    children = [
        Child(root, writer, start, [[word.replace("@", name) for word in line] for name in own])
        for own in names
    ]
    assert [child.result() for child in children] == [[]] * WRITERS
    return sorted(name for own in names for name in own)


def test_entries(kept):
    words = ("--tried", "It.", "--outcome", "FAILED", "--reasoning", "Why.", "--insight", "So.")
    names = together(kept, 25, "add", "proof", "--title", "@", "--strategy", "direct", *words)
    attempts = sorted(run_json(kept, "log", "--category", "proof"), key=lambda entry: entry["id"])
    ids = [entry["id"] for entry in attempts]
    assert sorted(entry["title"] for entry in attempts[2:]) == names
    assert ids == [f"PROOF-{n:03d}" for n in range(1, 203)]
    text = journal_path(kept).read_text(encoding="utf-8")
    assert re.findall(r"^### (PROOF-\d+)", text, re.M) == ids
    index = yaml.safe_load(text.split("---\n")[1])
    assert index["total_entries"] == 204
    assert [item["id"] for item in index["strategies_tried"]] == ids


def test_the_configuration(tmp_path):
    names = together(tmp_path, 4, "problem", "new", "@")
    config = json.loads((tmp_path / ".math/config.json").read_text())
    assert sorted(record["slug"] for record in config["problems"]) == names
    listed = run(tmp_path, "problem", "list", "--json")
    assert (len(json.loads(listed.stdout)), listed.stderr) == (len(names), "")
    assert run_json(tmp_path, "doctor")["findings"] == []


def test_questions(kept):
    names = together(kept, 4, *ASK, "--agent", "@")
    agents = [question["agent"] for question in run_json(kept, "nudge", "list")]
    assert sorted(agent for agent in agents if agent.startswith("w")) == names


def test_only_the_first_answer_stands(kept):
    (asked,) = run_json(kept, "nudge", "list")
    start = CONTEXT.Barrier(WRITERS)
    line = ("nudge", "answer", asked["id"], "proceed", "--yes")
    children = [Child(kept, writer, start, [(*line, "--note", n)]) for n in range(WRITERS)]
    winners = [str(n) for n, child in enumerate(children) if not child.result()]
    assert [run_json(kept, "nudge", "show", asked["id"])["note"]] == winners


def test_checkpoints_of_one_name(kept):
    names = together(kept, 3, "checkpoint", "new", "Same")
    saved = [each for each in run_json(kept, "checkpoint", "list") if each["title"] == "Same"]
    assert len({each["checkpoint_id"] for each in saved}) == len(names)


def test_observations(kept):
    names = together(kept, 4, "analysis", "observe", "@", "--finding", "Seen.")
    (analysis,) = Project(kept).analyses.all().value
    rows = analysis.observations[1:]
    assert sorted(row.title for row in rows) == names
    assert [int(row.id) for row in rows] == list(range(2, 2 + len(names)))
    assert all(analysis.text(row.file).startswith(f"# {row.title}\n") for row in rows)


def test_decisions(kept):
    names = together(kept, 4, "analysis", "decide", "@", "--reason", "Why.")
    decisions = Project(kept).analysis().read().decisions
    assert sorted(decision.title for decision in decisions[2:]) == names
    assert [each.id for each in decisions] == [f"D-{n + 1:03d}" for n in range(len(decisions))]


def holder(holding):
    with local.locked(Path.cwd()):
        holding.set()
        time.sleep(3 * PATIENCE)  # until it is killed


def impatient():
    local.LOCK_SECONDS = 0.1
    return command(*NOTE)


def test_a_busy_lock_waits_and_then_explains_and_a_dead_holder_blocks_nobody(kept):
    holding, before = CONTEXT.Event(), journal_path(kept).read_bytes()
    busy = Child(kept, holder, holding)
    assert holding.wait(PATIENCE)
    patient = Child(kept, command, *NOTE)
    refused = Child(kept, impatient).result()
    assert (refused.status, journal_path(kept).read_bytes()) == (1, before)
    assert "write.lock for 0.1 seconds. Nothing was written" in refused.stderr
    busy.process.kill()
    assert patient.result().status == 0
    assert Child(kept, impatient).result().status == 0
