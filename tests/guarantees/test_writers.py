"""Many writers at once, each a real process."""

import json
import time
from pathlib import Path

import yaml

from store.files import local
from store.sources.journal.problems import list_problems
from store.views.snapshot import settled_snapshot
from tests.forking import CONTEXT, Child
from tests.guarantees.children import command
from tests.helpers import PATIENCE, journal_path

WRITERS = 8
NOTE = ("note", "A note", "--content", "Seen.", "--insight", "So.")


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
    attempts = settled_snapshot(kept).current.journal.attempts
    assert sorted(entry.title for entry in attempts[2:]) == names
    assert [entry.number for entry in attempts] == list(range(1, 203))
    index = yaml.safe_load(journal_path(kept).read_text(encoding="utf-8").split("---\n")[1])
    assert index["total_entries"] == 204
    assert [item["id"] for item in index["strategies_tried"]] == [entry.id for entry in attempts]


def test_the_configuration(tmp_path):
    names = together(tmp_path, 4, "problem", "new", "@")
    config = json.loads((tmp_path / ".math/config.json").read_text())
    assert sorted(record["slug"] for record in config["problems"]) == names
    problems, findings = list_problems(tmp_path)
    assert (len(problems), findings) == (len(names), [])


def test_questions(kept):
    idea = ("--strategy", "estimation", "--tags", "monotone,tail")
    names = together(kept, 4, "check", *idea, "--agent", "@", "--ask", "--wait", "0")
    assert sorted(q.agent for q in settled_snapshot(kept).questions if q.agent[0] == "w") == names


def test_only_the_first_answer_stands(kept):
    (asked,) = (q for q in settled_snapshot(kept).questions if q.pending)
    start, line = CONTEXT.Barrier(WRITERS), ("nudge", "answer", asked.id, "proceed", "--yes")
    children = [Child(kept, writer, start, [(*line, "--note", n)]) for n in range(WRITERS)]
    winners = [str(n) for n, child in enumerate(children) if not child.result()]
    assert [q.note for q in settled_snapshot(kept).questions if q.id == asked.id] == winners


def test_checkpoints_of_one_name(kept):
    names = together(kept, 3, "checkpoint", "new", "Same")
    saved = [c for c in settled_snapshot(kept).checkpoints.newest_first if c.title == "Same"]
    assert len({checkpoint.id for checkpoint in saved}) == len(names)


def test_observations(kept):
    names = together(kept, 4, "analysis", "observe", "@", "--finding", "Seen.")
    (analysis,) = settled_snapshot(kept).analyses
    rows = analysis.observations[1:]
    assert sorted(row.title for row in rows) == names
    assert [int(row.id) for row in rows] == list(range(2, 2 + len(names)))
    assert all(analysis.text(row.file).startswith(f"# {row.title}\n") for row in rows)


def test_decisions(kept):
    names = together(kept, 4, "analysis", "decide", "@", "--reason", "Why.")
    decisions = settled_snapshot(kept).analyses[0].decisions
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
    status, output = Child(kept, impatient).result()
    assert (status, journal_path(kept).read_bytes()) == (1, before)
    assert "write.lock for 0.1 seconds. Nothing was written" in output
    busy.process.kill()
    assert patient.result().status == 0
    assert Child(kept, impatient).result().status == 0
