import random

import pytest

from tests.benchmarks.projects import words
from tests.evaluation.run import FILES, problems, score
from tests.helpers import entry, run, run_json, write_project

PLAN = ("--strategy", "direct", "--tags", "Integrals,tails", "--about", "Integrals bound the tails")


@pytest.mark.parametrize("name", FILES)
def test_the_goal_holds_on_the_model_labelled_cases(name):
    counts = score(problems(name))
    assert (counts["repeats"], counts["new"]) == (36, 24)
    assert counts["first"] >= 29 and counts["called"] >= 23 and counts["alarms"] <= 4


def test_plurals_and_another_strategy_do_not_hide_a_repeat(project):
    assert run_json(project, "check", *PLAN[:4])["verdict"] == "clear"
    result = run_json(project, "check", *PLAN)
    (match,) = result["matches"]
    assert (result["verdict"], match["id"], match["by_rule"]) == ("repeat", "PROOF-001", False)
    assert "integrals" in match["why"][0]


def test_the_rules_match_is_kept_when_the_idea_is_new(project):
    result = run_json(project, "check", "--strategy", "estimation", "--about", "Fourier series")
    assert (result["verdict"], result["nudge"]["entry"]) == ("related", "PROOF-001")
    assert result["matches"][0]["why"] == ["same strategy"]


def test_a_long_entry_does_not_dilute_its_own_words(tmp_path):
    idea = "Poisson summation with a Fejer kernel"
    write_project(tmp_path, entry("PROOF-001", tried=idea, reasoning=words(random.Random(0), 400)))
    assert run_json(tmp_path, "check", "--about", f"{idea.lower()}.")["verdict"] == "repeat"


def test_a_repeat_is_found_among_thousands_and_so_is_what_bears_on_it(tmp_path):
    rng = random.Random(0)
    noise = [
        entry(f"{kind}-{n:03d}", words(rng, 5), day=n, tried=words(rng, 30))
        for kind in ("PROOF", "LIT")
        for n in range(2, 700)
    ]
    target = entry("PROOF-001", "Tail integral", tried="Bound tails", reasoning="Terms oscillate.")
    cure = entry("LIT-001", "Sums whose terms oscillate", day=2)
    result = run_json(write_project(tmp_path, target, cure, *noise), "check", *PLAN, "--all")
    assert (result["verdict"], result["nudge"]["entry"]) == ("repeat", "PROOF-001")
    assert result["nudge"]["developments"][0] == "LIT-001"
    assert (len(result["matches"]), result["nudge"]["developments_total"]) == (699, 699)


def test_a_script_without_spaces(tmp_path):
    write_project(tmp_path, entry("PROOF-001", "用积分估计级数的尾部", tried="比较级数与积分"))
    assert run_json(tmp_path, "check", "--about", "以积分来估计尾部")["verdict"] == "repeat"


def test_other_problems_and_work_in_progress_are_reported_beside_the_verdict(project):
    running = entry(
        "PROOF-001", "Bound the tail by an integral", outcome="IN_PROGRESS", agent="second"
    )
    write_project(project, running, slug="other")
    run(project, "problem", "archive", "sums", "--yes")
    result = run_json(project, "check", *PLAN)
    assert (result["verdict"], result["matches"]) == ("clear", [])
    assert [(m["problem"], m["id"]) for m in result["elsewhere"]] == [("sums", "PROOF-001")]
    assert [m["agent"] for m in result["in_progress"]] == ["second"]


def test_one_shared_word_is_no_repeat_however_short_the_entry(tmp_path):
    short = entry(
        "PROOF-001", "Weights", tags="weights", tried="Weights", reasoning="No", insight="No"
    )
    result = run_json(
        write_project(tmp_path, short), "check", "--about", "A weighted shift grows fast"
    )
    assert result["verdict"] == "related"
