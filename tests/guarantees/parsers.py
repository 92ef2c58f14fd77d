"""Each parser as a function of a file, a sound sample for it, and ways to spoil a sample."""

from dataclasses import replace

from store.check.question_files import read_question
from store.files.damage import damage
from store.files.documents import Document, read_document
from store.files.small_documents import split_document
from store.files.times import time_or_none
from store.handles.trackers import BeliefTracker, HypothesisTracker, RapidTracker
from store.sources.analyses.checklists import field_text
from store.sources.analyses.consolidate import as_section, merged
from store.sources.analyses.decisions import read_decisions
from store.sources.analyses.observations import read_observations
from store.sources.analyses.state import read_state, with_progress
from store.sources.checkpoints.read import read_checkpoint
from store.sources.journal.problems import list_problems
from store.sources.journal.read import read_journal
from store.workflows.doctor import journal_findings
from tests.guarantees.kept import SOURCE
from tui.text.page import document

PIECES = [
    *"\n\n\n \t#*_`~$|\\[](){}<>:;,.-+&!'\"0aé‖🎉\x00\x1b\x85\u2028",
    *("\n## ", "\n### ", "\n- ", "\n  ", "\n---\n", "\n```\n", "<!--", "-->", "**", "](", "\n| "),
    *("\n<<<<<<< a\n", "\n>>>>>>> b\n", "PROOF-001", "D-", "[V]", "9" * 30, "²", "1e999", "NaN"),
    *("null", "[]", "{}", "true", '""', "\\ud800", "0001-01-01", "9999-12-31T23:59:59-23:59"),
]


def spoilt(text, rng):
    for _ in range(rng.randint(1, 5)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 8, 60])
        other = rng.randrange(len(text) + 1)
        new = rng.choice([rng.choice(PIECES), rng.choice(PIECES), "", text[other : other + 80]])
        if rng.random() < 0.3:  # a whole value, so that JSON and YAML often stay valid
            start = text.find(": ", start) + 2
            end = start + len(text[start:].partition("\n")[0].rstrip(","))
            new = rng.choice(PIECES[-17:])
        text = text[:start] + new + text[end:]
    return text


def _sample(pattern):
    return min(SOURCE.rglob(pattern)).read_text(encoding="utf-8")


def _journal(path):
    journal = read_journal(path, "sums")
    return journal.entries, journal.dead_ends, journal.newest_first, [*journal_findings(journal)]


def _state(text):
    state = read_state(text)
    return state.fields, state.strip, state.ahead, with_progress(text, state)


def _checkpoint(path):
    return replace(read_checkpoint(Document(path, None), path.name), modified_ns=0)


def _text(parse):
    return lambda path: parse(read_document(path))


_OTHER = """---
date: 2 March 2026
---
# Session 4
**Status:** in progress

## Done
1. Read [the paper](a.md) on $|x| < 1$

## Next steps
- [ ] Try `abel()`

| File | Why |
|---|---|
| a.md | **new** |
"""
_DATA = '{\n "title": "Session 4",\n "date": "2026-03-02",\n "todo": [\n  {"task": "Try"}\n ]\n}\n'
_YAML = "title: Session 4\ndate: 2026-03-02\ntodo:\n  - task: Try\n    done: no\n"

# The file's name, a sample, and the parser.
PARSERS = {
    "journal": ("JOURNAL.md", _sample("JOURNAL.md"), _journal),
    "config": (".math/config.json", _sample("config.json"), lambda p: list_problems(p.parents[1])),
    "front matter": ("PROBLEM.md", _sample("PROBLEM.md"), _text(split_document)),
    "state": ("state.md", _sample("state.md"), _text(_state)),
    "plan": ("plan.md", _sample("analysis_plan.md"), _text(lambda t: field_text(t, "Tier"))),
    "decisions": ("decisions.md", _sample("decisions.md"), _text(read_decisions)),
    "observations": ("observations.md", _sample("observations.md"), _text(read_observations)),
    "consolidating": ("a.md", _OTHER, _text(lambda t: merged(t, "a", as_section("a", t)))),
    "hypotheses": (
        "hypotheses.json",
        _sample("hypotheses.json"),
        lambda path: HypothesisTracker(path).read(),
    ),
    "beliefs": ("beliefs.json", _sample("beliefs.json"), lambda path: BeliefTracker(path).read()),
    "rapid": (
        "rapid.json",
        _sample("rapid_assessment.json"),
        lambda path: RapidTracker(path).read(),
    ),
    "own checkpoint": ("a.md", _sample("*-proved.md"), _checkpoint),
    "Markdown checkpoint": ("a.md", _OTHER, _checkpoint),
    "JSON checkpoint": ("a.json", _DATA, _checkpoint),
    "YAML checkpoint": ("a.yaml", _YAML, _checkpoint),
    "question": ("q-0.json", _sample("q-*.json"), read_question),
    "links": ("a.md", _OTHER, lambda p: list(damage(p.parent, p, read_document(p)))),
    "time": ("time.txt", "Mon, 2 Mar 2026 10:00:00 +0100 (CET)", _text(time_or_none)),
    "page": ("a.md", _OTHER, lambda p: [each.content.plain for each in document(p, 60)]),
}
