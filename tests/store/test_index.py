"""Whatever becomes of the index, every answer is the one that the files give."""

import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from store.check.report import check_json
from store.index import storing
from store.views.search import result_json
from tests.forking import Child
from tests.helpers import entry, entry_text, journal_path, write, write_project
from trodden import Project

INDEX = ".trodden/index.sqlite"


def answers(root):
    project = Project(root)
    return (
        check_json(project.check("Bound the tail of the sum by an integral")),
        [result_json(root, result) for result in project.search("integral").results],
        project.attempts(),
        project.snapshot().current.journal.entries,
    )


def overwrite_keeping_time(path, data):
    before = path.stat()
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def flip_bytes(path):
    data, rng = bytearray(path.read_bytes()), random.Random(0)
    for _ in range(300):
        data[rng.randrange(4096, len(data))] ^= 1
    overwrite_keeping_time(path, data)


def delete_rows(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM items")


def put_a_folder(path):
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"no database " * 500),
        lambda path: os.truncate(path, path.stat().st_size // 2),
        flip_bytes,
        delete_rows,
        put_a_folder,
    ],
)
def test_a_damaged_index_changes_no_answer(project, damage):
    before = answers(project)
    assert before[0]["verdict"] == "repeat" and before[1]
    damage(project / INDEX)
    assert answers(project) == before


def test_a_busy_index_is_not_waited_for_and_is_left_alone(project):
    answers(project)
    write_project(project, entry("PROOF-001", "Sieve out the squares"))
    with closing(sqlite3.connect(project / INDEX)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        inode = (project / INDEX).stat().st_ino
        assert Project(project).check("Sieve out the squares").verdict == "repeat"
        assert (project / INDEX).stat().st_ino == inode


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".math/problems/sums/JOURNAL.md", None),
        (".math/problems/sums/PROOF.md", "# Proof\n\nBy an integral.\n"),
        (".claude/checkpoints/a.md", "# Checkpoint: an integral\n"),
        ("DEAD_ENDS.md", "## An integral\n- Why it failed: it diverges\n"),
    ],
)
def test_an_edit_that_keeps_size_and_time_is_seen(project, name, text):
    path, door = project / name, Project(project)
    if text:
        write(path, text)
    assert door.search("elephant").total == 0
    overwrite_keeping_time(path, path.read_bytes().replace(b"integral", b"elephant"))
    assert door.search("elephant").total and Project(project).search("elephant").total


def test_an_updated_index_answers_as_a_new_one_does(project):
    log = write(project / "DEAD_ENDS.md", "## An integral bound\n- Why it failed: it diverges\n")
    write_project(project, entry("PROOF-001", "Another integral"), slug="other")
    answers(project)
    path = journal_path(project)
    write(path, path.read_text().replace("Compare with", "Weigh against"))
    write(log, "## A new integral\n- Why it failed: too slow\n\n" + log.read_text())
    shutil.rmtree(journal_path(project, "other").parent)
    updated = answers(project)
    (project / INDEX).unlink()
    assert answers(project) == updated


def test_only_what_changed_is_indexed_again(project, monkeypatch):
    answers(project)
    indexed, words = [], storing.indexed_words
    monkeypatch.setattr(storing, "indexed_words", lambda text: indexed.append(text) or words(text))
    path = journal_path(project)
    write(path, f"{path.read_text()}\n{entry_text(entry('NOTE-001', 'Newcomer'))}")
    assert Project(project).search("newcomer").total == 1
    assert len(indexed) == 2  # its title and its body


def test_processes_that_start_together_agree(project):
    children = [Child(project, answers, project) for _ in range(4)]
    results = [child.result() for child in children]
    assert results == [answers(project)] * 4


def test_only_its_owner_can_read_it_and_a_link_is_not_written_through(project, tmp_path):
    answers(project)
    assert (project / INDEX).stat().st_mode & 0o077 == 0
    outside = write(tmp_path / "outside", "")
    (project / INDEX).unlink()
    (project / INDEX).symlink_to(outside)
    assert answers(project)[0]["verdict"] == "repeat" and outside.read_text() == ""
