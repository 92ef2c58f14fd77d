import os

import pytest

from store.project import Project
from tests.helpers import run, run_json, write
from tests.logs.examples import DEAD_ENDS, RESULTS, repository

NOTES = "# Notes\n## What didn't work\n- A ring buffer: slower\n"


def sources(folder):
    return [each["path"] for each in run_json(folder, "source", "list")]


def found(root):
    return [log.path for log in Project(root).logs.all().value]


@pytest.mark.parametrize("in_git", [True, False])
def test_logs_are_found_by_name_unless_git_ignores_them(tmp_path, in_git):
    logs = [".claude/FAILED_ATTEMPTS.md", "a/b/what-didnt-work.md", "docs/NOTES.md", "results.tsv"]
    others = ["README.md", "CHANGELOG.md", "node_modules/x/DEAD_ENDS.md", "build/DEAD_ENDS.md"]
    if in_git:
        repository(tmp_path)
    for name in (*logs, *others, "docs/private/DEAD_ENDS.md"):
        write(tmp_path / name, RESULTS if name.endswith("tsv") else NOTES)
    write(tmp_path / ".gitignore", "build/\n")
    write(tmp_path / "docs/.gitignore", "/private\n")
    write(tmp_path / "LOG.md", "# Log\n\nWe met on Monday.\n")
    write(tmp_path / "data/results.csv", "epoch,loss\n1,0.5\n2,0.4\n")
    assert found(tmp_path) == logs


def test_any_subfolder_finds_the_logs_and_reading_writes_nothing(tmp_path):
    repository(tmp_path, docs__DEAD_ENDS_md=DEAD_ENDS, src__deep__main_py="")
    before = sorted(tmp_path.rglob("*"))
    assert run_json(tmp_path / "src/deep", "source", "list") == [
        {"path": "docs/DEAD_ENDS.md", "attempts": 2, "dead_ends": 2, "error": None}
    ]
    assert run_json(tmp_path / "src", "show", "../docs/DEAD_ENDS.md:14")["line"] == 13
    assert run_json(tmp_path / "src", "check", "--about", "Cosine restarts")["verdict"] == "repeat"
    assert sorted(tmp_path.rglob("*")) == before


def test_add_and_remove_correct_the_choice_and_keep_the_settings_as_typed(tmp_path):
    repository(tmp_path, results_tsv=RESULTS, docs__tuning_md=NOTES, trodden_toml="# ours\nx = 1\n")
    run(tmp_path / "docs", "source", "add", "tuning.md", "--yes")
    run(tmp_path, "source", "remove", "./results.tsv", "--yes")
    assert sources(tmp_path) == ["docs/tuning.md"]
    assert (tmp_path / "trodden.toml").read_text().startswith("# ours\nx = 1\n")
    run(tmp_path, "source", "add", "results.tsv")
    run(tmp_path, "source", "remove", "docs")
    assert sources(tmp_path) == ["results.tsv"]
    assert (tmp_path / "docs/tuning.md").read_text() == NOTES


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("add", "nothing.md"), "There is no file nothing.md"),
        (("add", "../outside.md"), "inside the project"),
        (("add", "model.bin"), "binary data"),
        (("remove", "model.bin"), "is not a source"),
    ],
)
def test_a_wrong_choice_is_refused_with_its_cause(tmp_path, arguments, cause):
    root = repository(tmp_path / "repo", model_bin=bytes(range(256)) * 9)
    write(tmp_path / "outside.md", NOTES)
    assert cause in run(root, "source", *arguments, status=1).stderr
    assert not (root / "trodden.toml").exists()


def test_a_repository_with_no_memory_says_what_it_looked_for(tmp_path):
    repository(tmp_path, results_tsv=RESULTS, _gitignore="results.tsv\n")
    for said in (run(tmp_path, "check", "--about", "x", status=1), run(tmp_path, "attempts")):
        for words in (
            "DEAD_ENDS.md",
            "source add",
            "trodden failed",
            "results.tsv, which git ignores",
        ):
            assert words in said.stderr
    assert run_json(tmp_path, "check", "--about", "x", status=1)["warnings"]
    run(tmp_path, "source", "add", "results.tsv")
    assert len(run_json(tmp_path, "attempts")) == 5


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("FAILED.md", bytes(range(256)) * 9, "binary data"),
        ("FAILED.md", "", "is empty"),
        ("experiments.yaml", "a: [b\n", "invalid YAML"),
        ("experiments.yaml", "a: &x [1]\nb: *x\n", "aliases"),
        ("exploration.yaml", "- type: dead_end\n\ttitle: x\n", "invalid YAML"),
        ("autoresearch.jsonl", "{oops\n", "not a JSON object"),
    ],
)
def test_a_log_that_cannot_be_read_is_listed_with_its_cause(tmp_path, name, content, cause):
    write(repository(tmp_path, DEAD_ENDS_md=DEAD_ENDS) / name, content)
    good, bad = run_json(tmp_path, "source", "list")
    assert (good["dead_ends"], bad["path"]) == (2, name) and cause in bad["error"]
    result = run_json(tmp_path, "check", "--about", "Cosine restarts")
    assert result["verdict"] == "repeat" and cause in result["warnings"][0]
    assert name in run(tmp_path, "doctor", status=1).stdout


def test_damaged_settings_and_a_missing_source_are_reported_and_never_overwritten(tmp_path):
    repository(tmp_path, DEAD_ENDS_md=DEAD_ENDS, trodden_toml='[sources]\nadd = ["gone.md"]\n')
    assert Project(tmp_path).check("x y").warnings == ("gone.md cannot be read: it is not there.",)
    write(tmp_path / "trodden.toml", "[sources\n")
    assert "invalid TOML" in run(tmp_path, "attempts").stderr
    run(tmp_path, "source", "remove", "DEAD_ENDS.md", status=1)
    assert (tmp_path / "trodden.toml").read_text() == "[sources\n"


def test_a_link_never_brings_in_a_file_from_outside_and_counts_once_inside(tmp_path):
    root = repository(tmp_path / "repo", docs__DEAD_ENDS_md=DEAD_ENDS)
    os.symlink(write(tmp_path / "secret.md", "- The key: hunter2\n"), root / "FAILED.md")
    os.symlink("docs/DEAD_ENDS.md", root / "DEAD_ENDS.md")
    project = Project(root)
    assert {each.path for each in project.attempts()} == {"docs/DEAD_ENDS.md"}
    assert project.warnings == ("FAILED.md cannot be read: it lies outside the project.",)


def test_an_attempt_in_two_logs_counts_once_and_is_still_found_in_each(tmp_path):
    repository(tmp_path, results_tsv=RESULTS, DEAD_ENDS_md="- Warm up for 2% of the steps\n")
    project = Project(tmp_path)
    assert [each.path for each in project.attempts("dead")] == ["results.tsv"] * 2
    assert len(project.attempts(source="DEAD_ENDS.md")) == 1


def test_a_problem_still_starts_in_the_working_folder_of_a_repository_without_logs(tmp_path):
    repository(tmp_path, paper__main_tex="")
    run(tmp_path / "paper", "problem", "new", "Sums")
    assert (tmp_path / "paper/.math").is_dir()


def test_a_log_that_git_ignores_is_a_warning_until_it_is_added_or_removed(tmp_path):
    repository(tmp_path, DEAD_ENDS_md=DEAD_ENDS, results_tsv=RESULTS, _gitignore="*.tsv\n")
    (warning,) = run_json(tmp_path, "check", "--about", "Something new")["warnings"]
    assert "results.tsv is not read, as git ignores it" in warning
    for choice in ("remove", "add"):
        run(tmp_path, "source", choice, "results.tsv")
        assert run_json(tmp_path, "check", "--about", "Something new")["warnings"] == []


def test_outside_git_a_subfolder_finds_the_log_above_it_but_not_plain_data(tmp_path):
    write(tmp_path / "results.csv", "epoch,loss\n1,0.5\n2,0.4\n")
    for name in ("ours/src/main.py", "other/src/main.py"):
        write(tmp_path / name, "")
    write(tmp_path / "ours/DEAD_ENDS.md", DEAD_ENDS)
    assert Project.find(tmp_path / "ours/src").root == tmp_path / "ours"
    assert Project.find(tmp_path / "other/src").root == tmp_path / "other/src"
