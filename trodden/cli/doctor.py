"""`doctor`."""

import click

from store.doctor import examine, fix
from store.errors import TroddenError
from store.files.paths import relative
from store.journal.problems import NO_PROJECT
from store.project import is_project
from store.words import count, printable
from trodden.agents.setup import connections
from trodden.cli.common import confirm, heard, json_option, project_root, report, yes_option


@click.command("doctor")
@click.option("--fix", "repair", is_flag=True, help="Rebuild front matter from the entries.")
@json_option
@yes_option
def doctor_command(repair: bool, as_json: bool, yes: bool) -> int:
    """Report what is wrong in the project's files. The exit status is 1 if anything is."""
    root = project_root()
    if not is_project(root):
        raise TroddenError(NO_PROJECT)
    findings, fixed = examine(root), []
    if repair and (fixable := [finding for finding in findings if finding.fixable]):
        for finding in fixable:
            click.echo(
                printable(f"To fix: {relative(root, finding.path)}: {finding.cause}"), err=True
            )
        confirm(f"Fix {count(len(fixable), 'finding')}, keeping a backup?", yes)
        fixed = [relative(root, path) for path in heard(fix(root, findings))]
        findings = examine(root)
    listed = [
        {"path": relative(root, f.path), "line": f.line, "message": f.cause, "fixable": f.fixable}
        for f in findings
    ]
    lines = [f"Fixed {path}" for path in fixed]
    lines += ["{path}:{line}: {message}".format(**item) for item in listed]
    repairable = sum(finding.fixable for finding in findings)
    hint = f" `trodden doctor --fix` repairs {repairable}." if repairable else ""
    lines.append(f"{count(len(findings), 'finding')}.{hint}" if findings else "Nothing is wrong.")
    connected = connections(root)
    lines += [
        f"{client}: connected ({', '.join(parts)})"
        if parts
        else f"{client}: not connected; `trodden setup {client}` connects it"
        for client, parts in connected.items()
    ]
    report(as_json, {"findings": listed, "fixed": fixed, "connected": connected}, "\n".join(lines))
    return 1 if findings else 0
