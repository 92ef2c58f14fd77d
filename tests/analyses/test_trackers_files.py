"""Tracker files that are old, damaged, linked, or in use by other programs."""

import json
import os
import subprocess
import sys
from copy import deepcopy

import pytest

from store.errors import TroddenError
from store.files import local
from store.files.text import Unreadable
from store.sources.analyses.trackers import beliefs, files, hypotheses, rapid
from store.sources.analyses.trackers.hypotheses import add_hypothesis, read_hypotheses
from tests.helpers import CHECKOUT, PATIENCE, write

OLD = {"id": "H4", "statement": "Old", "prior": 0.5, "posterior": 0.5, "status": "ACTIVE"}
TRACKERS = [
    (read_hypotheses, add_hypothesis),
    (beliefs.read_beliefs, beliefs.add_belief),
    (rapid.read_rapid, lambda *given: rapid.start_assessment(*given, force=True)),
]
needs_flock = pytest.mark.skipif(sys.platform == "win32", reason="flock")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tracker.json"


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=CHECKOUT, stdin=pipe, stdout=pipe, text=True)


def test_a_missing_file_reads_as_empty_and_stays_missing(tmp_path, path):
    assert [read(path) for read, _ in TRACKERS] == [(), (), None]
    assert os.listdir(tmp_path) == []


def test_an_old_bare_list_can_be_continued(tmp_path, path):
    write(path, json.dumps([OLD]))
    assert [each.id for each in read_hypotheses(path)] == ["H4"]
    assert hypotheses.update_hypothesis(tmp_path, path, "H4", "Seen", 3).value.posterior == 0.75
    assert add_hypothesis(tmp_path, path, "New").value.id == "H5"
    assert json.loads(path.read_text())["_next_hypothesis_id"] == 6


def test_an_id_is_never_reused_even_if_the_counter_is_behind(tmp_path, path):
    write(path, json.dumps({"hypotheses": [OLD], "_next_hypothesis_id": 2}))
    hypotheses.remove_hypothesis(tmp_path, path, "H4")
    assert add_hypothesis(tmp_path, path, "New").value.id == "H5"


def test_an_edit_keeps_every_other_byte_and_the_mode(tmp_path, path):
    add_hypothesis(tmp_path, path, "Before")
    text = path.read_text().replace('"phase"', '"mine": [1.50, "\\u00e9"], "phase"')
    write(path, "\ufeff" + text.replace("\n", "\r\n")).chmod(0o640)
    before = path.read_bytes().split(b"\n")
    hypotheses.rename_hypothesis(tmp_path, path, "H1", "After")
    changed = [line for line in path.read_bytes().split(b"\n") if line not in before]
    assert [line.split(b'"')[1] for line in changed] == [b"statement", b"updated"]
    assert path.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(("read", "add"), TRACKERS)
@pytest.mark.parametrize(
    "content",
    ["", '{"hypotheses": [{"id"', "null", "[1]", '{"name": "other"}', "[" * 5000, b"\1\2" * 50],
    ids=["empty", "cut", "null", "list", "foreign", "deep", "binary"],
)
def test_a_corrupt_file_is_reported_and_never_overwritten(tmp_path, path, read, add, content):
    before = write(path, content).read_bytes()
    with pytest.raises(Unreadable):
        read(path)
    with pytest.raises(Unreadable, match="left as it is"):
        add(tmp_path, path, "New")
    assert path.read_bytes() == before


@pytest.mark.parametrize("value", ["about half", float("nan"), True, 1.5, 10**309, None])
def test_a_wrong_number_is_named(path, value):
    write(path, json.dumps([{**OLD, "posterior": value}]))
    with pytest.raises(Unreadable, match=r"hypotheses\[0\]\.posterior should be"):
        read_hypotheses(path)


def damaged(value):
    """Copies of a JSON value, each with one part replaced."""
    yield from (None, "prose", -1, float("inf"), [[]], {"a": 1})
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for part in damaged(value[key]):
                copy = deepcopy(value)
                copy[key] = part
                yield copy


def test_no_damage_raises_anything_but_unreadable(tmp_path):
    one, two, three = ((tmp_path, tmp_path / name) for name in "abc")
    add_hypothesis(*one, "X")
    hypotheses.update_hypothesis(*one, "H1", "X", 2)
    hypotheses.add_flag(*one, "claims", "X")
    hypotheses.add_check(*one, "X", True)
    beliefs.add_belief(*two, "X")
    beliefs.add_baseline(*two, "X")
    beliefs.add_deviation(*two, "X")
    rapid.start_assessment(*three, "X")
    rapid.set_check(*three, "X", True)
    rapid.calibrate(*three, "auc", 0.8, "medical")
    for (read, _), (_, path) in zip(TRACKERS, (one, two, three), strict=True):
        for number, value in enumerate(damaged(json.loads(path.read_text()))):
            try:
                read(write(tmp_path / f"{path.name}{number}", json.dumps(value)))
            except Unreadable as error:
                assert error.cause


def test_a_write_waits_for_a_half_written_file(tmp_path, path, monkeypatch):
    whole = json.dumps([OLD])
    path.write_text(whole[:20])
    monkeypatch.setattr(files, "age", lambda _: 0)
    monkeypatch.setattr(files.time, "sleep", lambda _: path.write_text(whole))
    assert add_hypothesis(tmp_path, path, "New").value.id == "H5"


@pytest.mark.parametrize("name", ["tracker.json", "tracker.json.lock"])
def test_a_link_never_leads_a_write_out_of_the_project(tmp_path, name):
    (root := tmp_path / "project").mkdir()
    (root / name).symlink_to(tmp_path / "outside")
    with pytest.raises(TroddenError, match="leads outside"):
        add_hypothesis(root, root / "tracker.json", "New")
    assert os.listdir(tmp_path) == ["project"]


def test_a_named_link_stays_a_link(tmp_path, path):
    (link := tmp_path / "link.json").symlink_to(path)
    add_hypothesis(None, link, "New")
    assert link.is_symlink() and len(read_hypotheses(path)) == 1


def test_a_refusal_makes_no_folder(tmp_path):
    with pytest.raises(TroddenError, match="no hypothesis"):
        hypotheses.remove_hypothesis(None, tmp_path / "mistyped" / "h.json", "H1")
    assert os.listdir(tmp_path) == []


@needs_flock
def test_a_script_holding_the_lock_keeps_us_out(tmp_path, path, monkeypatch):
    script = (
        "import fcntl, sys\n"
        "lock = open(sys.argv[1] + '.lock', 'w')\n"
        "fcntl.flock(lock, fcntl.LOCK_EX)\n"
        "print('held', flush=True)\n"
        "sys.stdin.read()\n"
    )
    lock = tmp_path / "tracker.json.lock"
    with python(script, path) as holder, monkeypatch.context() as patch:
        assert holder.stdout.readline() == "held\n"
        inode = lock.stat().st_ino
        patch.setattr(local, "LOCK_SECONDS", 0)
        with pytest.raises(TroddenError, match="Another program has held"):
            add_hypothesis(tmp_path, path, "Too soon")
        assert not path.exists()
    assert add_hypothesis(tmp_path, path, "Now").value.id == "H1"
    # Were the lock's file deleted, a script waiting on it would hold a lock that nobody sees.
    assert lock.stat().st_ino == inode
    assert sorted(os.listdir(tmp_path)) == [path.name, lock.name]


def test_eight_writers_lose_nothing(tmp_path, path):
    add_hypothesis(tmp_path, path, "Shared")
    script = (
        "import sys, pathlib\n"
        "from store.sources.analyses.trackers.hypotheses import add_hypothesis, update_hypothesis\n"
        "path = pathlib.Path(sys.argv[1])\n"
        "print('ready', flush=True)\n"
        "sys.stdin.read()\n"
        "for n in range(4):\n"
        "    add_hypothesis(None, path, f'{sys.argv[2]}.{n}')\n"
        "    update_hypothesis(None, path, 'H1', f'{sys.argv[2]}.{n}', 1.1)\n"
    )
    writers = [python(script, path, number) for number in range(8)]
    assert [writer.stdout.readline() for writer in writers] == ["ready\n"] * 8
    for writer in writers:
        writer.stdin.close()
        writer.stdout.close()
    assert [writer.wait(PATIENCE) for writer in writers] == [0] * 8

    shared, *added = read_hypotheses(path)
    expected = [f"{writer}.{n}" for writer in range(8) for n in range(4)]
    assert sorted(each.statement for each in added) == expected
    assert [each.id for each in added] == [f"H{n}" for n in range(2, 34)]
    assert sorted(each.description for each in shared.evidence) == expected
    assert shared.posterior == pytest.approx(1.1**32 / (1 + 1.1**32))


@pytest.mark.parametrize("status", ["Refuted.", " ＲＥＦＵＴＥＤ"])
def test_a_status_and_a_counter_as_another_program_leaves_them(tmp_path, status):
    record = {"id": "H1", "statement": "s", "prior": 0.5, "posterior": 0.01, "status": status}
    path = tmp_path / "hypotheses.json"
    path.write_text(json.dumps({"hypotheses": [record], "_next_hypothesis_id": 4.0}))
    assert hypotheses.read_hypotheses(path)[0].status == "REFUTED"
    assert hypotheses.add_hypothesis(None, path, "Another").value.id == "H4"
