import pytest

from tests.helpers import journal_path, run, run_json, write

CONFLICT = "\n<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> side\n"


def test_the_demo_is_sound(demo):
    assert run_json(demo, "doctor")["findings"] == []


@pytest.mark.parametrize(
    ("pattern", "addition", "words"),
    [
        (".math/problems/kreiss*/JOURNAL.md", CONFLICT, "conflict"),
        (
            ".math/problems/kreiss*/PROOF.md",
            "\nSee [a lemma](lemmas/one.md).\n",
            "one.md is broken",
        ),
        ("analyses/FINDINGS.md", "\n![plot](gone.png)\n", "gone.png is broken"),
        ("analyses/*/decisions.md", CONFLICT, "conflict"),
        (".claude/checkpoints/*.md", CONFLICT, "conflict"),
    ],
)
def test_a_fault_in_any_store_is_found_with_its_file_and_line(demo, pattern, addition, words):
    path = min(demo.glob(pattern))
    text = path.read_text()
    write(path, text + addition)
    (finding,) = run_json(demo, "doctor", status=1)["findings"]
    assert (demo / finding["path"], finding["line"]) == (path, text.count("\n") + 2)
    assert words in finding["message"]


def test_formulas_code_and_addresses_are_not_broken_links(project):
    text = "$[a](b.c)$ `[a](b.md)` f[i](x.y) [a](https://example.org/a.md) [a](#top) [0,1](x)"
    write(journal_path(project).with_name("PROOF.md"), text)
    assert run_json(project, "doctor")["findings"] == []


def test_nothing_is_written_into_a_conflict(project):
    path = journal_path(project)
    write(path, text := path.read_text() + CONFLICT)
    done = run(project, "note", "t", "--content", "c", "--insight", "i", status=1)
    assert "conflict" in done.stderr and path.read_text() == text


def test_fix_shows_its_change_keeps_backups_and_changes_nothing_the_second_time(demo):
    path, pointer = journal_path(demo, "kreiss-powers"), demo / "analyses/.session_dir"
    good = path.read_text(), pointer.read_text()
    write(path, good[0].replace("total_entries: 22", "total_entries: 2"))
    write(pointer, f"/moved{good[1]}")
    shown = run(demo, "doctor", "--fix", status=1).stdout
    assert "-total_entries: 2\n+total_entries: 22" in shown and "-/moved" in shown
    assert len(run_json(demo, "doctor", "--fix", "--yes")["fixed"]) == 2
    assert (path.read_text(), pointer.read_text()) == good
    assert run_json(demo, "doctor", "--fix", "--yes")["fixed"] == []
    assert len(list(demo.glob(".trodden/backups/*"))) == 2


def test_one_problem_can_be_examined_alone(demo):
    write(journal_path(demo, "erdos-straus").with_name("PROOF.md"), CONFLICT)
    assert run_json(demo, "doctor", "--problem", "kreiss")["findings"] == []
    assert len(run_json(demo, "doctor", "--problem", "erdos", status=1)["findings"]) == 1
