"""Any text that is written reads back, and the file's other bytes stay as they were."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from store.files.edits import apply_edits, edits_between
from store.project import Project
from tests.helpers import journal_path
from tests.store.journals import KINDS, add, front_matter, project_with, read

LOOK_ALIKES = [
    "\n", "\n\n", "\r\n", "\r", " ", "  ", "\t", "```", "```py", "~~~", "<!--", "-->", "---", "**",
    "### PROOF-009: x", "## General Notes", "- **Outcome:** FAILED", "Insight: x", "#### Agent",
    "(No entries yet)", "| Tags | x |", "{title}", "#", ":", ",", '"', "'", "\\", "[", "]", "`",
    "\x00", "\x1b[31m", "\x85", "\u2028", "\ufeff", "é", "𝔽", "none",
]  # fmt: skip
texts = (
    st.lists(st.sampled_from(LOOK_ALIKES) | st.text(max_size=4), min_size=1, max_size=10)
    .map("".join)
    .filter(str.strip)
)
kinds = st.sampled_from(
    ["clean", "CRLF with a mark", "UTF-16", "plain labels", "indented bullets", "fence"]
)
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


def stored(text):
    return re.sub(r"\r\n?", "\n", text).strip()


def saved_text(root):
    data = journal_path(root).read_bytes()
    return data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8")


def between(text, start, end):
    return text[text.index(start) : text.index(end)]


@seeded
@given(kinds, texts, texts, texts, st.lists(texts, max_size=3))
def test_an_added_entry_reads_back(tmp_path, kind, title, tried, insight, tags):
    root = project_with(tmp_path, KINDS[kind])
    before, old = saved_text(root), read(root).entries
    add(root, title=title, what_tried=tried, reasoning=insight, insight=insight, tags=tuple(tags))

    journal, after = read(root), saved_text(root)
    new = journal.find("PROOF-003")
    assert [entry for entry in journal.entries if entry is not new] == list(old)
    assert new.title == re.sub(r"\s*\n\s*", " ", stored(title))
    assert (new.what_tried, new.reasoning, new.insight) == (stored(tried), *[stored(insight)] * 2)
    assert new.tags == tuple(dict.fromkeys(" ".join(tag.split()) for tag in tags))
    assert front_matter(root)["strategies_tried"][-1]["tags"] == list(new.tags)
    assert between(before, "# Research", "## Literature") + "### PROOF-003" in after
    assert after.endswith(before[before.index("## Literature") :])


@seeded
@given(texts, texts, texts)
def test_the_edits_between_two_texts_lead_from_one_to_the_other(shared, old, new):
    before, after = f"{old}\n{shared}", f"{shared}\n{new}"
    assert apply_edits(before, edits_between(before, after)) == after
    assert edits_between(before, before) == []


@seeded
@given(kinds, texts, texts)
def test_a_resolution_reads_back(tmp_path, kind, reasoning, insight):
    root = project_with(tmp_path, KINDS[kind])
    before = saved_text(root)
    Project(root).problem().resolve("PROOF-002", "PARTIAL", reasoning, insight)

    journal, after = read(root), saved_text(root)
    assert list(journal.places) == ["PROOF-001", "PROOF-002", "LIT-001", "NOTE-001"]
    for entry in (journal.find("PROOF-002"), journal.resolutions["PROOF-002"]):
        assert (entry.reasoning, entry.insight) == (stored(reasoning), stored(insight))
    assert journal.find("PROOF-002").outcome == "PARTIAL"
    assert between(before, "# Research", "IN_PROGRESS") + "PARTIAL" in after
    assert before[before.index("## Literature") : before.rindex("(No entries yet)")] in after
