"""What is given on the command line ends up where, and as, it was meant."""

import json

from tests.helpers import journal_path, run, run_json, write, write_project

NOTE = {"category": "NOTE", "title": "t", "content": "[~] a guess [V]", "insight": "i"}


def add(root, given, **options):
    return run(root, "add", "--from-json", "-", "--json", input=json.dumps(given), **options)


def test_json_names_its_problem_and_time(project):
    write_project(project, slug="other")
    given = NOTE | {"problem": "other", "timestamp": "2026-02-01T12:00:00+01:00"}
    added = json.loads(add(project, given).stdout)
    assert (added["problem"], added["timestamp"]) == ("other", "2026-02-01T11:00:00Z")
    assert "no problem 'far'" in add(project, NOTE | {"problem": "far"}).stderr
    assert "several" in add(project, [given, NOTE | {"problem": "sums"}], status=1).stderr
    assert "timestamp" in add(project, NOTE | {"timestamp": "03/04/2026"}, status=1).stderr


def test_show_counts_the_confidence_markers(project):
    add(project, NOTE)
    assert (
        "1 verified, [~] 1 speculative, not a finished" in run(project, "show", "NOTE-001").stdout
    )


def test_a_comma_in_brackets_does_not_split_a_tag(project):
    options = ("--content", "c", "--insight", "i", "--tags", "C[0,1],L(p,q),x")
    assert run_json(project, "note", "t", *options)["tags"] == ["C[0,1]", "L(p,q)", "x"]


def test_text_that_is_no_entry_is_shown_raw_and_can_be_found(project):
    path = journal_path(project)
    write(path, path.read_text() + "\n### PROOF-0x: broken\nprecious words\n")
    assert "precious words" in run(project, "log").stderr
    assert [hit["kind"] for hit in run_json(project, "search", "precious")] == ["unread"]


def test_only_a_paused_checkpoint_is_announced_as_paused(project):
    assert "paused" not in run(project, "checkpoint", "new", "y", "--status", "completed").stdout


def test_empty_input_writes_no_analysis_file(project):
    run(project, "analysis", "new", "Why")
    assert "not written" in run(project, "analysis", "write", "new.md", status=1).stderr
