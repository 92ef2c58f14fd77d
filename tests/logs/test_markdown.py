import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from store.model import attempt_json
from store.sources.logs.parse import parse_log
from tests.logs.examples import DEAD_ENDS, outline, read

TWO_DEAD = [("dead", "Cache the tokens"), ("dead", "Skip the checksum")]
LAYOUTS = {
    "headings": "# Log\n#### Cache the tokens\nIt ran out.\n#### Skip the checksum\nBad data.\n",
    "no title": "# Cache the tokens\nIt ran out.\n\n# Skip the checksum\nBad data.\n",
    "underlined": "Cache the tokens\n---\nIt ran out.\n\nSkip the checksum\n---\nBad data.\n",
    "bullets": "- Cache the tokens: it ran out\n- Skip the checksum — bad data\n",
    "bare bullets": "# Dead ends\n* Cache the tokens\n* Skip the checksum\n",
    "numbered": "1. **Cache the tokens.** It ran out.\n2. **Skip the checksum.** Bad data.\n",
    "bold lines": "**1. Cache the tokens**\nIt ran out.\n\n**2. Skip the checksum**\nBad data.\n",
    "bold leads": "**Cache the tokens** - it ran out.\n\n**Skip the checksum** - bad data.\n",
    "verdict first": "- **Crash:** Cache the tokens - RAM\n- Failed: Skip the checksum. Bad data.",
    "nested": "- Cache the tokens\n  - Why: it ran out\n- Skip the checksum\n  - Why: bad data\n",
    "table": "| Idea | Why not |\n|--|--|\n| Cache the tokens | RAM |\n| Skip the checksum | Bad |",
    "records": "- idea: Cache the tokens\n  why: RAM\n- idea: Skip the checksum\n  why: bad data\n",
    "runs of fields": "Tried: Cache the tokens\nWhy: RAM\n\nTried: Skip the checksum\nWhy: bad\n",
    "dated lines": "2026-03-01: Cache the tokens - RAM\n2026-03-02: Skip the checksum - bad data\n",
    "topics": "## Memory\n- Cache the tokens: it ran out\n## Disk\n- Skip the checksum: bad data\n",
    "figures below": "## Cache the tokens\n- RAM: 90 GB\n- Time: 4 s\n## Skip the checksum\nNo.",
    "fields as headings": "## Cache the tokens\n### Approach\nA dict.\n### Result\nRAM.\n"
    "## Skip the checksum\n### Approach\nA flag.\n### Result\nBad data.\n",
    "another language": "## Cache the tokens\n### Aufbau\n- a: b\n### Ergebnis\n- c: d\n"
    "## Skip the checksum\n### Aufbau\n- e: f\n### Ergebnis\n- g: h\n",
    "numbers only": "## Attempt 1\n**Idea:** Cache the tokens\n**Why:** RAM\n"
    "## Attempt 2\n**Idea:** Skip the checksum\n**Why:** Bad data\n",
    "with an index": "| # | Idea |\n|--|--|\n| 1 | Token cache |\n| 2 | Skip the checksum |\n\n"
    "## 1. Cache the tokens\nIt ran out.\n## 2. Skip the checksum\nBad data.\n",
    "pasted twice": "- Cache the tokens: RAM\n- Skip the checksum: bad\n- Cache the tokens: RAM\n",
    "in conflict": "<<<<<<< HEAD\n- Cache the tokens\n=======\n- Skip the checksum\n>>>>>>> b\n",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_the_repeating_unit_is_found_from_the_structure(tmp_path, text):
    assert outline(read(tmp_path, "DEAD_ENDS.md", text)) == TWO_DEAD


def test_everything_that_an_item_says_is_read(tmp_path):
    first, second = read(tmp_path, "docs/DEAD_ENDS.md", DEAD_ENDS)
    assert attempt_json(first) == {
        "ref": "docs/DEAD_ENDS.md#tie-the-input-and-output-embeddings",
        "status": "dead",
        "title": "Tie the input and output embeddings",
        "path": "docs/DEAD_ENDS.md",
        "line": 5,
        "end_line": 11,
        "problem": None,
        "timestamp": "2026-03-02T00:00:00Z",
        "tried": "Share one matrix between the embedding and the head.",
        "reason": "The head needs a larger scale than the embedding.",
        "lesson": "Scale matters more than parameter count.",
        "retry_if": "The head gets its own scale.",
        "metrics": {"val_bpb": "1.012", "steps": "4000"},
        "commit": "4f1c2aa",
        "tags": [],
        "run": None,
    }
    assert second.text == "\n".join(DEAD_ENDS.split("\n")[12:15])


def test_a_bullet_gives_its_reason_and_when_to_retry(tmp_path):
    text = "- **Fuse the loops**: spills registers. Worth revisiting if the compiler improves.\n"
    (attempt,) = read(tmp_path, "DEAD_ENDS.md", text)
    assert attempt.reason.startswith("spills registers.")
    assert attempt.retry_if == "Worth revisiting if the compiler improves."


def test_a_diary_takes_each_status_from_the_entry(tmp_path):
    diary = (
        "# Experiment log\n"
        "## 2026-03-04: Wider heads (negative result)\nLoss rose.\n### Setup\n- 8 heads\n"
        "## 2026-03-03: Fused softmax\n**Result:** 9% faster, no regression.\n"
        "## 2026-03-02\n- Dropout at 0.2: no improvement\n- Longer context: helps a lot\n"
        "## 2026-03-01: Rotary base\nWe set it to 500.\n"
    )
    found = read(tmp_path, "LOG.md", diary)
    assert outline(found) == [
        ("dead", "Wider heads"),
        ("kept", "Fused softmax"),
        ("dead", "Dropout at 0.2"),
        ("kept", "Longer context"),
        ("unclear", "Rotary base"),
    ]
    assert [attempt.timestamp.day for attempt in found] == [4, 3, 2, 2, 1]


def test_one_section_of_a_longer_document_holds_the_dead_ends(tmp_path):
    notes = (
        "# Parser notes\n## Files\n- `lexer.rs`: the lexer\n- `ast.rs`: the tree\n"
        "## What worked\n- Smaller spans\n## What didn't work\n- A ring buffer\n"
        "## Ideas to try\n- A bump allocator\n## Key insights\n- Allocation is slower\n"
    )
    assert outline(read(tmp_path, "NOTES.md", notes)) == [
        ("kept", "Smaller spans"),
        ("dead", "A ring buffer"),
        ("open", "A bump allocator"),
    ]


def test_a_whole_file_may_be_one_attempt(tmp_path):
    text = "# Sparse attention\n## Hypothesis\nLess memory.\n## Results\nTwice as slow.\n"
    (attempt,) = read(tmp_path, "failed-experiments/007.md", text)
    assert (attempt.status, attempt.title, attempt.reason) == (
        "dead",
        "Sparse attention",
        "Twice as slow.",
    )


@pytest.mark.parametrize(
    ("item", "status"),
    [
        ("## Keep the cache warm\nIt never paid.", "dead"),
        ("## Idea: a cache\nIt never paid.", "dead"),
        ("## Drop the bias ✅\nSame loss.", "kept"),
        ("## Fixed: the off-by-one\n**Root cause:** A bound.", "kept"),
        ("## Drop the bias\n**Status:** In progress", "open"),
        ("## Drop the bias\n**Failure:** NaN.\n**Status:** Solved by a clamp", "dead"),
        ("## Drop the bias (overturned)\nIt was a bug.", "overturned"),
        ("## Not yet tried\n- Drop the bias", "open"),
    ],
)
def test_an_items_own_verdict_overrides_the_files_name(tmp_path, item, status):
    assert [each.status for each in read(tmp_path, "FAILED.md", f"# Log\n{item}\n")] == [status]


@pytest.mark.parametrize(
    ("verdict", "status"),
    [
        ("**Verdict: REVERTED.** Too slow.", "dead"),
        ("**Decision:** Not adopted", "dead"),
        ("**Kept:** no", "dead"),
        ("**Result:** Faster, but the output is wrong", "dead"),
        ("**Outcome:** ✅ 3% less memory", "kept"),
        ("**Status:** TODO", "open"),
        ("**Status:** see Monday", "unclear"),
        ("**Result:** 0.412", "unclear"),
    ],
)
def test_a_log_of_any_outcome_is_never_guessed_at(tmp_path, verdict, status):
    text = f"# Experiments\n## Drop the bias\n**Change:** One line.\n{verdict}\n"
    assert outline(read(tmp_path, "EXPERIMENTS.md", text)) == [(status, "Drop the bias")]


def test_a_template_holds_no_attempt(tmp_path):
    template = (
        "# Failed attempts\n## Why keep this?\n1. **Memory**: so that nobody repeats one\n"
        "## Entries\n### [DATE] - [What was tried]\n**Why it failed**: [The cause]\n"
        "<!--\n### Example: a cache\n**Why it failed**: It leaked.\n-->\n"
        "```\n### Some idea\n**Why it failed**: Slow.\n```\n"
        "### Performance\n*No entries yet*\n\n| Idea | Why |\n|--|--|\n| [idea] | [why] |\n"
    )
    assert read(tmp_path, "FAILED_ATTEMPTS.md", template) == []


def test_a_ref_survives_edits_to_the_rest_of_the_file(tmp_path):
    def refs(text):
        return {each.reason: str(each.ref) for each in read(tmp_path, "DEAD_ENDS.md", text)}

    twin = "## 9. Cosine restarts\n**Why it failed:** The same again.\n"
    before = refs(DEAD_ENDS + twin)
    edited = DEAD_ENDS.replace("## 2.", "## 2. Bigger batches\n**Why it failed:** Noise.\n## 3.")
    assert len(set(before.values())) == 3
    assert before.items() < refs(edited + twin).items()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_log_reads_alike_however_it_was_saved(tmp_path, encoding):
    text = DEAD_ENDS.replace("Cosine", "Café")
    clean = read(tmp_path, "DEAD_ENDS.md", text)
    assert read(tmp_path, "DEAD_ENDS.md", text.replace("\n", "\r\n").encode(encoding)) == clean


PIECES = [
    *(line for text in LAYOUTS.values() for line in text.split("\n")),
    *("```", "<!--", "---", "|", "  - ", "**", "#", '"', "a\tb", "{}", "- k: [v", "❌"),
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20), st.sampled_from([".md", ".tsv", ".jsonl"]))
def test_any_text_gives_distinct_refs_and_true_lines(lines, suffix):
    attempts, _ = parse_log(f"log{suffix}", "\n".join(lines), "dead")
    assert len({attempt.ref for attempt in attempts}) == len(attempts)
    for attempt in attempts:
        assert attempt.text == "\n".join(lines[attempt.line - 1 : attempt.end_line])


def test_an_idea_that_was_tried_on_two_days_is_two_attempts(tmp_path):
    day = "## 2026-03-0{0}\n### Bigger batches\n**Result:** Worse, by {0}%.\n"
    found = read(tmp_path, "EXPERIMENTS.md", "".join(map(day.format, (1, 2, 3))))
    assert outline(found) == [("dead", "Bigger batches")] * 3


def test_verdicts_may_lead_the_entries_but_a_legend_is_no_attempt(tmp_path):
    text = (
        "# Runs\n- Kept: it helped\n- Rejected: it did not\n- Pending: not run\n"
        "## Tried\n- **Kept:** Fuse the loops\n- **Rejected:** Unroll them - spills\n"
    )
    found = read(tmp_path, "EXPERIMENTS.md", text)
    assert outline(found) == [("kept", "Fuse the loops"), ("dead", "Unroll them")]


@pytest.mark.parametrize(
    "idea", ["Index on user_id", "A partial index", "Summary statistics as features", "Soft rules"]
)
def test_an_idea_may_have_the_words_of_a_summarys_heading(tmp_path, idea):
    text = f"## Index\nSee below.\n## {idea}\nSlower.\n## Common patterns\nHaste.\n"
    assert outline(read(tmp_path, "DEAD_ENDS.md", text)) == [("dead", idea)]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("SAM, because it doubles the time", ("dead", "SAM", "because it doubles the time")),
        ("Smoothing of 0.1. No gain.", ("dead", "Smoothing of 0.1", "No gain.")),
        ("Twice the width (OOM)", ("dead", "Twice the width (OOM)", "")),
        ("Lion\n  - Result: diverged", ("dead", "Lion", "diverged")),
        ("Flash: no longer a dead end", ("overturned", "Flash", "no longer a dead end")),
    ],
)
def test_a_short_entry_keeps_its_cause(tmp_path, entry, expected):
    (found,) = read(tmp_path, "DEAD_ENDS.md", f"- {entry}\n")
    assert (found.status, found.title, found.reason) == expected
