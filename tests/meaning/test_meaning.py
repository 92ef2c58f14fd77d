"""Meaning, with the real model. These tests download it."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from store.index.nearness import EMBEDDED_IN_PASSING
from store.meaning.installation import WEIGHTS, model_folder
from tests.helpers import run, run_json, write
from tests.tui.driving import in_loop, opened
from trodden import Project

DEAD_ENDS = (
    "Cache the results of database queries",
    "Shrink the photos before uploading",
    "Rewrite the parser in Rust",
)
PARAPHRASE = "Compress images"

pytestmark = pytest.mark.skipif("HF_HUB_OFFLINE" in os.environ, reason="needs the model's hub")


@pytest.fixture(scope="session")
def downloaded(tmp_path_factory):
    home = tmp_path_factory.mktemp("model")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("XDG_DATA_HOME", str(home))
        assert run_json(home, "meaning", "install")["usable"]
        return model_folder()


@pytest.fixture
def model(downloaded, own_home):
    return shutil.copytree(downloaded, model_folder())


def write_log(root, *titles):
    rows = "".join(f"discard\t{title}\n" for title in titles)
    write(root / "results.tsv", f"status\tdescription\n{rows}")
    return root


@pytest.fixture
def root(tmp_path):
    return write_log(tmp_path, *DEAD_ENDS)


def stored_vectors(root):
    with closing(sqlite3.connect(root / ".trodden" / "index.sqlite")) as database:
        return database.execute("SELECT count(*) FROM vectors").fetchone()[0]


def test_without_the_model_none_of_its_libraries_is_imported(root):
    script = (
        "import sys, trodden; project = trodden.Project.find(); "
        "project.check('Compress images'); project.search('images'); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    assert not {"numpy", "onnxruntime", "tokenizers", "huggingface_hub"} & set(modules)
    assert not run_json(root, "meaning", "status")["installed"]
    assert "trodden meaning install" in run(root, "meaning", "index", status=1).stderr
    assert not model_folder().exists()


def test_the_check_lists_a_paraphrase_without_calling_it_a_repeat(root, model):
    answer = run_json(root, "check", "--about", PARAPHRASE)
    assert answer["verdict"] == "clear"
    assert answer["nearest"][0]["title"] == DEAD_ENDS[1]
    assert answer["nearest"][0]["why"] == ["near in meaning"]
    assert not (root / ".trodden").exists()

    assert not run_json(root, "meaning", "remove")["installed"]
    assert run_json(root, "check", "--about", PARAPHRASE)["nearest"] == []


def test_search_gives_what_is_near_after_what_has_the_words(root, model):
    write_log(root, *DEAD_ENDS, "Compress images on the server")
    results = run_json(root, "search", PARAPHRASE)
    assert [(result["title"], result["by_meaning"]) for result in results] == [
        ("Compress images on the server", False),
        (DEAD_ENDS[1], True),
    ]
    assert f"{DEAD_ENDS[1]}  (near in meaning)" in run(root, "search", PARAPHRASE).stdout


def test_a_large_project_is_embedded_on_request_and_then_only_its_changes(root, model):
    titles = [*DEAD_ENDS, *(f"Use seed {number}" for number in range(EMBEDDED_IN_PASSING))]
    write_log(root, *titles)
    assert "trodden meaning index" in Project(root).check(PARAPHRASE).warnings[0]

    assert run_json(root, "meaning", "index")["waiting"] == 0
    before = stored_vectors(root)
    write_log(root, "Pay the staff more", *titles)  # which moves every other row
    answer = Project(root).check("Raise employees' salaries")
    assert (answer.nearest[0].title, answer.warnings) == ("Pay the staff more", ())
    assert stored_vectors(root) == before + 1
    assert Project(root).check("Raise employees' salaries") == answer

    write_log(root, *DEAD_ENDS)
    Project(root).meaning.index()
    assert stored_vectors(root) == before - EMBEDDED_IN_PASSING


def test_odd_text_is_compared_or_left_to_the_words(root, model):
    write_log(root, *DEAD_ENDS, "增加模型的深度")
    assert Project(root).check("减少学习率").nearest == []
    assert Project(root).search(f"{PARAPHRASE} \udcff").results[0].item.title == DEAD_ENDS[1]


def test_a_damaged_model_leaves_the_words_until_it_is_installed_again(root, model):
    (model / WEIGHTS).write_bytes(b"cut short")
    answer = run_json(root, "check", "--about", DEAD_ENDS[0])
    assert answer["verdict"] == "repeat"
    assert "could not be loaded" in answer["warnings"][0]
    event = json.dumps({"cwd": str(root), "prompt": DEAD_ENDS[0]})
    assert "could not be loaded" in run(root, "hook", "prompt", input=event).stdout

    assert run_json(root, "meaning", "install")["usable"]


def test_a_download_that_fails_leaves_nothing(root, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert "could not be downloaded" in run(root, "meaning", "install", status=1).stderr
    assert list(model_folder().parent.iterdir()) == []


@in_loop
async def test_the_app_marks_a_result_by_meaning(root, model):
    async with opened(root) as user:
        await user.press("ctrl+p", *PARAPHRASE)
        await user.sees("Shrink the photos", "near in meaning")
