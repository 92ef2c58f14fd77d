"""The quick ways through a large journal give what the slow way does."""

import random

from store.sources.journal.fast_parser import read_usual
from store.sources.journal.fields import read_entry
from store.sources.journal.read import parse_journal
from tests.guarantees.parsers import spoilt
from tests.helpers import entry, entry_text, journal_text

WHOLE = journal_text(
    *(entry(f"{kind}-{n:03d}", day=n) for kind in ("PROOF", "LIT", "NOTE") for n in range(1, 7))
)
LINES = [
    *("```", "~~~", "<!--", "-->", "", " ", "---", "  more", "# Top", "## Notes", "#### Part"),
    *("### Aside", "### PROOF-002: Again", "## LIT-009: Large", "- **Outcome:** FAILED"),
    "**LIT-007: Bold**\n- Timestamp: 2026-01-01",
]


def with_stray_lines(rng):
    lines = WHOLE.split("\n")
    for _ in range(rng.randint(1, 4)):
        at = rng.choice([n for n, line in enumerate(lines) if not line or rng.random() < 0.1])
        lines[at : at + rng.choice([0, 0, 1, 3])] = [rng.choice(LINES)]
    return "\n".join(lines)


def test_entries_read_before_change_nothing(tmp_path):
    def seen(journal):
        return journal.entries, journal.places, journal.sections, journal.unread, journal.open_ended

    rng = random.Random(0)
    texts = [WHOLE, *(spoilt(WHOLE, rng) if n % 2 else with_stray_lines(rng) for n in range(400))]
    quick = [None]
    for text in texts:
        quick.append(parse_journal(text, tmp_path, "sums", quick[-1]))
    for text, journal in zip(texts, quick[1:], strict=True):
        assert seen(journal) == seen(parse_journal(text, tmp_path, "sums")), text


def test_an_entry_read_in_one_step_is_the_entry_read_generously():
    more = ["", "", "  ", "  more ", "    code", "  ```", "  ~~~py", "  <!--", "  -->", "  ---"]
    more += ["  - **Outcome:** PARTIAL", "  #### Insight", "  | Agent | x |", "---", " x", "  \tx"]
    rng, quick = random.Random(0), 0
    for _ in range(1500):
        lines = entry_text(entry("PROOF-001")).split("\n")
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(1, len(lines))
            lines[at:at] = [rng.choice(more)]
        lines[rng.randrange(len(lines))] += rng.choice(["", "  ", ": ```"])
        raw = "\n".join(lines).rstrip()
        if found := read_usual(raw):
            quick += 1
            assert found == read_entry(raw, lines[0][4:].rstrip(), ""), raw
    assert quick > 200


def test_a_stray_heading_does_not_hide_an_entry_that_has_none(tmp_path):
    text = WHOLE.replace("### LIT-003: A title", "**LIT-003: A title**") + "\n### Ideas\n"
    assert "LIT-003" in parse_journal(text, tmp_path, "sums").places


def test_an_index_with_padded_numbers_lists_the_same_attempts(tmp_path):
    text = WHOLE.replace('"PROOF-00', '"PROOF-0000')
    assert len(parse_journal(text, tmp_path, "sums").attempts) == 6
