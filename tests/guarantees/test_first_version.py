"""Every later version opens what the first one wrote, and can go on with it."""

import json

from store.views.snapshot import settled_snapshot
from store.workflows.doctor import examine
from tests.forking import Child
from tests.guarantees.children import commands
from tests.helpers import journal_path, run


def test_all_of_it_opens(kept):
    snapshot = settled_snapshot(kept)
    problem, journal = snapshot.current, snapshot.current.journal
    assert (problem.slug, problem.domain, problem.state) == ("sums", "analysis", "PROBLEM_DEFINED")
    assert problem.statement == r"Does $\sum \sin(n)/n$ converge?"
    assert list(journal.places) == ["PROOF-001", "PROOF-002", "LIT-001", "NOTE-001"]
    assert [entry.outcome for entry in journal.attempts] == ["FAILED", "SUCCEEDED"]
    assert journal.find("PROOF-002").what_tried == "Abel summation, with |Σ sin n| ≤ 2."
    assert journal.resolutions["PROOF-002"].id == "NOTE-001"

    (analysis,) = snapshot.analyses
    assert (analysis.status, analysis.state.tier, analysis.state.phase) == ("active", "LITE", "0")
    assert [(h.statement, h.posterior) for h in analysis.hypotheses] == [("The door leaks", 0.75)]
    assert [belief.statement for belief in analysis.beliefs] == ["The potter is careful"]
    assert analysis.rapid.claim == "The new bricks halve the loss"
    assert [row.finding for row in analysis.observations] == ["Cracked at the hinge."]
    assert [each.title for each in analysis.decisions] == ["Tier: LITE", "Fire it empty"]

    branch, parent = snapshot.checkpoints.newest_first
    assert (parent.title, parent.problem, parent.ours) == ("Convergence proved", "sums", True)
    assert (branch.title, branch.parent) == ("Find the value", parent.id)
    assert "PROOF-001" in parent.dead_ends[0]

    assert {(q.agent, q.entry, q.decision, q.note) for q in snapshot.questions} == {
        ("proof-agent", "PROOF-001", "decline", "It still oscillates."),
        ("second-agent", "PROOF-001", "pending", ""),
    }
    missing, moved = examine(snapshot)
    assert "NOTE-002 (Erased by a stale copy) has gone missing" in missing.cause
    assert (moved.path.name, moved.fixable) == (".session_dir", True)


def test_it_can_be_continued(kept):
    (waiting,) = (q for q in settled_snapshot(kept).questions if q.pending)
    lines = [
        ("restore", "NOTE-002"),
        ("nudge", "answer", waiting.id, "proceed", "--yes"),
        ("hypothesis", "add", "The walls are thin", "--json"),
        ("analysis", "close", "--yes"),
        ("resume", "sums", "--yes"),
        ("doctor",),
    ]
    results = Child(kept, commands, *lines).result()
    assert [result for result in results if result.status] == []
    assert json.loads(results[2].output)["id"] == "H2"
    assert "Only the record has this." in journal_path(kept).read_text(encoding="utf-8")


def test_a_later_local_format_is_read_but_not_written(kept):
    (kept / ".trodden/format").write_text("2\n")
    assert "PROOF-001" in run(kept, "log").stdout
    assert "Upgrade" in run(kept, "note", "a", "--content", "b", "--insight", "c", status=1).stderr
