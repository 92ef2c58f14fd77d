"""`doctor` and `restore`."""

import click

from store.files.paths import relative
from store.sources.journal.entry import entry_json
from store.words import count
from trodden.agents.setup import connections
from trodden.cli.common import (
    complete_slug,
    completer,
    confirm,
    json_option,
    open_project,
    print_warnings,
    problem_option,
    report,
    show_diff,
    writes,
    yes_option,
)


@click.command("doctor")
@click.option(
    "--fix", "repair", is_flag=True, help="Rebuild front matter, and mend stale pointers."
)
@click.option("--problem", "slug", shell_complete=complete_slug, help="Only this problem's files.")
@json_option
@yes_option
def doctor_command(repair: bool, slug: str | None, as_json: bool, yes: bool) -> int:
    """Report what is wrong in the project's files. The exit status is 1 if anything is."""
    project = open_project()
    root, doctor = project.root, project.doctor
    findings = doctor.examine(slug or "")
    planned = doctor.repairs(findings) if repair else []
    fixed = [relative(root, each.path) for each in planned]
    if planned:
        for name, each in zip(fixed, planned, strict=True):
            show_diff(name, each.before, each.after, err=as_json)
        confirm(f"Change {count(len(planned), 'file')}, keeping a backup?", yes)
        for each in planned:
            print_warnings(each.make())
        findings = doctor.examine(slug or "")
    listed = [
        {"path": relative(root, f.path), "line": f.line, "message": f.cause, "fixable": f.fixable}
        for f in findings
    ]
    lines = [f"Fixed {path}" for path in fixed]
    lines += ["{path}:{line}: {message}".format(**item) for item in listed]
    repairable = sum(finding.fixable for finding in findings)
    hint = f" `trodden doctor --fix` repairs {repairable}." if repairable else ""
    lines.append(f"{count(len(findings), 'finding')}.{hint}" if findings else "Nothing is wrong.")
    connected = connections(root) | {"git": ["merge driver"] if project.git.is_connected() else []}
    for client, parts in connected.items():
        if parts:
            lines.append(f"{client}: connected ({', '.join(parts)})")
        else:
            lines.append(f"{client}: not connected; `trodden setup {client}` connects it")
    report(as_json, {"findings": listed, "fixed": fixed, "connected": connected}, "\n".join(lines))
    return 1 if findings else 0


@click.command("restore")
@click.argument(
    "reference",
    metavar="ID",
    default="",
    shell_complete=completer(lambda c: [each.entry.id for each in open_project(c).doctor.lost()]),
)
@click.option("--all", "everything", is_flag=True, help="Every entry that has gone missing.")
@click.option("--accept", is_flag=True, help="Accept the deletion instead, and stop reporting it.")
@problem_option
@writes
def restore_command(
    reference: str, everything: bool, accept: bool, slug: str | None, as_json: bool
) -> None:
    """Bring back an entry that has gone missing from a journal.

    It gets a new number if its own has been used again. `trodden doctor` lists what is missing.
    """
    if bool(reference) == everything:
        raise click.UsageError("Give an ID, or --all.")
    doctor = open_project().doctor
    lost = doctor.lost(reference, slug or "")
    if accept:
        print_warnings(doctor.accept_loss(lost))
        entries = [(each.problem, each.entry) for each in lost]
    else:
        entries = print_warnings(doctor.restore(lost))
    data = [entry_json(entry, problem) for problem, entry in entries]
    verb = "Accepted the deletion of" if accept else "Restored"
    lines = [f"{verb} {problem}/{entry.id}: {entry.title}" for problem, entry in entries]
    one = reference and len(data) == 1
    report(as_json, data[0] if one else data, "\n".join(lines) or "Nothing is missing.")
