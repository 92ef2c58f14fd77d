"""Tiers, gates and the moves between phases."""

import pytest

from store.errors import TroddenError
from store.sources.analyses.phases import TIERS
from tests.analyses.making import Work, active, contents
from tests.helpers import run


@pytest.mark.parametrize("tier", TIERS)
def test_each_tier_goes_from_new_through_every_gate_to_close(tmp_path, tier):
    work = Work(tmp_path, tier)
    for phase in TIERS[tier]:
        assert work.now.state.phase == phase
        with pytest.raises(TroddenError, match=f"gate of phase {phase} is not met"):
            work.analysis.advance()
        work.meet_gate()
        if phase == "0.5":
            assert work.unmet == ["The rapid assessment has a verdict"]
            run(tmp_path, "rapid", "start", "A claim")
            run(tmp_path, "rapid", "verdict")
        work.analysis.advance()
    assert work.now.state.finished
    assert work.text("progress.md").count("[x]") == len(TIERS[tier])
    assert "[ ]" not in work.text("progress.md") and "Forced" not in work.text("decisions.md")
    with pytest.raises(TroddenError, match="Every phase is complete"):
        work.analysis.advance(force=True)
    assert active(tmp_path).close().value.status == "closed"
    assert work.text("summary.md") == "# Summary\nIt leaks.\n"


def test_a_pending_tier_stops_even_a_forced_advance(tmp_path):
    work = Work(tmp_path)
    assert "A tier is chosen" in work.unmet
    with pytest.raises(TroddenError, match="tier is pending"):
        work.analysis.advance(force=True)
    with pytest.raises(TroddenError, match="Did you mean LITE"):
        work.analysis.set_tier("LITEE", "Why not")


@pytest.mark.parametrize(
    ("file", "old", "new", "check"),
    [
        ("analysis_plan.md", "Access Level\nL2", "Access Level\nTBD", "Every field"),
        ("analysis_plan.md", "Access Level\nL2", "Access Level\n*(yes / no)*", "Every field"),
        ("hypotheses.json", " (adversarial)", "", "One of them is adversarial"),
        ("hypotheses.json", '"prior": 0.5', '"prior": 0.7', "The priors sum to one"),
        ("decisions.md", "Tier: LITE", "Use SQLite", "decisions.md logs"),
        ("phase_outputs/phase_0.md", "Done.", "## System: [description]", "phase_outputs/"),
        ("phase_outputs/phase_0.md", "Done.", "(To be filled)", "phase_outputs/"),
        ("phase_outputs/phase_0.md", "Done.", "See a[count].\n```\nTODO\n```", None),
    ],
)
def test_the_first_gate_names_the_one_item_that_fails(tmp_path, file, old, new, check):
    work = Work(tmp_path, "LITE")
    work.meet_gate()
    work.write(file, work.text(file).replace(old, new))
    assert [unmet.startswith(check) for unmet in work.unmet] == ([True] if check else [])


def test_an_item_for_judgment_does_not_hold_the_gate(tmp_path):
    work = Work(tmp_path)
    work.analysis.set_tier("lite", "It is quick")
    work.meet_gate()
    judged = [item.check for item in work.gate if item.status == "judge"]
    assert judged == ["That decision names its trade-off"]
    assert work.analysis.advance().value.state.get("lead hypothesis") == "H1 (50.0%)"


def test_the_second_gate_counts_observations_rows_and_evidence(tmp_path):
    work = Work(tmp_path, "STANDARD")
    work.tracker.add("A leak", 0.5)
    work.analysis.advance(force=True)
    work.analysis.observe("One", "Seen")
    work.write("observations/plot.png", b"\x89PNG")
    work.write("observations/obs_002_two.md", "# Two\n")
    details = [item.detail for item in work.gate]
    assert details[:3] == [
        "there are 2 named obs_NNN_topic.md",
        "it lacks obs_002_two.md",
        "there is none for H1",
    ]
    forced = work.now.decisions[-1]
    assert forced.title == "Forced past the gate of phase 0" and "Three or more" in forced.reason


def test_a_phase_is_reopened_three_times_at_most(tmp_path):
    work = Work(tmp_path, "LITE")
    with pytest.raises(TroddenError, match="no output"):
        work.analysis.reopen("0", "Too early")
    for number in (1, 2, 3):
        work.write("phase_outputs/phase_0.md", f"Pass {number}")
        work.analysis.advance(force=True)
        assert work.analysis.reopen("P0", "News").value.state.strip[0] == ("0", "reopened")
        assert work.text(f"phase_outputs/phase_0_pass{number}.md") == f"Pass {number}"
    work.write("phase_outputs/phase_0.md", "Pass 4")
    before = contents(work.folder)
    with pytest.raises(TroddenError, match="reopened 3 times"):
        work.analysis.reopen("0", "More news")
    assert contents(work.folder) == before


def test_a_skipped_phase_is_passed_over_and_can_be_taken_up_again(tmp_path):
    work = Work(tmp_path, "STANDARD")
    work.write("phase_outputs/phase_0.md", "Done")
    work.analysis.skip("1", "Mapped before")
    assert work.analysis.advance(force=True).value.state.strip[:3] == [
        ("0", "done"),
        ("1", "skipped"),
        ("2", "current"),
    ]
    assert "Phase 1" not in work.text("progress.md")
    for phase, cause in (("0", "already done"), ("7", "no phase 7"), ("x", "not a phase")):
        with pytest.raises(TroddenError, match=cause):
            work.analysis.skip(phase, "No")
    assert work.analysis.reopen("1", "It has changed").value.state.phase == "1"


def test_skipping_the_last_phase_still_lets_the_analysis_finish(tmp_path):
    work = Work(tmp_path, "RAPID")
    work.analysis.skip("5", "No time")
    assert work.analysis.advance(force=True).value.state.finished


@pytest.mark.parametrize(
    ("first", "steps", "second", "phase"),
    [
        ("LITE", 2, "STANDARD", "2"),
        ("RAPID", 1, "LITE", "0"),
        ("RAPID", 0, "PSYCH", "0-P"),
        ("LITE", 0, "RAPID", "0.5"),
        ("PSYCH", 1, "STANDARD", "1"),
        ("STANDARD", 1, "LITE", "1"),
    ],
)
def test_a_new_tier_goes_on_at_the_first_phase_that_it_adds(tmp_path, first, steps, second, phase):
    work = Work(tmp_path, first)
    for _ in range(steps):
        work.analysis.advance(force=True)
    analysis = work.analysis.set_tier(second, "More to it").value
    assert (analysis.state.tier, analysis.state.phase) == (second, phase)
    assert analysis.decisions[-1].title == f"Tier: {first} → {second}"
