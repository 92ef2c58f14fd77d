"""Merging three versions of a journal."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from store.sources.journal.read import parse_journal
from store.sources.journal.repair import drift
from store.workflows.merging.driver import merge_file
from store.workflows.merging.journal import merge_journals
from store.workflows.merging.lines import Three, has_conflict, marked
from store.workflows.merging.renumber import former_ids
from tests.helpers import entry, entry_text, journal_text, write

ONE = entry("PROOF-001", "One", day=1, tried="First.")
OURS = entry("PROOF-002", "Ours", day=2, tried="Our way.")
THEIRS = entry("PROOF-002", "Theirs", day=3, tried="Their way.")
BASE = journal_text(ONE)


def read(text):
    return parse_journal(text, Path(), "sums")


def merge(base, ours, theirs, theirs_stay=False, clean=True):
    pieces = merge_journals(Three(base, ours, theirs), "sums", lambda _: theirs_stay).pieces
    text = marked(pieces)
    assert has_conflict(pieces) != clean, text
    if clean:
        journal = read(text)
        assert not journal.front_matter.fault
        assert list(drift(journal)) == []
    return text


def titles(text):
    return {each.id: each.title for each in read(text).entries}


def clash():
    return Three(BASE, journal_text(ONE, OURS), journal_text(ONE, THEIRS))


def clash_merged():
    text = journal_text(ONE, OURS, THEIRS | {"id": "PROOF-003"})
    return text.replace(": Theirs\n", ": Theirs\n- **Former ID:** PROOF-002\n")


def test_a_clash_renumbers_one_side_and_changes_nothing_else():
    assert merge(*clash()) == clash_merged()
    assert titles(merge(*clash(), theirs_stay=True))["PROOF-003"] == "Ours"


def test_only_the_renumbered_sides_references_follow():
    def side(name):
        prose = "See PROOF-003, sums/PROOF-002, other/PROOF-002 and PROOF-002.py."
        return journal_text(
            ONE,
            entry("PROOF-002", f"{name} a", day=2),
            entry("PROOF-003", f"{name} b", day=3, tried="Again (re-attempt of proof-2)"),
            entry("NOTE-001", f"{name} c", day=4, tried="(resolves PROOF-003)", reasoning=prose),
        )

    found = read(merge(BASE, side("Our"), side("Their"))).by_key
    assert (found["PROOF-003"].retry_of, found["NOTE-001"].resolves) == ("PROOF-002", "PROOF-003")
    assert (found["PROOF-005"].retry_of, found["NOTE-002"].resolves) == ("PROOF-004", "PROOF-005")
    assert found["NOTE-002"].reasoning == (
        "See PROOF-005, sums/PROOF-004, other/PROOF-002 and PROOF-002.py."
    )


def test_the_same_entry_added_on_both_sides_appears_once():
    paper = entry("LIT-001", "Paper", day=5)
    both = journal_text(ONE, OURS, paper)
    assert merge(BASE, journal_text(ONE, OURS), both) == both
    assert merge(BASE, clash_merged(), journal_text(ONE, THEIRS), True) == clash_merged()


def test_a_former_id_that_was_removed_stays_removed():
    plain = clash_merged().replace("- **Former ID:** PROOF-002\n", "")
    edited = clash_merged().replace("Their way", "Their road")
    assert merge(clash_merged(), plain, edited) == plain.replace("Their way", "Their road")


def test_text_and_an_entry_may_both_replace_a_placeholder():
    ours = journal_text().replace("(No entries yet)", "An introduction.", 1)
    assert "Attempts\n\nAn introduction.\n\n### PROOF-001" in merge(journal_text(), ours, BASE)


def test_a_journal_with_no_ancestor():
    paper = entry("LIT-001", "Paper", day=5)
    text = merge("", journal_text(ONE, OURS), journal_text(ONE, THEIRS, paper))
    assert list(titles(text).values()) == ["One", "Ours", "Theirs", "Paper"]
    assert text.count("(No entries yet)") == 2
    assert text.count("## Literature") == text.count("# Research") == 1


def test_neighbouring_fields_merge_and_a_deletion_stands():
    ours = journal_text(ONE | {"outcome": "PARTIAL"})
    theirs = journal_text(ONE | {"reasoning": "Another.", "tags": "a, b"}, OURS)
    assert merge(journal_text(ONE, OURS), ours, theirs) == journal_text(
        ONE | {"outcome": "PARTIAL", "reasoning": "Another.", "tags": "a, b"}
    )


def test_one_field_changed_twice_is_a_narrow_conflict():
    ours = journal_text(ONE | {"outcome": "PARTIAL"}, OURS)
    text = merge(BASE, ours, journal_text(ONE | {"outcome": "ABANDONED"}, THEIRS), clean=False)
    assert text.count("<<<<<<<") == 1
    assert (
        "<<<<<<< ours\n- **Outcome:** PARTIAL\n=======\n- **Outcome:** ABANDONED\n>>>>>>> theirs\n"
    ) in text
    assert "### PROOF-003: Theirs" in text


def test_an_edit_against_a_deletion_is_a_conflict():
    edited = ONE | {"insight": "Worth keeping."}
    text = merge(BASE, journal_text(), journal_text(edited), clean=False)
    assert f"<<<<<<< ours\n=======\n{entry_text(edited)}>>>>>>> theirs\n" in text


def test_loose_text_unknown_keys_and_comments_survive():
    def side(name, added):
        text = journal_text(ONE, added).replace("total_e", f"{name}: yes  # why\ntotal_e")
        text = text.replace("\n### PROOF-002", f"\nAside by {name}.\n\n### PROOF-002")
        text = text.replace('"PROOF-002"\n', f'"PROOF-002"\n    cost: {name}\n')
        return f"{text}\n# By {name}\n\nOn PROOF-002, says {name}.\n"

    text = merge(BASE, side("ada", OURS), side("bo", THEIRS))
    for name, identifier in (("ada", "PROOF-002"), ("bo", "PROOF-003")):
        assert f"\n{name}: yes  # why\n" in text
        assert f"\n\nAside by {name}.\n\n" in text
        assert f'"{identifier}"\n    cost: {name}\n' in text
        assert f"# By {name}\n\nOn {identifier}, says {name}." in text


@pytest.mark.parametrize(
    "vary",
    [
        lambda text: text[text.index("# Research") :],
        lambda text: text.replace("total_entries: ", "total_entries: about "),
        lambda text: text.replace("\n  - id", "\n- id").replace("\n    ", "\n  "),
        lambda text: text.replace("### PROOF-00", "#### Proof "),
        lambda text: text.replace("### PROOF", "PROOF"),
        lambda text: text.replace("- **", "").replace(":**", ":").rstrip(),
    ],
    ids=["no front matter", "malformed", "unindented", "other headings", "bare", "plain labels"],
)
def test_journals_in_other_styles(vary):
    assert titles(merge(*map(vary, clash()))) == titles(clash_merged())


def test_an_attempt_that_only_the_index_lists_keeps_its_place():
    listed = journal_text(ONE, OURS | {"strategy": "duality"})
    listed = listed.replace("\n" + entry_text(OURS | {"strategy": "duality"}), "")
    found = read(merge(BASE, listed, journal_text(ONE, THEIRS))).by_key
    assert (found["PROOF-002"].strategy, found["PROOF-003"].title) == ("duality", "Theirs")


def merge_bytes(folder, versions):
    paths = Three(*(write(folder / str(n), data) for n, data in enumerate(versions)))
    done = merge_file(folder, "sums/JOURNAL.md", paths)
    return done, paths.ours.read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends_survive(tmp_path, encoding):
    def saved(text):
        return text.replace("way", "façon").replace("\n", "\r\n").encode(encoding)

    done, data = merge_bytes(tmp_path, map(saved, clash()))
    assert done.value
    assert data == saved(clash_merged())


def test_in_doubt_git_merges_the_lines(tmp_path):
    done, data = merge_bytes(tmp_path, (BASE, journal_text(ONE, OURS), "Moved elsewhere.\n"))
    assert not done.value
    assert "merged by lines" in done.warnings[0]
    assert all(text in data for text in (b"<<<<<<< ours", b"Our way.", b"Moved elsewhere."))


def test_words_that_a_repair_would_drop_are_left_to_git(tmp_path):
    theirs = journal_text(ONE, THEIRS).replace('"failed"', '"failed" for now', 1)
    assert b"for now" in merge_bytes(tmp_path, (BASE, journal_text(ONE, OURS), theirs))[1]


ADDED = st.lists(
    st.tuples(st.sampled_from(["PROOF", "PROOF", "NOTE"]), st.integers(0, 9)), max_size=4
)
CHANGES = st.tuples(ADDED, st.sets(st.integers(0, 3)), st.sets(st.integers(0, 3)))


def grown(entries, added, name):
    """Each new entry names an earlier one, and says which by its title too."""
    entries = list(entries)
    for n, (category, pick) in enumerate(added):
        used = [int(e["id"][-3:]) for e in entries if e["id"].startswith(category)]
        target = entries[pick % len(entries)]
        identifier = f"{category}-{max(used, default=0) + 1:03d}"
        tried = f"{name}{n} follows {target['id']} {target['title']}"
        entries.append(entry(identifier, f"{name}{n}", day=pick, tried=tried))
    return entries


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(ADDED, CHANGES, CHANGES, st.booleans())
def test_no_entry_is_lost_and_every_reference_keeps_its_meaning(start, left, right, theirs_stay):
    base = grown([ONE], start, "base")
    edits = [{base[n]["title"] for n in side[1] if n < len(base)} for side in (left, right)]
    deleted, sides = set(), []
    for (added, _, dropped), edited, field in zip(
        (left, right), edits, ("reasoning", "insight"), strict=True
    ):
        gone = {base[n]["title"] for n in dropped if n < len(base)} - edits[0] - edits[1]
        deleted |= gone
        entries = [e | {field: "Edited."} if e["title"] in edited else e for e in base]
        sides.append([e for e in grown(entries, added, field) if e["title"] not in gone])
    texts = [journal_text(*entries) for entries in (base, *sides)]
    text = merge(*texts, theirs_stay)

    journal = read(text)
    found = {each.title: each for each in journal.entries}
    had = {e["title"]: e["id"] for side in sides for e in side if e["title"] not in deleted}
    assert sorted(each.title for each in journal.entries) == sorted(had)
    assert len({each.id for each in journal.entries}) == len(had)
    assert sorted(item.id for item in journal.front_matter.attempts) == sorted(
        each.id for each in journal.entries if each.category == "PROOF"
    )
    assert all(found[e["title"]].id == e["id"] for e in sides[theirs_stay] if e["title"] in had)
    for title, each in found.items():
        assert former_ids(each) == [had[title]] * (each.id != had[title])
        assert (each.reasoning == "Edited.") == (title in edits[0])
        assert (each.insight == "Edited.") == (title in edits[1])
        if "follows" in each.what_tried and (words := each.what_tried.split())[-1] in found:
            assert found[words[-1]].id == words[-2]
    # Merging a side in again, from either direction, changes no entry.
    for again in (merge(texts[2], text, texts[2]), merge(texts[1], texts[1], text)):
        assert read(again).entries == journal.entries
