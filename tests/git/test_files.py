"""Merging the configuration, the state and the consolidated files."""

import json
from pathlib import Path

from store.workflows.merging.config import merge_config
from store.workflows.merging.documents import merge_consolidated, merge_state
from store.workflows.merging.lines import Three, marked


def config(current, *problems, archived=()):
    records = [
        {"slug": s, "title": t, "last_active": f"2026-01-0{d}T10:00:00Z"} for s, t, d in problems
    ]
    value = {"current_problem": current, "problems": records}
    return json.dumps(value | {"archived": [{"slug": s} for s in archived]}, indent=4) + "\n"


def merged_config(*texts, rebasing=False):
    return marked(merge_config(Three(*texts), Path("config.json"), rebasing))


def test_the_configuration_merges_by_slug_and_keeps_the_persons_own_problem():
    base = config("a", ("a", "A", 1))
    ours, theirs = (
        config("b", ("a", "A", 2), ("b", "B", 2)),
        config("c", ("a", "Z", 3), ("c", "C", 3)),
    )
    problems = ("a", "Z", 3), ("b", "B", 2), ("c", "C", 3)
    assert merged_config(base, ours, theirs) == config("b", *problems)
    assert merged_config(base, ours, theirs, rebasing=True) == config("c", *problems)


def test_archiving_wins_over_resuming():
    base = config("b", ("a", "A", 1), ("b", "B", 1))
    ours, theirs = (
        config("a", ("a", "A", 2), ("b", "B", 1)),
        config("b", ("b", "B", 1), archived="a"),
    )
    assert merged_config(base, ours, theirs) == theirs


def test_two_titles_conflict_on_one_line():
    ours, theirs = (
        config("a", ("a", "X", 1), ("b", "B", 1)),
        config("a", ("a", "Y", 1), ("c", "C", 1)),
    )
    text = merged_config(config("a", ("a", "A", 1)), ours, theirs)
    inside = text[text.index("<<<<<<<") : text.rindex(">>>>>>>")]
    assert "".join(inside.split()) == '<<<<<<<ours"title":"X",======="title":"Y",'


def state(count, *days, now="DEFINED"):
    rows = "".join(f"| 2026-01-0{day}T10:00:00Z | Resumed | Day {day} |\n" for day in days)
    return (
        f"---\ncurrent_state: {now}\nsession_count: {count}\n---\n\n# State\n\n## History\n\n"
        f"| Timestamp | Event | Details |\n|---|---|---|\n{rows}"
    )


def test_sessions_add_up_and_the_history_is_in_time_order():
    def merged(*texts):
        return marked(merge_state(Three(*texts)))

    base = state(1, 1)
    assert merged(base, state(3, 1, 2, 4), state(2, 1, 3, now="X")) == state(4, 1, 2, 3, 4, now="X")
    assert merged(base, state(2, 1, 3), state(2, 1, 2)) == state(3, 1, 2, 3)
    assert merged(base, state(3, 1, 2, 3), state(2, 1, 2)) == state(3, 1, 2, 3)
    assert merged("", state(1, 2), state(1, 1)) == state(2, 1, 2)
    assert "ours\ncurrent_state: X\n===" in merged(base, state(1, 1, now="X"), state(1, 1, now="Y"))


def test_consolidated_sections_are_newest_first():
    def findings(*days):
        sections = (f"\n## analysis_2026-01-0{d}_ab\n### Index\nFound on {d}.\n" for d in days)
        return "# Consolidated Findings\n" + "".join(sections)

    texts = Three(findings(1), findings(4, 2, 1), findings(3, 1))
    assert marked(merge_consolidated(texts)) == findings(4, 3, 2, 1)
    assert marked(merge_consolidated(Three("", findings(1), findings(2)))) == findings(2, 1)
