"""`hypothesis`: competing explanations, their evidence, red flags and coherence checks."""

from collections import Counter

import click

from store.sources.analyses.trackers import hypotheses, reports
from store.sources.analyses.trackers.contents import Tracker
from store.sources.analyses.trackers.hypotheses import PRESETS, read_hypotheses, read_tracker
from store.sources.analyses.trackers.records import Json
from store.sources.analyses.trackers.verdicts import CATEGORIES, SEVERITIES, judge
from store.words import count, one_line
from trodden.cli import trackers
from trodden.cli.common import json_option, report
from trodden.cli.trackers import load, target, writes

complete_id = trackers.ids_in(read_hypotheses)


@click.group("hypothesis")
@trackers.file_option(hypotheses.FILE_NAME)
def hypothesis_command() -> None:
    """Track competing hypotheses, and weigh evidence by Bayes's rule."""


@hypothesis_command.command("add")
@click.argument("text")
@trackers.prior_option
@click.option("--phase", default="P0", metavar="PHASE", help="Where it arose. Default: P0.")
@writes
def add(text: str, prior: float, phase: str, as_json: bool) -> None:
    """Add a hypothesis."""
    done = hypotheses.add_hypothesis(*target(), text, prior, phase)
    trackers.report_estimate(as_json, "Added", done)


@hypothesis_command.command("update")
@click.argument("id", shell_complete=complete_id)
@click.argument("evidence")
@trackers.ratio_options(PRESETS)
@writes
def update(id: str, evidence: str, preset: str | None, lr: float | None, as_json: bool) -> None:
    """Weigh a piece of evidence for or against a hypothesis."""
    ratio = trackers.chosen_ratio(PRESETS, preset, lr)
    trackers.report_evidence(as_json, hypotheses.update_hypothesis(*target(), id, evidence, ratio))


@hypothesis_command.command("compare")
@click.argument("a", shell_complete=complete_id)
@click.argument("b", shell_complete=complete_id)
@json_option
def compare(a: str, b: str, as_json: bool) -> None:
    """Say which of two hypotheses is likelier, and by how much."""
    found = hypotheses.compare_hypotheses(load(read_hypotheses), a, b)
    pair = (found.favoured, found.other)
    tied = found.ratio == 1
    value = {
        "favoured": None if tied else found.favoured.id,
        "posterior_ratio": found.ratio,
        "strength": found.strength,
        "hypotheses": [each.stored for each in pair],
    }
    how = "as likely as" if tied else f"{found.ratio:,.2f} times as likely as"
    lead = "no lead" if tied else f"a {found.strength} lead"
    summary = one_line(f"{found.favoured.id} is {how} {found.other.id}: {lead}.")
    report(as_json, value, f"{summary}\n{reports.bullets(map(reports.estimate_line, pair))}")


@hypothesis_command.command("rename")
@click.argument("id", shell_complete=complete_id)
@click.argument("text")
@writes
def rename(id: str, text: str, as_json: bool) -> None:
    """Reword a hypothesis. Its evidence stays."""
    trackers.report_estimate(as_json, "Renamed", hypotheses.rename_hypothesis(*target(), id, text))


@hypothesis_command.command("remove")
@click.argument("id", shell_complete=complete_id)
@writes
def remove(id: str, as_json: bool) -> None:
    """Delete a hypothesis and its evidence. Its ID is not used again."""
    trackers.report_estimate(as_json, "Removed", hypotheses.remove_hypothesis(*target(), id))


def _concerns_json(tracker: Tracker) -> Json:
    return {
        "red_flags": [flag.stored for flag in tracker.flags],
        "coherence_checks": [trackers.check_json(check) for check in tracker.checks],
    }


def _concerns(tracker: Tracker) -> list[str]:
    return [
        reports.section("Red flags", map(reports.flag_line, tracker.flags)),
        reports.section("Coherence checks", map(reports.check_line, tracker.checks)),
    ]


@hypothesis_command.command("report")
@click.option("-v", "--verbose", is_flag=True, help="Show each hypothesis's evidence too.")
@json_option
def report_(verbose: bool, as_json: bool) -> None:
    """Show the hypotheses, likeliest first."""
    tracker = load(read_tracker)
    found = tracker.hypotheses
    text = reports.document(
        "Hypotheses",
        reports.estimates_table(found, "Phase", "Statement")
        if found
        else "No hypotheses yet. Add one with `trodden hypothesis add TEXT`.",
        *(reports.evidence_trails(found) if verbose else ()),
        *(_concerns(tracker) if tracker.flags or tracker.checks else ()),
    )
    report(as_json, {"hypotheses": [h.stored for h in found], **_concerns_json(tracker)}, text)


@hypothesis_command.command("verdict")
@click.option("--full", is_flag=True, help="Show the flags and checks behind it too.")
@json_option
def verdict(full: bool, as_json: bool) -> None:
    """Give the verdict that follows from the red flags and coherence checks."""
    tracker = load(read_tracker)
    found = judge(tracker.flags, tracker.checks)
    text = "\n\n".join([reports.verdict_line(*found), *(_concerns(tracker) if full else ())])
    report(as_json, {**found._asdict(), **_concerns_json(tracker)}, text)


@hypothesis_command.group("flag")
def flag() -> None:
    """Add, remove, list and count red flags."""


@flag.command("add", epilog=trackers.FLAG_CATEGORIES)
@trackers.flag_parameters
@writes
def flag_add(category: str, description: str, severity: str, as_json: bool) -> None:
    """Raise a red flag."""
    done = hypotheses.add_flag(*target(), category, description, severity)
    trackers.report_flag(as_json, "Added", done)


@flag.command("remove")
@click.argument("id", shell_complete=trackers.ids_in(lambda path: read_tracker(path).flags))
@writes
def flag_remove(id: str, as_json: bool) -> None:
    """Withdraw a red flag."""
    trackers.report_flag(as_json, "Removed", hypotheses.remove_flag(*target(), id))


@flag.command("report")
@json_option
def flag_report(as_json: bool) -> None:
    """List the red flags."""
    flags = load(read_tracker).flags
    text = reports.bullets(map(reports.flag_line, flags), "No red flags.")
    report(as_json, [each.stored for each in flags], text)


@flag.command("count")
@json_option
def flag_count(as_json: bool) -> None:
    """Count the red flags, by category and by severity."""
    flags = load(read_tracker).flags
    categories = Counter(each.category for each in flags)
    severities = Counter(each.severity for each in flags)
    value = {
        "total": len(flags),
        "by_category": {**dict.fromkeys(CATEGORIES, 0), **categories},
        "by_severity": {**dict.fromkeys(SEVERITIES, 0), **severities},
    }
    lines = [
        one_line(f"By {what}: " + ", ".join(f"{name} {n}" for name, n in counts.most_common()))
        for what, counts in (("category", categories), ("severity", severities))
        if counts
    ]
    report(as_json, value, "\n".join([count(len(flags), "red flag"), *lines]))


@hypothesis_command.command("coherence")
@trackers.check_parameters
@writes
def coherence(name: str, passed: bool, failed: bool, notes: str, as_json: bool) -> None:
    """Record a coherence check, such as data-task-match."""
    passed = trackers.chosen_result(passed, failed)
    trackers.report_check(as_json, hypotheses.add_check(*target(), name, passed, notes))


@hypothesis_command.command("coherence-report")
@json_option
def coherence_report(as_json: bool) -> None:
    """List the coherence checks."""
    checks = load(read_tracker).checks
    text = reports.bullets(map(reports.check_line, checks), "No coherence checks.")
    report(as_json, [trackers.check_json(check) for check in checks], text)
