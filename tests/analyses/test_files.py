"""Reading what others wrote, and writing values that stay values."""

import codecs

import pytest

from store.errors import TroddenError
from store.project import Project
from store.sources.analyses.decisions import read_decisions
from store.sources.analyses.state import read_state, with_fields
from tests.analyses.making import (
    CURRENT,
    INDEX,
    LOG,
    OLD,
    STATE,
    Work,
    active,
    contents,
    scripts_project,
)
from tests.helpers import write

SAVED = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("form", SAVED)
def test_the_scripts_folder_opens_unchanged_and_can_be_continued(tmp_path, form):
    folder = scripts_project(tmp_path, SAVED[form])
    before = contents(tmp_path)
    current, old = Project(tmp_path).analyses.all().value
    assert contents(tmp_path) == before
    assert (current.name, old.name, old.status) == (CURRENT, OLD, "closed")
    assert current.state.strip[:3] == [("0", "done"), ("0.3", "skipped"), ("1", "reopened")]
    assert not current.findings

    assert active(tmp_path).observe("Flue", "Open").value.id == "002"
    assert active(tmp_path).decide("Shut it", "Heat").value.id == "D-002"
    active(tmp_path).hypotheses.add_evidence("H1", "Smoke", 3)
    analysis = active(tmp_path).advance(force=True).value
    assert (analysis.state.phase, analysis.state.get("tier")) == ("2", "STANDARD (was LITE)")
    assert analysis.text("progress.md").split("\n\n")[1:] == [
        "## Completed\n- [x] Phase 0: Setup & Frame\n  - [x] The owner was asked\n"
        "- [x] Phase 1: Boundary Mapping",
        "## In Progress\n- [ ] Order bricks\n- [ ] Phase 2: Causal Analysis",
        "## Remaining\n- [ ] Phase 3: fitted, says someone\n- [ ] Phase 4: Model Synthesis\n"
        "- [ ] Phase 5: Validation & Report\n",
    ]
    assert (folder / "decisions.md").read_bytes().startswith(SAVED[form](LOG))
    assert (folder / "state.md").read_bytes() == SAVED[form](analysis.text("state.md"))


def test_names_in_another_case_are_used_and_not_doubled(tmp_path):
    folder = scripts_project(tmp_path)
    for path in list(folder.iterdir()):
        path.rename(path.with_name(path.name.capitalize()))
    names = set(folder.iterdir())
    active(tmp_path).observe("Flue", "Open")
    active(tmp_path).write_file("progress.md", "# Progress\n")
    analysis = active(tmp_path).reopen("0", "News").value
    assert len(analysis.files_in("observations")) == 2 and analysis.lead.id == "H1"
    assert set(folder.iterdir()) == names


@pytest.mark.parametrize(
    ("phase", "tier", "read"),
    [
        ("## Phase: 1.5 (extra)", "## Tier: lite", ("1.5", "LITE", False)),
        ("## PHASE : Phase 1 → 2", "## Tier: LITE -> STANDARD", ("2", "STANDARD", False)),
        ("**Current phase:** 2-P", "- **Tier**: psych", ("2-P", "PSYCH", False)),
        ("##\xa0Phase:\xa03", "## Tier: LITE, may go to STANDARD", ("3", "LITE", False)),
        ("## Phase: 5 (4 complete)", "## Tier: from RAPID to LITE", ("5", "LITE", False)),
        ("## Phase: 5, not complete", "## Tier: (pending) LITE?", ("5", "", False)),
        ("## Phase: 5 — COMPLETE", "## Tier: `RAPID`", ("5", "RAPID", True)),
        ("```\n## Phase: 4\n```\n## Phase: 1", "", ("1", "", False)),
        ("## Phase: 12", "## Tier: thorough", ("", "", False)),
    ],
)
def test_fields_with_prose_and_other_spellings(phase, tier, read):
    text = f"# Current State\n{phase}\n{tier}\n"
    state = read_state(text)
    assert (state.phase, state.tier, state.finished) == read
    changed = with_fields(text, {"Phase": "0"})
    assert read_state(changed).phase[0] == "0" and changed.count("\n") == text.count("\n")


def test_a_row_follows_the_columns_of_the_table_that_is_there(tmp_path):
    work = Work(tmp_path)
    work.write(
        "observations.md", "## Index\nTitle | Who | Finding | ID\n-|-|-|-\nA | me | B | O7\n"
    )
    work.write("observations/2026-01-05.md", "Notes")
    made = work.analysis.observe("C", "D").value
    assert work.text("observations.md").endswith(f"| [C]({made.file}) |  | D | 008 |\n")
    assert [row.title for row in work.now.observations] == ["A", "C"]


def test_decisions_may_be_kept_a_level_deeper():
    found = read_decisions("# Log\n### d-1: One\nA\n### **D-2** Two\nB\n")
    assert [(each.id, each.title) for each in found] == [("d-1", "One"), ("D-2", "Two")]


@pytest.mark.parametrize(
    "value",
    [
        "a\n## Phase: 5\n## D-009 | Fake\n- **Reason:** no\n| 9 | x | 1 | y |",
        r"-O2 costs $5 | `x | $\|T\|$ [a](#b) \\"[:-1],
        "```\n# code",
        "<!-- open",
    ],
)
def test_values_stay_values(tmp_path, value):
    line = " ".join(value.split())
    work = Work(tmp_path, "LITE", value)
    for _ in range(2):
        made = work.analysis.observe(value, value).value
        work.analysis.decide(value, value)
    analysis = work.analysis.skip("1", value).value
    assert (analysis.description, analysis.state.phase) == (line, "0")
    assert [(row.title, row.finding) for row in analysis.observations] == [(line, line)] * 2
    assert [(each.title, each.reason) for each in analysis.decisions[1:-1]] == [(line, value)] * 2
    assert analysis.decisions[-1].id == "D-004"
    active(tmp_path).close()
    assert f"]({analysis.name}/{made.file})" in work.text("../FINDINGS.md")


@pytest.mark.parametrize("name", ["../x.md", "..\\x.md", "a/../../x.md", "link.md", "out/x.md"])
def test_a_path_that_leaves_the_folder_is_refused(tmp_path, name):
    work = Work(tmp_path)
    outside = write(tmp_path / "x.md", "Private")
    (work.folder / "link.md").symlink_to(outside)
    (work.folder / "out").symlink_to(tmp_path)
    for each in (name, str(outside)):
        with pytest.raises(TroddenError, match="leads outside"):
            work.analysis.write_file(each, "New")
    assert outside.read_text() == "Private"


def test_a_link_that_leads_out_is_neither_read_nor_written(tmp_path):
    work = Work(tmp_path)
    outside = write(tmp_path / "x.md", "Private")
    for link in (work.folder / "observations.md", work.folder.parent / ".session_dir"):
        link.unlink()
        link.symlink_to(outside)
    assert "Private" not in work.analysis.resume().value.briefing
    with pytest.raises(TroddenError, match="leads outside"):
        work.analysis.observe("A", "B")
    with pytest.raises(TroddenError, match="leads outside"):
        active(tmp_path).close()
    assert outside.read_text() == "Private" and not work.now.files_in("observations")


def test_corrupt_json_is_reported_hides_nothing_and_is_never_overwritten(tmp_path):
    folder = scripts_project(tmp_path)
    corrupt = write(folder / "hypotheses.json", '{"hypotheses": [')
    analysis = active(tmp_path).read()
    assert "invalid JSON" in analysis.findings[0].cause and analysis.observations
    with pytest.raises(TroddenError, match="not overwritten"):
        active(tmp_path).write_file("hypotheses.json", "[]")
    with pytest.raises(TroddenError, match=r"hypotheses\.json is sound"):
        active(tmp_path).advance()
    assert active(tmp_path).advance(force=True).value.state.get("active hypotheses") == "1"
    assert "hypotheses.json" in active(tmp_path).close().warnings[0]
    assert corrupt.read_text() == '{"hypotheses": ['


@pytest.mark.parametrize("state", [None, STATE.replace(": 1 (second", ": mapping (second")])
def test_a_state_with_no_phase_is_explained_and_left_alone(tmp_path, state):
    folder = scripts_project(tmp_path)
    write(folder / "state.md", state) if state else (folder / "state.md").unlink()
    before = contents(folder)
    with pytest.raises(TroddenError, match=r"names no phase|is not there"):
        active(tmp_path).set_tier("LITE", "Quick")
    assert contents(folder) == before
    assert INDEX.strip() in active(tmp_path).resume().value.briefing


def test_missing_files_are_made_when_they_are_needed(tmp_path):
    folder = write(tmp_path / "analyses" / OLD / "state.md", "## Phase: 1").parent
    Project(tmp_path).analysis(folder.name).resume()
    active(tmp_path).observe("A", "B")
    active(tmp_path).set_tier("LITE", "Quick")
    assert active(tmp_path).advance(force=True).value.state.phase == "5"
    assert active(tmp_path).close().value.status == "closed"


def test_either_pointer_is_enough_and_a_dead_one_is_explained(tmp_path):
    folder = scripts_project(tmp_path)
    write(folder.parent / ".current_analysis", "../../elsewhere")
    assert active(tmp_path).folder == folder
    (folder.parent / ".session_dir").unlink()
    with pytest.raises(TroddenError, match=r"names '\.\./\.\./elsewhere'"):
        active(tmp_path)
