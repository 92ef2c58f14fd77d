"""Every later version opens what the first one wrote, and can go on with it."""

from tests.guarantees.kept import CLOSE, NOTE
from tests.helpers import journal_path, run, run_json
from trodden import Project


def fields(record, *names):
    return tuple(record[name] for name in names)


def test_its_problem_opens(kept):
    (problem,) = run_json(kept, "problem", "list")
    assert fields(problem, "slug", "domain", "state") == ("sums", "analysis", "PROBLEM_DEFINED")
    assert problem["current"] and problem["statement"] == r"Does $\sum \sin(n)/n$ converge?"
    entries = {entry["id"]: entry for entry in run_json(kept, "log")}
    assert list(entries) == ["NOTE-001", "LIT-001", "PROOF-002", "PROOF-001"]
    assert [entries[id]["outcome"] for id in ("PROOF-001", "PROOF-002")] == ["FAILED", "SUCCEEDED"]
    assert entries["PROOF-002"]["what_tried"] == "Abel summation, with |Σ sin n| ≤ 2."
    assert Project(kept).problem().read().value.journal.resolutions["PROOF-002"].id == "NOTE-001"


def test_its_analysis_opens(kept):
    (analysis,) = Project(kept).analyses.all().value
    assert (analysis.status, analysis.state.tier, analysis.state.phase) == ("active", "LITE", "0")
    assert [(h.statement, h.posterior) for h in analysis.hypotheses] == [("The door leaks", 0.75)]
    assert [belief.statement for belief in analysis.beliefs] == ["The potter is careful"]
    assert analysis.rapid.claim == "The new bricks halve the loss"
    assert [row.finding for row in analysis.observations] == ["Cracked at the hinge."]
    assert [each.title for each in analysis.decisions] == ["Tier: LITE", "Fire it empty"]


def test_its_checkpoints_open(kept):
    branch, parent = run_json(kept, "checkpoint", "list")
    assert fields(parent, "title", "problem", "error") == ("Convergence proved", "sums", None)
    assert parent["trigger"] == "request"  # only Trodden's own checkpoints have one
    assert fields(branch, "title", "parent") == ("Find the value", parent["checkpoint_id"])
    assert "PROOF-001" in parent["dead_ends"][0]


def test_its_questions_open(kept):
    questions = run_json(kept, "nudge", "list", "--all")
    assert {fields(each, "agent", "entry", "decision", "note") for each in questions} == {
        ("proof-agent", "PROOF-001", "decline", "It still oscillates."),
        ("second-agent", "PROOF-001", "pending", None),
    }


def test_its_record_of_entries_opens(kept):
    missing, moved = run_json(kept, "doctor", status=1)["findings"]
    assert "NOTE-002 (Erased by a stale copy) has gone missing" in missing["message"]
    assert fields(moved, "path", "fixable") == ("analyses/.session_dir", True)


def test_it_can_be_continued(kept):
    (waiting,) = run_json(kept, "nudge", "list")
    run(kept, "restore", "NOTE-002")
    run(kept, "nudge", "answer", waiting["id"], "proceed", "--yes")
    assert run_json(kept, "hypothesis", "add", "The walls are thin")["id"] == "H2"
    run(kept, *CLOSE)
    run(kept, "resume", "sums", "--yes")
    run(kept, "doctor")
    assert "Only the record has this." in journal_path(kept).read_text(encoding="utf-8")


def test_a_later_local_format_is_read_but_not_written(kept):
    (kept / ".trodden/format").write_text("2\n")
    assert "PROOF-001" in run(kept, "log").stdout
    assert "Upgrade" in run(kept, *NOTE, status=1).stderr
