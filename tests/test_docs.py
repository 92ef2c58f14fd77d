"""The manual keeps up with the product."""

import os
import re
import subprocess
from importlib import import_module

import click
import pytest

from tests.helpers import CHECKOUT, COMMAND, PATIENCE
from trodden.cli import cli
from tui import TABS
from tui.main_screen import MainScreen
from tui.widgets.bars import key_name

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def commands(group=cli, path="trodden"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")
        else:
            yield f"{path} {name}", command


@pytest.mark.parametrize(("path", "command"), commands(), ids=[path for path, _ in commands()])
def test_every_command_is_documented_and_has_help(path, command):
    assert re.search(rf"`{path}(?![\w-])", MANUAL)
    flags = [option.opts[0] for option in command.params if isinstance(option, click.Option)]
    assert [flag for flag in flags if not re.search(rf"{flag}(?![\w-])", MANUAL)] == []
    assert command.help
    assert all(option.help for option in command.params if isinstance(option, click.Option))


def test_every_key_is_documented():
    tabs = [getattr(import_module(f"tui.tabs.{name}"), f"{name.title()}Tab") for name in TABS]
    owners = {each for owner in (MainScreen, *tabs) for each in owner.__mro__}
    keys = {
        key
        for owner in owners
        if owner.__module__.startswith("tui.")
        for binding in vars(owner).get("BINDINGS", ())
        for key in (key_name(binding).replace("←→", "→"),)
    }
    assert len(keys) > 15
    assert {key for key in keys if f"`{key}`" not in MANUAL} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\(([^)#:]+)[#)]", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def examples(page, *languages):
    text = (CHECKOUT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```({'|'.join(languages)})\n(.*?)^```", text, re.S | re.M)


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for _, code in examples("python.md", "python"):
        exec(code, names)
    assert "Loss rose" in (tmp_path / "TRODDEN.md").read_text()


def test_the_tutorials_commands_print_what_it_shows(tmp_path, monkeypatch):
    """In a console block, a command follows "$ ", and a line of output may end in " ..."."""
    script, shown = [], []
    for language, block in examples("tutorial.md", "sh", "console"):
        for line in block.splitlines():
            if language == "sh" or line.startswith("$ "):
                script.append(line.removeprefix("$ "))
            else:
                shown.append(line.removesuffix(" ..."))
    monkeypatch.setenv("PATH", os.path.dirname(COMMAND[0]), prepend=os.pathsep)
    printed = subprocess.check_output(
        ["sh", "-ec", "\n".join(script)],
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        encoding="utf-8",
        timeout=2 * PATIENCE,
    )
    assert len(shown) > 10
    for line in shown:
        assert line in printed
        printed = printed.partition(line)[2]
