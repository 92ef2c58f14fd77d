"""Past a limit a file is refused, under a 1 GB memory cap, and the rest of the project works."""

import json
import os
import random
import resource
import sys
from pathlib import Path

import pytest

from store.errors import TroddenError
from store.files import text
from store.files.json_files import parse_json
from store.files.safe import create
from store.files.text import MAX_LINE_BYTES, Unreadable, decode
from tests.forking import Child
from tests.guarantees.children import commands, limited
from tests.guarantees.kept import ANALYSIS, ASK, CLOSE, NOTE, unpack
from tests.helpers import journal_path, run, write

CAP = resource.RLIMIT_AS, 2**30
BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)
BRACKETS = "[" * 60_000 + "]" * 60_000

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")


def as_yaml(path, source):
    write(path, f"---\n{source}\n---\n\n# Title\n" if path.suffix == ".md" else source)


def sparse(path):
    write(path, "# Title\n")
    os.truncate(path, 4 * 2**30)


def nested_folders(path):
    """Deeper than Python recurses, and about as deep as a path can name."""
    for depth in range(1100):
        os.mkdir(f"{path}{'/d' * depth}")


HOSTILE = {
    "alias bomb": (lambda path: as_yaml(path, BOMB + "title: *a12"), ""),
    "nested YAML": (lambda path: as_yaml(path, f"tags: {BRACKETS}"), ""),
    "nested JSON": (lambda path: write(path, f'{{"a": {BRACKETS}}}'), ""),
    "4 GB": (sparse, "over the limit"),
    "long line": (lambda path: write(path, "# " + "x" * MAX_LINE_BYTES), "the limit"),
    "binary": (lambda path: write(path, random.Random(0).randbytes(50_000)), "binary data"),
    "pipe": (os.mkfifo, "not an ordinary file"),
    "link loop": (lambda path: path.symlink_to(path.name), "symbolic links"),
}
# Files that are spoilt together, a command that needs them, and those that `doctor` must name.
PLACES = {
    "journal": ([".math/problems/sums/JOURNAL.md"], [NOTE, ("log",), ASK], 1),
    "config": ([".math/config.json"], [NOTE, ("problem", "switch", "sums", "--yes")], 1),
    "problem documents": (
        [f".math/problems/sums/{name}.md" for name in ("PROBLEM", "STATE", "LITERATURE")],
        [("show", "sums"), ("resume", "sums", "--yes")],
        3,
    ),
    "analysis files": (
        [f"{ANALYSIS}/{name}.md" for name in ("state", "decisions", "observations", "progress")],
        [("analysis", "resume"), ("analysis", "decide", "a", "--reason", "b"), CLOSE],
        4,
    ),
    "plan and consolidated files": (
        [f"{ANALYSIS}/analysis_plan.md", "analyses/FINDINGS.md"],
        [("analysis", "gate"), ("analysis", "resume"), CLOSE],
        2,
    ),
    "pointers": (
        ["analyses/.current_analysis", "analyses/.session_dir"],
        [("analysis", "status"), ("analysis", "new", "Next")],
        2,
    ),
    "trackers": (
        [f"{ANALYSIS}/{name}.json" for name in ("hypotheses", "beliefs", "rapid_assessment")],
        [("hypothesis", "add", "a"), ("belief", "report"), ("rapid", "status")],
        3,
    ),
    "checkpoints": (
        [f".claude/checkpoints/{name}" for name in ("a.md", "b.json", "c.yaml", "latest.md")],
        [
            ("checkpoint", "show", "c.yaml"),
            ("checkpoint", "new", "Paused"),
            ("resume", "sums", "--yes"),
        ],
        3,
    ),
    "questions": ([".trodden/questions/q-0.json"], [("nudge", "show", "q-0"), ASK], 1),
    "local files": (
        [
            f".trodden/{name}"
            for name in (
                "format",
                "last-write",
                "entries.sqlite",
                "index.sqlite",
                "checkpoints/state.json",
                "apps/a",
            )
        ],
        [NOTE, ASK[:-2], ("resume", "sums", "--yes")],
        0,
    ),
    "locks": (
        [".trodden/write.lock", ".trodden/.gitignore", f"{ANALYSIS}/hypotheses.json.lock"],
        [NOTE, ("hypothesis", "add", "a")],
        0,
    ),
    "agent settings": (
        [".mcp.json", ".claude/settings.json", "CLAUDE.md", ".codex/config.toml", ".gitattributes"],
        [("setup", "claude", "--yes"), ("setup", "codex", "--yes")],
        0,
    ),
}
LISTS = [
    ("problem", "list"),
    ("analysis", "list"),
    ("checkpoint", "list"),
    ("nudge", "list", "--all"),
]


def listed(line):
    (result,) = commands((*line, "--json"))
    assert result.status == 0, result.output
    return json.loads(result.stdout)


def try_everything(lines):
    problems, analyses, checkpoints, questions = map(listed, LISTS)
    assert (len(problems), len(analyses), len(questions)) == (1, 1, 2)
    assert "Convergence proved" in [checkpoint["title"] for checkpoint in checkpoints]
    *sound, doctor = commands(*LISTS, ("search", "integral"), ("doctor",))
    assert [result for result in sound[:-1] if result.status] == []
    for result in commands(*lines):
        assert result.status in (0, 1) and "not enough memory" not in result.output, result.output
    return doctor.output


@linux
@pytest.mark.parametrize("hostile", HOSTILE)
@pytest.mark.parametrize("place", PLACES)
def test_a_hostile_file_is_refused_and_the_rest_works(kept, place, hostile):
    (names, lines, reported), (make, cause) = PLACES[place], HOSTILE[hostile]
    for path in (kept / name for name in names):
        path.parent.mkdir(exist_ok=True)
        path.unlink(missing_ok=True)
        make(path)
    report = Child(kept, limited, *CAP, try_everything, lines).result().splitlines()
    for name in names[:reported]:
        if cause or name.endswith(("json", "yaml", "JOURNAL.md")):
            assert any(line.startswith(name) and cause in line for line in report), report
    for name in names:  # do not leave gigabytes, even empty ones, among the temporary files
        (kept / name).unlink(missing_ok=True)


@linux
def test_folders_nested_too_deeply(tmp_path):
    root = unpack(tmp_path / "p")
    tops = [root / ANALYSIS / "d", root / ".claude/checkpoints/d", root / ".math/problems/sums/d"]
    for top in tops:
        nested_folders(top)
    try:
        report = Child(root, limited, *CAP, try_everything, [NOTE, CLOSE]).result()
    finally:
        for top in tops:  # `shutil.rmtree` recurses
            for depth in reversed(range(1100)):
                os.rmdir(f"{top}{'/d' * depth}")
    assert "/d/d:1: cannot be read" in report


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_the_longest_line(end):
    longest = b"x" * (MAX_LINE_BYTES - len(end) + 1)
    assert decode(end.join([b"a", longest, longest]), Path("f")).text.count("\n") == 2
    with pytest.raises(Unreadable, match="longer than the limit of 4 MB"):
        decode(end.join([b"a", longest + b"xx", b"b"]), Path("f"))


def test_the_deepest_json():
    assert parse_json("[" * 50 + "]" * 50, Path("f"))
    with pytest.raises(Unreadable, match="limit is 50"):
        parse_json('{"a":' * 51 + "1" + "}" * 51, Path("f"))


def test_nothing_is_written_that_could_not_be_read_again(kept):
    before = journal_path(kept).read_bytes()
    long = ("note", "Long", "--content", "x" * MAX_LINE_BYTES, "--insight", "So.")
    assert "could not be read again" in run(kept, *long, status=1).stderr
    assert journal_path(kept).read_bytes() == before
    with pytest.raises(TroddenError, match="over the limit of 16 MB"):
        create(kept, kept / "large.md", "x\n" * 2**23 + "x")


def test_a_large_text_is_the_same_in_parts(kept, monkeypatch):
    monkeypatch.setattr(text, "MAX_DOCUMENT_BYTES", 100)
    monkeypatch.setattr(text, "_PIECE", 7)
    path = journal_path(kept)
    data = write(path, path.read_bytes().replace(b"\n", b"\r\n")).read_bytes()
    parts, file = list(text.read_parts(path)), decode(data, path)
    assert (len(parts), "".join(parts)) == (5, file.text)
    assert text.splice(file, [text.Edit(4, 4, "é\n")])[0] == data[:5] + "é\r\n".encode() + data[5:]
