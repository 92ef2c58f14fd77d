"""What the `hypothesis`, `belief` and `rapid` commands share."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from store.files.text import Unreadable
from store.result import Result
from store.sources.analyses.folders import active_folder
from store.sources.analyses.trackers.bayes import Estimate, valid_ratio
from store.sources.analyses.trackers.files import with_advice
from store.sources.analyses.trackers.records import Json
from store.sources.analyses.trackers.reports import check_line, estimate_line, flag_line
from store.sources.analyses.trackers.verdicts import CATEGORIES, PASS, SEVERITIES, Check, Flag
from store.words import one_line
from trodden.cli.common import (
    Completer,
    accept_yes,
    among,
    completer,
    json_option,
    print_warnings,
    project_root,
    report,
    warn,
)

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

FLAG_CATEGORIES = f"CATEGORY is one of: {', '.join(CATEGORIES)}."


def _stacked(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def file_option(default_name: str) -> Callable[[F], F]:
    """The group's `--file`. It is only noted here, so that help works with no active analysis."""

    def note(context: click.Context, _: click.Parameter, given: str | None) -> None:
        if given == "":  # an unset shell variable must not fall back to some other file
            raise click.BadParameter("it is empty.")
        context.meta[__name__] = (given, default_name)

    return click.option(
        "--file",
        metavar="FILE",
        type=click.Path(readable=False),
        callback=note,
        expose_value=False,
        help=f"The tracker's file. Default: {default_name} in the active analysis.",
    )


def target(context: click.Context | None = None) -> tuple[Path | None, Path]:
    """The folder that a write must stay within, and the file. A named file may be anywhere."""
    context = context or click.get_current_context()
    given, default_name = context.meta[__name__]
    if given:
        return None, Path(os.path.expanduser(given))
    root = project_root(context)
    return root, active_folder(root) / default_name


def load(reader: Callable[[Path], T]) -> T:
    root, path = target()
    if root is None and not os.path.exists(path):
        warn([f"{path} does not exist."])
    try:
        return reader(path)
    except Unreadable as error:
        raise with_advice(path, error) from None


def ids_in(reader: Callable[[Path], Iterable[Estimate | Flag]]) -> Completer:
    return completer(lambda context: [each.id for each in reader(target(context)[1])])


def writes(function: F) -> F:
    return json_option(accept_yes(function))


prior_option = click.option(
    "--prior", type=float, default=0.5, metavar="P", help="Between 0 and 1. Default: 0.5."
)


def ratio_options(presets: Mapping[str, float]) -> Callable[[F], F]:
    listed = ", ".join(f"{name} ({ratio:g})" for name, ratio in presets.items())
    return _stacked(
        click.option(
            "--preset", metavar="NAME", shell_complete=among(presets), help=f"One of: {listed}."
        ),
        click.option(
            "--lr",
            type=float,
            metavar="X",
            help="The likelihood ratio: how much likelier the evidence is if this is true.",
        ),
    )


def chosen_ratio(presets: Mapping[str, float], preset: str | None, lr: float | None) -> float:
    if (preset is None) == (lr is None):
        click.get_current_context().fail("Give either --preset or --lr.")
    return valid_ratio(presets, preset, lr)


def flag_parameters(function: F) -> F:
    return _stacked(
        click.argument("category", shell_complete=among(CATEGORIES)),
        click.argument("description", metavar="TEXT"),
        click.option(
            "--severity",
            default="major",
            metavar="S",
            shell_complete=among(SEVERITIES),
            help=f"One of: {', '.join(SEVERITIES)}. Default: major.",
        ),
    )(function)


def check_parameters(function: F) -> F:
    return _stacked(
        click.argument("name", metavar="TYPE"),
        click.option("--pass", "passed", is_flag=True, help="The check passed."),
        click.option("--fail", "failed", is_flag=True, help="The check failed."),
        click.option("--notes", default="", help="What was found."),
    )(function)


def chosen_result(passed: bool, failed: bool) -> bool:
    if passed == failed:
        click.get_current_context().fail("Give either --pass or --fail.")
    return passed


def check_json(check: Check) -> Json:
    return {
        "check_type": check.name,
        "status": check.status,
        "passed": check.status == PASS,
        "notes": check.notes,
    }


def report_check(as_json: bool, done: Result[Check]) -> None:
    check = print_warnings(done)
    report(as_json, check_json(check), f"Recorded {check_line(check)}")


def report_flag(as_json: bool, verb: str, done: Result[Flag]) -> None:
    flag = print_warnings(done)
    report(as_json, flag.stored, f"{verb} {flag_line(flag)}")


def report_estimate(as_json: bool, verb: str, done: Result[Estimate]) -> None:
    estimate = print_warnings(done)
    report(as_json, estimate.stored, f"{verb} {estimate_line(estimate)}")


def report_evidence(as_json: bool, done: Result[Estimate]) -> None:
    estimate = print_warnings(done)
    last = estimate.evidence[-1]
    text = (
        f"Updated {estimate.id} {last.before:.3f} → {last.after:.3f} (LR {last.ratio:g}) "
        f"{estimate.status}: {estimate.statement}"
    )
    report(as_json, estimate.stored, one_line(text))
