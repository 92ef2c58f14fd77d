"""An installed Trodden carries its demo and styles, and works away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.util import find_spec

import pytest

from tests.helpers import CHECKOUT

SOURCES = ("pyproject.toml", "README.md", ".gitignore", "store", "tui", "trodden")
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
# With the build backend at hand, pip needs no network. Otherwise it fetches that alone.
QUICK = ["--no-deps", *(["--no-index", "--no-build-isolation"] if find_spec("hatchling") else [])]


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=180, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy of what a clone would hold, as it is in the working tree."""
    copy = tmp_path / "source"
    copy.mkdir()
    for name in SOURCES:
        if (CHECKOUT / name).is_dir():
            shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("*.pyc"))
        else:
            shutil.copy(CHECKOUT / name, copy)
    return copy


def wheel(source):
    call(*PIP, "wheel", *QUICK, "--wheel-dir", source / "dist", source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--message", "Everything"]):
        call(*git, *step)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_demo_works_once_installed(tmp_path, source, package):
    target = tmp_path / "installed"
    call(*PIP, "install", *QUICK, "--no-compile", "--target", target, package(source))
    shutil.rmtree(source)
    # With -S, Python finds the dependencies on this path, but not the editable checkout.
    path = os.pathsep.join([str(target), sysconfig.get_path("purelib")])
    environment = os.environ | {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    away = {"cwd": tmp_path, "env": environment}
    trodden = [sys.executable, "-S", target / "bin" / "trodden"]

    demo = json.loads(call(*trodden, "demo", "copy", "--json", **away))["path"]
    assert json.loads(call(*trodden, "-C", demo, "doctor", "--json", **away))["findings"] == []
    assert len(json.loads(call(*trodden, "-C", demo, "problem", "list", "--json", **away))) == 3
    assert list((tmp_path / "copy").glob(".claude/checkpoints/*.md"))
    assert (target / "tui" / "app.tcss").is_file()
