"""What a check says first, and what it says beside its verdict."""

import json

import pytest

from tests.helpers import age, entry, journal_path, run, run_json, write, write_project
from trodden import Project

IDEA = "Bound the tail of the sum by an integral"
DEAD_END = entry(
    "PROOF-001",
    "Compare the tail with an integral",
    tried=IDEA,
    reasoning="The terms oscillate, so they are not monotone.",
    insight="A comparison needs monotone terms.",
)
LOG = """# Dead ends

## Raise the warmup ratio to 0.02
Failed: the loss was no better.

## Tie the embeddings
Failed: it diverged. Retry if: the gradients are clipped.
"""


def first_line(root, about=IDEA):
    return run(root, "check", "--about", about).stdout.splitlines()[0]


def hook(root, prompt):
    event = {"session_id": "one", "cwd": str(root), "prompt": prompt}
    return run(root, "hook", "prompt", input=json.dumps(event)).stdout


def rule(root, about, *answer):
    question = run_json(root, "check", "--about", about, "--ask")["question"]
    run(root, "nudge", "answer", question["id"], *answer)
    return question["id"]


def later(title, insight, kind="LIT-001"):
    return entry(
        kind, title, 5, tried=title, outcome="SUCCEEDED", reasoning=insight, insight=insight
    )


def test_what_has_been_done_comes_first_and_is_not_urged_again(tmp_path):
    retry = later("Abel summation", "It holds.", "PROOF-002")
    retry["tried"] = "Sum by parts (re-attempt of PROOF-001)"
    root = write_project(tmp_path, DEAD_END, retry)
    assert first_line(root).startswith("Already done: PROOF-002")
    assert "Worth retrying?" not in run(root, "check", "--about", IDEA).stdout


def test_a_computation_does_not_make_a_proof_done(tmp_path):
    root = write_project(tmp_path, DEAD_END, later(IDEA, "It fits the data.", "COMP-001"))
    assert first_line(root).startswith("A repeat of PROOF-001")


def test_a_repeat_in_another_problem_comes_before_no_match(tmp_path):
    root = write_project(tmp_path, entry("PROOF-001", "Fourier series"))
    write_project(root, DEAD_END, slug="other")
    assert first_line(root).startswith("Elsewhere: a repeat of other/PROOF-001")
    assert "other" in hook(root, IDEA)


def test_no_match_says_how_much_was_read(tmp_path):
    write(tmp_path / "DEAD_ENDS.md", LOG)
    said = run(tmp_path, "check", "--about", "Prune vocabulary").stdout
    assert "No match among 2 dead ends.\nRead 2 attempts in DEAD_ENDS.md." in said


@pytest.mark.parametrize(
    ("idea", "difference"),
    [
        ("Raise the warmup ratio to 0.05", "then 0.02, now 0.05"),
        ("Lower the warmup ratio", "then raise, now lower"),
        ("Raise the warmup ratio to 2%", None),
    ],
)
def test_a_number_or_a_direction_that_differs_is_pointed_out(tmp_path, idea, difference):
    write(tmp_path / "DEAD_ENDS.md", LOG)
    why = run_json(tmp_path, "check", "--about", idea)["nearest"][0]["why"]
    assert [each for each in why if each.startswith("then ")] == [difference] * bool(difference)


def test_an_idea_is_found_in_the_middle_of_a_long_paste(tmp_path):
    paste = " ".join(f"frame{n} called helper{n}" for n in range(300))
    root = write_project(tmp_path, DEAD_END)
    assert "PROOF-001" in hook(root, f"{paste}. Compare the tail with an integral. {paste}")


def test_japanese_endings_make_no_repeat(tmp_path):
    write(tmp_path / "DEAD_ENDS.md", "## 学習率を上げてみましたが、うまくいきませんでした\n失敗\n")
    other = "語彙を削ってみましたが、うまくいきませんでした"
    assert Project(tmp_path).check(other).verdict != "repeat"
    assert Project(tmp_path).check("学習率を上げる").verdict == "repeat"


@pytest.mark.parametrize(
    ("result", "bears"),
    [
        (later("Comparison for terms that oscillate", "Terms need not be monotone."), True),
        (later("A table of primes", "It is long."), False),
        (later("Terms that oscillate", "A counterexample: monotone terms are required."), False),
    ],
)
def test_only_a_result_that_bears_on_the_blocker_encourages_a_retry(tmp_path, result, bears):
    nudge = run_json(write_project(tmp_path, DEAD_END, result), "check", "--about", IDEA)["nudge"]
    assert ("Worth retrying?" in nudge["text"]) == bears
    assert nudge["bearing"] == ["LIT-001"] * bears
    assert "LIT-001" in nudge["text"]


def test_a_result_on_the_same_subject_is_no_reason_to_retry(demo):
    nudge = run_json(demo, "check", "--about", "Choose a better contour")["nudge"]
    assert (nudge["entry"], nudge["bearing"]) == ("PROOF-002", [])


def test_a_kept_item_that_meets_retry_if_encourages_a_retry(tmp_path):
    kept = "\n## Clip the gradients\nStatus: kept. Gradients are clipped at 1.\n"
    write(tmp_path / "DEAD_ENDS.md", LOG + kept)
    assert "Worth retrying?" in run(tmp_path, "check", "--about", "Tie the embeddings").stdout


def test_a_ruling_is_told_to_the_next_agent_and_answers_nothing(tmp_path):
    root = write_project(tmp_path, DEAD_END)
    name = rule(root, IDEA, "decline", "--note", "Not before the audit")
    result = run_json(root, "check", "--about", f"{IDEA} again", "--ask", "--agent", "next")
    (ruling,) = result["rulings"]
    assert (ruling["id"], ruling["note"]) == (name, "Not before the audit")
    assert result["question"]["decision"] == "pending"
    assert first_line(root).startswith("Ruled before: declined")
    assert "Not before the audit" in hook(root, IDEA)


def test_not_the_same_stops_that_false_alarm_only_until_it_is_taken_back(tmp_path):
    root = write_project(tmp_path, DEAD_END)
    plan = "Compare the tail with an integral over a wedge contour"
    name = rule(root, plan, "proceed", "--not-the-same")
    assert Project(root).check(plan).verdict == "related"
    assert Project(root).check(IDEA).verdict == "repeat"
    run(root, "nudge", "reopen", name)
    assert Project(root).check(plan).verdict == "repeat"


def test_a_lost_dead_end_is_a_warning_for_agents_too(tmp_path):
    kept = entry("PROOF-002", "Fourier series", day=2)
    root = write_project(tmp_path, DEAD_END, kept)
    run(root, "note", "Seen", "--content", "c", "--insight", "i")
    text = journal_path(root).read_text()
    start, end = text.index("### PROOF-001"), text.index("### PROOF-002")
    age(write(journal_path(root), text[:start] + text[end:]))
    assert any("PROOF-001" in warning for warning in Project(root).check(IDEA).warnings)
    assert "PROOF-001" in hook(root, IDEA)
