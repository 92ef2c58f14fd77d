"""Other tools' checkpoints."""

import json

import pytest

from store.files import times
from store.project import Project
from store.sources.checkpoints.meanings import meaning
from tests.checkpoints.making import FOLDER, brief, files, foreign, saved
from tests.helpers import write

PLAIN = "# Checkpoint: Kiln\n\nDate: 2026-03-07\n\n## Done\n- Dry\n\n## Next\n- Fire\n- Glaze\n"
SPELLINGS = {
    "pending": "Pending Tasks|📋 Next Steps|TODO|To-Do|Remaining Work|What's Left|Open threads"
    "|Not yet done|Work in Progress|Tasks to complete|Follow-ups|Up next|Outstanding|Backlog"
    "|Next steps to resume|Next: fix the failed runs|Decisions needed|Future work|Loose ends"
    "|nextSteps|pending_tasks|Files to create|미완료 작업|待完成|残タスク"
    "|Próximos passos|Offene Punkte",
    "completed": "Completed|✅ Progress Made (3 hours)|What we did|Accomplishments|Todos completed"
    "|Done (next: the tests)|Completed file changes|Phase 1 complete|완료된 작업|已完成|Erledigt",
    "dead_ends": "Failed Approaches (do NOT retry)|What didn't work|Ruled out",
    "artifacts": "Files Modified (1 file)|Open files",
    "next_step": "HOW TO RESUME|Next action",
    "requirements": "Completion criteria|Definition of done",
    "ignored": "What's deliberately NOT done|Not done (out of scope)",
    "": "Where we left off|Next.js setup|Block parser|Pull request|Spending",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_headings_are_matched_by_meaning(name):
    assert {h: meaning(h) for h in SPELLINGS[name].split("|") if meaning(h) != name} == {}


SHAPES = {
    "bold.md": "# Kiln\n**Saved:** 7 March 2026\n\n**Done:**\n- Dry\n\n"
    "**Next steps**\n1) Fire\n2) Glaze",
    "setext.md": "Kiln\n====\n\nDate: 2026-03-07\n\nDone\n----\n* Dry\n\n"
    "To do\n-----\n* Fire\n* Glaze",
    "plain.txt": "Title: Kiln\nDate: 2026-03-07\n\nDONE\n- Dry\n\nRemaining:\n- Fire\n- Glaze\n",
    "wrapped.md": "# Kiln\n## Metadata\n- **Created**: 2026-03-07\n## Progress\n"
    "### Completed\n- Dry\n"
    "### Remaining\n#### Today\n- Fire\n#### Afterwards\n- Glaze\n## Notes\n- Clay is dear\n",
    "table.md": "# Kiln\n| Field | Value |\n|--|--|\n| **Date** | 2026-03-07 |\n\n## Progress\n"
    "| # | Task | State |\n|-|-|-|\n| 1 | Dry | ✅ |\n| 2 | Fire | todo |\n| 3 | Glaze | ⏳ |",
    "across.md": "# Kiln\n| Date | Branch | By |\n|-|-|-|\n| 2026-03-07 | main | me |\n\n"
    "## Tasks\n- [x] Dry\n- [ ] Fire\n- [ ] Glaze\n",
    "headed.md": "# Kiln\n**By:** me | **Date:** 2026-03-07 10:00 IST\n"
    "## Done\nDry\n## Next Steps\n"
    "### 1. Fire\n- slowly\n### Glaze\nWith the blue.\n",
    "nested.md": "# Kiln\n## Next\n- ✅ Dry\n- Fire\n  - slowly\n    and evenly\n- Glaze\n"
    "```\n- code\n```\n\n---\n*Last updated: March 7, 2026*\n",
    "bullets.md": "# Kiln\n- Date: 2026-03-07\n- Done:\n  - Dry\n- Next:\n  - Fire\n  - Glaze\n",
    "ones.md": "---\ntitle: Kiln\ndate: 2026-03-07\n---\n# Done\n- Dry\n# Next\n- Fire\n- Glaze\n",
    "2026/03/07/s.md": "# 检查点：Kiln\n## 已完成\n1、Dry\n## 下一步\n1、Fire\n2、Glaze\n",
    "windows.md": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "wide.md": PLAIN.encode("utf-16"),
    "tasks.json": '{"git": {"name": "main", "status": "active"},'
    ' "meta": {"name": "Kiln", "savedAt":'
    ' 1772877600000}, "todos": [{"id": 1, "content": "Dry", "status": "completed"},'
    ' {"content": "Fire", "status": "in_progress"}, {"content": "Glaze", "done": false}]}',
    "log.json": '[{"title": "Old", "next": ["Dig"]}, {"title": "Kiln", "ts": "2026-03-07",'
    ' "done": ["Dry"], "next": ["Fire", "Glaze"]}]',
    "fenced.json": '```json\n// saved\n{"title": "Kiln", "date": "2026-03-07", "done": ["Dry"],'
    ' "next": ["Fire", "Glaze"],\n}\n```',
    "groups.yaml": "checkpoint:\n  title: Kiln\n  date: 2026-03-07\n  completed_count: 1\n"
    "  progress:\n    done: [Dry]\n  next_steps:\n    now: [Fire]\n    soon: [Glaze]\n",
    "keyed.yml": "name: Kiln\ncreated: 2026-03-07\nsteps:\n  Dry: done\n  Fire:\n"
    "    status: pending\n  Glaze:\n    status: pending\n",
    "invalid.yaml": "title: Kiln\ndate: 2026-03-07\nx: a: b\n"
    "done:\n  - Dry\nnext:\n  - Fire\n  - Glaze",
}


@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_says_the_same(tmp_path, name):
    found = foreign(tmp_path, name, SHAPES[name])
    assert (found.title, times.iso(found.created)[:10]) == ("Kiln", "2026-03-07")
    assert (found.completed, found.pending) == (("Dry",), ("Fire", "Glaze"))
    assert (found.id, found.status, bool(found.fault)) == (name, "unknown", "invalid" in name)


def test_a_list_of_tasks_is_a_checkpoint(tmp_path):
    tasks = [{"task": "Dry", "status": "done"}, {"task": "Fire", "status": "open"}]
    found = foreign(tmp_path, "tasks.json", json.dumps(tasks))
    assert (found.completed, found.pending) == (("Dry",), ("Fire",))


@pytest.mark.parametrize(
    ("name", "time"),
    [
        ("cp_20260307_1620.md", "2026-03-07T16:20:00Z"),
        ("2026-03-07T16-20-05-123Z.md", "2026-03-07T16:20:05Z"),
        ("cp-1772877600.md", "2026-03-07T10:00:00Z"),
        ("kiln-march-7-2026.md", "2026-03-07T00:00:00Z"),
        ("a1772877600f.md", None),
    ],
)
def test_a_date_may_be_only_in_the_name(tmp_path, name, time):
    created = foreign(tmp_path, name, "# Kiln\n").created
    assert (created and times.iso(created)) == time


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("**Status**: ⏸️ PAUSED", "paused"),
        ("## Status\nIn progress", "active"),
        ("## Status: Done", "completed"),
        ("Status: 80% complete", "unknown"),
        ("Status: Tests done, docs to come", "unknown"),
        ("## Build\nStatus: done", "unknown"),
    ],
)
def test_only_a_plain_status_counts(tmp_path, text, status):
    assert foreign(tmp_path, "a.md", f"# Kiln\n{text}\n").status == status


@pytest.mark.parametrize(
    ("name", "content", "counts"),
    [
        ("latest.md", PLAIN.replace("\n", "\r\n"), False),
        ("LATEST", "checkpoint-one", False),
        ("latest.txt", "gone-since.md\n", False),
        ("latest.md", "# Latest\n\n- See [this](checkpoint-one.md)\n", False),
        ("latest.json", json.dumps({"latest": "cp-9", "a": 1, "b": 2, "c": 3}, indent=2), False),
        ("latest.md", "# Glazes\nNext: edit notes.md\n", True),
        ("README.ko.md", PLAIN, False),
        ("_checkpoint-template.md", PLAIN, False),
        ("2026-03-07-fix-the-template.md", PLAIN, True),
        ("2026-03-07-latest-results.md", "See results.md", True),
    ],
)
def test_what_counts_as_a_checkpoint(tmp_path, name, content, counts):
    write(tmp_path / FOLDER / "checkpoint-one.md", PLAIN)
    write(tmp_path / FOLDER / name, content)
    assert {c.key for c in saved(tmp_path)} == {"checkpoint-one.md", *[name] * counts}


@pytest.mark.parametrize("target", ["one.md", "gone.md", "latest.md"])
def test_a_latest_link_is_left_out(tmp_path, target):
    write(tmp_path / FOLDER / "one.md", PLAIN).with_name("latest.md").symlink_to(target)
    assert [c.key for c in saved(tmp_path)] == ["one.md"]


def test_an_unreadable_file_has_its_cause_and_hides_no_other(tmp_path):
    contents = {"a.json": "{", "b.md": "", "c.md": bytes(range(9)) * 99, "d.md": PLAIN}
    faults = [foreign(tmp_path, name, content).fault for name, content in contents.items()]
    assert "invalid JSON at line 1" in faults[0] and "empty" in faults[1] and "binary" in faults[2]
    assert not faults[3] and len(saved(tmp_path)) == 4


def test_another_tools_file_is_never_rewritten(project):
    text = PLAIN.replace("Date:", "Status: paused\nProblem: it cracks\nWritten by: Claude\nDate:")
    found, before = foreign(project, "a.md", text), files(project / FOLDER)
    assert brief(project).next_action == "Fire"
    Project(project).checkpoints.set_status(found.key, "completed")
    assert saved(project)[0].status == "completed" and files(project / FOLDER) == before
