"""The journal protocol's rules: the dead-end check, writing, resolving and the errors."""

import pytest

from store.check.report import check_json
from store.errors import TroddenError
from store.files import times
from store.project import Project
from store.sources.journal.draft import Draft, draft_from_json
from store.sources.journal.problems import find_problem
from store.sources.journal.repair import REPAIRED
from store.workflows.journal_writing import repair_journal
from tests.helpers import age, entry, journal_path, journal_text, write_project
from tests.store.journals import (
    CLEAN,
    FRONT_MATTER,
    add,
    backups,
    draft,
    front_matter,
    last_note,
    project_with,
    read,
    swap,
)

FAILURE = entry("PROOF-001", "By the norm", 5, "estimation", "operator-norm, series, tail")


def checked(root, strategy="estimation", *tags):
    return check_json(Project(root).check(strategy=strategy, tags=tags))


def settle(root, reference="PROOF-002", outcome="FAILED", reasoning="It broke.", insight="Go on."):
    done = Project(root).problem().resolve(reference, outcome, reasoning, insight)
    age(journal_path(root))
    return done


@pytest.mark.parametrize(
    ("earlier", "strategy", "tags", "verdict"),
    [
        ({}, "estimation", [], "repeat"),
        ({}, "direct", [], "clear"),
        ({}, "direct", ["series"], "clear"),
        ({}, "direct", ["series", "tail"], "repeat"),
        ({}, "direct", ["Operator Norm", "SERIES"], "repeat"),
        ({}, "direct", ["operator norm", "operator-norm"], "clear"),
        ({"outcome": "ABANDONED"}, "estimation", [], "repeat"),
        ({"outcome": "SUCCEEDED"}, "estimation", ["series", "tail"], "clear"),
        ({"outcome": "PARTIAL"}, "estimation", ["series", "tail"], "clear"),
        ({"outcome": "IN_PROGRESS"}, "estimation", ["series", "tail"], "clear"),
        ({"id": "LIT-001"}, "estimation", ["series", "tail"], "clear"),
        ({"id": "COMP-001"}, "estimation", ["series", "tail"], "clear"),
        ({"id": "NOTE-001"}, "estimation", ["series", "tail"], "clear"),
    ],
)
def test_the_dead_end_rule(tmp_path, earlier, strategy, tags, verdict):
    result = checked(write_project(tmp_path, FAILURE | earlier), strategy, *tags)
    assert result["verdict"] == verdict
    assert bool(result["nudge"]) == bool(result["matches"]) == (verdict == "repeat")


@pytest.mark.parametrize(
    ("other", "day", "outcome", "counts"),
    [
        ("LIT-001", 6, "SUCCEEDED", True),
        ("COMP-001", 6, "PARTIAL", True),
        ("PROOF-002", 6, "SUCCEEDED", True),
        ("PROOF-002", 6, "PARTIAL", False),
        ("NOTE-001", 6, "SUCCEEDED", False),
        ("LIT-001", 5, "SUCCEEDED", False),
        ("LIT-001", 4, "SUCCEEDED", False),
    ],
)
def test_what_counts_as_a_development(tmp_path, other, day, outcome, counts):
    nudge = checked(write_project(tmp_path, FAILURE, entry(other, day=day, outcome=outcome)))[
        "nudge"
    ]
    assert (nudge["kind"], nudge["developments"]) == (
        ("changed", [other]) if counts else ("unchanged", [])
    )


def test_times_compare_as_instants(tmp_path):
    paper = entry("LIT-001") | {"stamp": "2026-01-05T11:30:00+02:00"}
    assert checked(write_project(tmp_path, FAILURE, paper))["nudge"]["kind"] == "unchanged"


@pytest.mark.parametrize("category", ["LIT", "COMP", "PROOF"])
def test_a_development_in_the_same_second_still_comes_after(tmp_path, monkeypatch, category):
    moment, root = times.now(), write_project(tmp_path)
    monkeypatch.setattr(times, "now", lambda: moment)
    add(root, strategy="estimation")
    later = add(root, category, outcome="SUCCEEDED").value
    assert checked(root)["nudge"]["developments"] == [later.id]


def test_the_words_of_the_unchanged_nudge(tmp_path):
    assert checked(write_project(tmp_path, FAILURE))["nudge"]["text"] == (
        "Note: A similar approach was tried before -- see PROOF-001.\n"
        "Strategy: estimation. Outcome: FAILED.\nInsight: Something was learned.\n\n"
        "Proceed with the new attempt anyway?"
    )


def test_the_words_of_the_changed_nudge(tmp_path):
    paper = entry("LIT-001", "A paper", 6, outcome="SUCCEEDED", insight="What PROOF-001 lacked.")
    root = write_project(tmp_path, FAILURE, paper)
    assert checked(root)["nudge"]["text"] == (
        "Previous attempt 'By the norm' (PROOF-001) used estimation\n"
        "and was FAILED because: For a reason.\nInsight: Something was learned.\n\n"
        "However, since then:\n- LIT-001: A paper\n\n"
        "This may address the original blocker. Worth retrying?"
    )


def test_the_same_strategy_comes_first_and_then_the_most_recent(tmp_path):
    others = entry("PROOF-002", day=2, strategy="estimation"), entry("PROOF-003", day=9)
    nudge = checked(write_project(tmp_path, FAILURE, *others), "estimation", "one", "two")["nudge"]
    assert (nudge["entry"], nudge["also"]) == ("PROOF-001", ["PROOF-002", "PROOF-003"])
    assert "Also see PROOF-002, PROOF-003 for related prior attempts." in nudge["text"]


def test_the_body_wins_over_the_index(tmp_path):
    assert checked(project_with(tmp_path, FRONT_MATTER["status behind"]))["verdict"] == "repeat"
    assert checked(project_with(tmp_path, swap("** FAILED", "** PARTIAL")))["verdict"] == "clear"


def test_an_attempt_only_in_the_index_counts_and_keeps_its_number(tmp_path):
    item = "  - {id: PROOF-007, strategy: density, status: abandoned, tags: [a, b]}\n"
    root = project_with(tmp_path, swap("---\n\n# Research", f"{item}---\n\n# Research"))
    assert add(root).value.id == "PROOF-008"
    assert checked(root, "density")["nudge"]["entry"] == "PROOF-007"
    assert item in journal_path(root).read_text()


@pytest.mark.parametrize(
    ("used", "expected", "conflict"),
    [
        ([], "PROOF-001", False),
        (["LIT-004", "PROOF-001"], "PROOF-002", False),
        (["PROOF-001", "PROOF-003"], "PROOF-004", True),
        (["PROOF-009", "PROOF-001"], "PROOF-010", False),
        (["PROOF-001", "PROOF-001"], "PROOF-002", True),
        (["PROOF-999"], "PROOF-1000", False),
        (["PROOF-1000", "PROOF-999"], "PROOF-1001", False),
    ],
)
def test_numbering(tmp_path, used, expected, conflict):
    root = write_project(tmp_path, *map(entry, used))
    done = add(root)
    assert done.value.id == expected
    assert any("number conflict" in warning for warning in done.warnings) == conflict
    assert sorted(e.id for e in read(root).entries) == sorted([*used, expected])


def test_an_entry_in_the_wrong_section_keeps_its_number(tmp_path):
    root = project_with(tmp_path, last_note("### PROOF-003: Astray\n- **Outcome:** FAILED\n"))
    assert add(root).value.id == "PROOF-004"


@pytest.mark.parametrize(
    ("outcome", "status"),
    [
        ("SUCCEEDED", "succeeded"),
        ("FAILED", "failed"),
        ("partial", "partial"),
        ("ABANDONED", "abandoned"),
        ("IN_PROGRESS", "in-progress"),
        ("in-progress", "in-progress"),
    ],
)
def test_status_mapping(tmp_path, outcome, status):
    root = write_project(tmp_path)
    add(root, outcome=outcome, tags=("no", "007", "a: b"))
    assert front_matter(root)["strategies_tried"] == [
        {"id": "PROOF-001", "strategy": "duality", "status": status, "tags": ["no", "007", "a: b"]}
    ]


@pytest.mark.parametrize("exists", [True, False])
def test_what_is_written_is_the_protocols_form_to_the_byte(tmp_path, monkeypatch, exists):
    root = write_project(tmp_path)
    if not exists:
        journal_path(root).unlink()
        age(journal_path(root).parent)
    entries = [
        entry(id, day=day)
        for day, id in enumerate(["LIT-001", "PROOF-001", "NOTE-001", "PROOF-002"], 1)
    ]
    for number, values in enumerate(entries, 1):
        monkeypatch.setattr(times, "now", lambda values=values: times.parse_time(values["stamp"]))
        same = {
            name: values[name] for name in ("title", "agent", "strategy", "reasoning", "insight")
        }
        done = add(
            root,
            values["id"][:-4],
            **same,
            tags=("one", "two", "three"),
            what_tried=values["tried"],
            related_files="[PROOF.md](PROOF.md)",
        )
        assert done.warnings == ()
        assert journal_path(root).read_text() == journal_text(*entries[:number])


def test_a_placeholder_left_beside_entries_goes_but_a_quoted_one_stays(tmp_path):
    quoted = "```\n(No entries yet)\n```\n\n"
    text = swap("### PROOF-001", f"{quoted}(No entries yet)\n\n### PROOF-001")
    root = project_with(tmp_path, text)
    add(root)
    assert f"{quoted}### PROOF-001" in journal_path(root).read_text()


def test_a_retry_names_the_earlier_attempt_once(project):
    first = add(project, retry_of="proof-1").value
    assert first.what_tried == "Pair it off. (re-attempt of PROOF-001)"
    assert (
        add(project, retry_of="PROOF-001", what_tried=first.what_tried).value.what_tried
        == first.what_tried
    )
    assert [e.id for e in read(project).retries["PROOF-001"]] == ["PROOF-003", "PROOF-004"]


def test_a_quick_note_needs_little_and_is_no_attempt(project):
    index = front_matter(project)["strategies_tried"]
    note = Draft(category="NOTE", title="Signs", what_tried="They alternate.", insight="Use it.")
    done = Project(project).problem().add(note)
    assert (done.value.id, done.value.agent, done.value.outcome) == ("NOTE-001", "user", "N/A")
    assert (done.value.tags, done.warnings) == ((), ())
    assert front_matter(project)["strategies_tried"] == index


@pytest.mark.parametrize(("number", "warned"), [(2, True), (3, False), (5, False), (6, True)])
def test_an_unusual_number_of_tags_is_only_a_warning(project, number, warned):
    done = add(project, tags=tuple("abcdef"[:number]))
    assert len(read(project).find(done.value.id).tags) == number
    assert any("3 to 5 tags" in warning for warning in done.warnings) == warned


def test_resolving_changes_the_entry_and_keeps_the_old_text_in_a_note(tmp_path):
    root = project_with(tmp_path, CLEAN)
    assert settle(root).warnings == ()
    journal = read(root)
    attempt, note = journal.find("PROOF-002"), journal.find("NOTE-001")
    assert (attempt.outcome, attempt.reasoning, attempt.insight) == (
        "FAILED",
        "It broke.",
        "Go on.",
    )
    assert all(
        words in note.what_tried
        for words in ("(resolves PROOF-002)", "For a reason.", "Something was learned.")
    )
    assert [item["status"] for item in front_matter(root)["strategies_tried"]] == ["failed"] * 2
    # The paper came after the attempt began, but before it failed.
    result = checked(root, "induction")
    assert (result["checked"], len(result["matches"]), result["nudge"]["kind"]) == (
        2,
        1,
        "unchanged",
    )
    add(root, "COMP")
    assert checked(root, "induction")["nudge"]["developments"] == ["COMP-001"]


def test_resolving_supplies_fields_that_the_entry_lacks(tmp_path):
    root = project_with(
        tmp_path, last_note("### COMP-001: Bare\n- **Outcome:** in progress\n\n---\n")
    )
    settle(root, "COMP-001")
    assert (
        "FAILED\n- **Reasoning:** It broke.\n- **Insight/Takeaway:** Go on.\n\n---\n"
        in journal_path(root).read_text()
    )


def test_repair_warns_in_the_protocols_words_and_keeps_a_backup(tmp_path):
    root = project_with(tmp_path, FRONT_MATTER["tabs"])
    assert repair_journal(root, find_problem(root)).warnings[0] == REPAIRED
    assert REPAIRED == "Journal frontmatter was malformed and has been repaired."
    assert journal_path(root).read_text() == CLEAN
    assert backups(root) == [FRONT_MATTER["tabs"].encode()]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda root: add(root, insight=" \n"), "insight is missing"),
        (lambda root: add(root, "NOTE", insight=""), "insight is missing"),
        (lambda root: add(root, title=""), "title is missing"),
        (lambda root: add(root, what_tried=""), "what was tried is missing"),
        (lambda root: add(root, reasoning=""), "reasoning is missing"),
        (lambda root: add(root, strategy=""), "strategy type is missing"),
        (lambda root: add(root, strategy="inductoin"), "Did you mean induction"),
        (lambda root: add(root, outcome=""), "outcome is missing"),
        (lambda root: add(root, outcome="FALED"), "Did you mean FAILED"),
        (lambda root: add(root, outcome="N/A"), "outcome cannot be"),
        (lambda root: add(root, "POEM"), "not a category"),
        (lambda root: add(root, retry_of="PROOF-042"), "no entry PROOF-042"),
        (lambda root: add(root, title="\udcff"), "not valid UTF-8"),
        (lambda root: Project(root).problem().add_all([draft(), draft(title="")]), "Entry 2"),
        (lambda root: settle(root, "PROOF-001"), "only an IN_PROGRESS entry"),
        (lambda root: settle(root, "PROOF-042"), "no entry PROOF-042"),
        (lambda root: settle(root, "PROOF"), "could be PROOF-001, PROOF-002"),
        (lambda root: settle(root, outcome="IN_PROGRESS"), "outcome cannot be"),
        (lambda root: settle(root, insight=""), "insight is missing"),
        (lambda root: draft_from_json([]), "must be a JSON object"),
        (lambda root: draft_from_json({"insigth": "x"}), "Did you mean insight"),
        (lambda root: draft_from_json({"title": {}}), "must be text"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, action, message):
    root = project_with(tmp_path, CLEAN)
    with pytest.raises(TroddenError, match=message):
        action(root)
    assert journal_path(root).read_text() == CLEAN
