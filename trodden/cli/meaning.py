"""`meaning`."""

from dataclasses import asdict

import click

from store.handles.meaning import MeaningHandle, MeaningStatus
from store.result import Result
from store.words import count
from trodden.cli.common import json_option, open_project, print_warnings, report, writes
from trodden.cli.progress import now_doing


@click.group("meaning")
def meaning_command() -> None:
    """Compare ideas by meaning too, with a small local model. Needs trodden[meaning]."""


@meaning_command.command("install")
@writes
def install_command(as_json: bool) -> None:
    """Download the model (24 MB) from Hugging Face, for all your projects."""
    now_doing("Downloading")
    _show(_meaning().install(), as_json)


@meaning_command.command("index")
@writes
def index_command(as_json: bool) -> None:
    """Embed all of this project. A large one needs this once."""
    _show(_meaning().index(lambda done, total: now_doing(f"Embedded {done} of {total}")), as_json)


@meaning_command.command("status")
@json_option
def status_command(as_json: bool) -> None:
    """Say whether meaning is on, and how much of this project is not embedded yet."""
    _show(_meaning().status(), as_json)


@meaning_command.command("remove")
@writes
def remove_command(as_json: bool) -> None:
    """Delete the model, and compare only words again."""
    _show(_meaning().remove(), as_json)


def _meaning() -> MeaningHandle:
    return open_project(or_repository=True).meaning


def _show(result: Result[MeaningStatus], as_json: bool) -> None:
    status = print_warnings(result)
    report(as_json, asdict(status) | {"folder": str(status.folder)}, _described(status))


def _described(status: MeaningStatus) -> str:
    if not status.installed:
        return "Meaning is off. `trodden meaning install` downloads the model."
    if not status.usable:
        return f"Meaning is off: the model in {status.folder} cannot be used."
    lines = [f"Meaning is on, with {status.model} in {status.folder}."]
    if status.waiting:
        lines.append(f"`trodden meaning index` embeds {count(status.waiting, 'new item')} here.")
    return "\n".join(lines)
