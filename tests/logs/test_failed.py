import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from store.project import Project
from tests.helpers import COMMAND, journal_path, run, run_json, write
from tests.logs.examples import DEAD_ENDS, repository

FAILED = ("failed", "Warm up for 2% of the steps", "--because", "Loss rose")
MORE = ("--lesson", "Short runs", "--retry-if", "Longer runs", "--metric", "val_bpb=1.012")


def test_with_no_problem_it_goes_to_trodden_md_at_the_root(tmp_path):
    repository(tmp_path, src__main_py="")
    made = run_json(tmp_path / "src", *FAILED, *MORE, "--tags", "lr,warmup")
    assert made["ref"] == "TRODDEN.md#warm-up-for-2-of-the-steps"
    assert (made["lesson"], made["retry_if"]) == ("Short runs", "Longer runs")
    assert (made["metrics"], made["tags"]) == ({"val_bpb": "1.012"}, ["lr", "warmup"])
    assert run_json(tmp_path, "attempts") == [made]
    assert run_json(tmp_path, "check", "--about", FAILED[1])["verdict"] == "repeat"


def test_with_a_problem_it_is_a_computation_or_with_a_strategy_a_proof(project):
    done = run(project, *FAILED, *MORE, "--json")
    computation = run_json(project, "attempts", "--status", "dead")[-1]
    assert computation["ref"] == "sums/COMP-001" and computation["ref"] in done.stdout
    assert (computation["retry_if"], computation["metrics"]) == (
        "Longer runs",
        {"val_bpb": "1.012"},
    )
    lines = journal_path(project).read_text().split("\n")
    assert lines[computation["line"] - 1] == f"### COMP-001: {FAILED[1]}"
    proof = run_json(project, *FAILED, "--strategy", "induction")
    assert (proof["ref"], proof["lesson"], done.stderr) == ("sums/PROOF-003", None, "")
    assert not (project / "TRODDEN.md").exists()


def test_it_only_appends_and_leaves_other_logs_alone(tmp_path):
    typed = b"# Ours\r\n\r\n- Bigger batches: noisy"
    repository(tmp_path, TRODDEN_md=typed, DEAD_ENDS_md=DEAD_ENDS)
    run(tmp_path, *FAILED)
    after = (tmp_path / "TRODDEN.md").read_bytes()
    assert after.startswith(typed) and after.count(b"\n") == after.count(b"\r\n")
    assert (tmp_path / "DEAD_ENDS.md").read_text() == DEAD_ENDS
    titles = [each["title"] for each in run_json(tmp_path, "attempts", "--source", "TRODDEN.md")]
    assert titles == ["Bigger batches", FAILED[1]]


def test_writers_at_once_lose_nothing(tmp_path):
    repository(tmp_path)
    writers = [
        subprocess.Popen([*COMMAND, "failed", f"Idea {n}", "--because", "No"], cwd=tmp_path)
        for n in range(4)
    ]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert sorted(each.title for each in Project(tmp_path).attempts()) == [
        f"Idea {n}" for n in range(4)
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("failed", " ", "--because", "x"), "The idea is missing"),
        (("failed", "x", "--because", ""), "The reason is missing"),
        ((*FAILED, "--metric", "loss"), "needs a name and a value"),
        ((*FAILED, "--problem", "sums"), "No math project"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, arguments, cause):
    assert cause in run(tmp_path, *arguments, status=1).stderr
    assert not list(tmp_path.iterdir())


def test_a_config_that_cannot_be_read_does_not_send_it_elsewhere(project):
    write(project / ".math/config.json", "{")
    assert "config.json" in run(project, *FAILED, status=1).stderr
    assert not (project / "TRODDEN.md").exists()


TRICKY = [
    "## Summary",
    "- **Status:** kept",
    "```",
    "<!--",
    "-->",
    "1. [x]",
    "✅",
    "a",
    "",
    "  b #",
]
TEXTS = st.lists(st.sampled_from(TRICKY), min_size=1, max_size=4).map("\n".join).filter(str.strip)


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(title=TEXTS, because=TEXTS)
def test_text_stays_text(tmp_path_factory, title, because):
    project = Project(tmp_path_factory.mktemp("log"))
    for _ in range(2):
        project.failed(title, because, lesson=because)
    project.failed("Last", "Plain")
    *ours, last = project.attempts()
    assert {(each.status, each.title, each.reason, each.lesson) for each in ours} == {
        ("dead", " ".join(title.split()), because.strip(), because.strip())
    }
    assert (len(ours), last.title) == (2, "Last")
