"""The manual keeps up with the product."""

import re
from importlib import import_module

import click
import pytest

from tests.helpers import CHECKOUT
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


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1], {})
    assert capsys.readouterr().out.startswith("repeat Warm up for 2% of the steps ()")
