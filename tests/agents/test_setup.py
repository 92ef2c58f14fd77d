import json
import tomllib

import pytest

from tests.helpers import run, run_json, write

HOOKS = '{\n\t"model": "x",\n\t"hooks": {"SessionStart": [{"hooks": [{"command": "mine"}]}]}\n}'
THEIRS = {
    ".mcp.json": '{"mcpServers": {"other": {"command": "other"}}}\n',
    ".claude/settings.json": HOOKS,
    ".codex/hooks.json": HOOKS,
    ".codex/config.toml": '# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.other]\r\ncommand = "o"',
    "CLAUDE.md": "\ufeff# Mine\r\n",
    "AGENTS.md": "# Mine",
}


def files(root):
    paths = (p for p in root.rglob("*") if p.is_file() and ".trodden" not in p.parts)
    return {path: path.read_bytes() for path in paths}


@pytest.mark.parametrize("theirs", [{}, THEIRS], ids=["fresh", "configured"])
@pytest.mark.parametrize("client", ["claude", "codex"])
def test_setup_shows_first_runs_twice_and_is_undone_exactly(project, client, theirs):
    for name, text in theirs.items():
        write(project / name, text)
    before = files(project)
    assert "trodden hook session-start" in run(project, "setup", client, "--dry-run").stdout
    assert "--yes" in run(project, "setup", client, status=1).stderr
    assert files(project) == before

    run(project, "setup", client, "--yes")
    assert not run_json(project, "setup", client, "--yes")["written"]
    assert run_json(project, "doctor")["connected"][client] == ["mcp", "hooks", "instructions"]
    servers = (
        json.loads((project / ".mcp.json").read_text())["mcpServers"]
        if client == "claude"
        else tomllib.loads((project / ".codex/config.toml").read_text())["mcp_servers"]
    )
    assert servers["trodden"]["args"] == ["mcp"] and ("other" in servers) == bool(theirs)

    run(project, "setup", client, "--remove", "--yes")
    assert files(project) == before


def test_a_file_that_cannot_be_read_stops_setup_before_any_write(project):
    write(project / ".claude/settings.json", "{oops")
    before = files(project)
    assert (
        "settings.json: invalid JSON" in run(project, "setup", "claude", "--yes", status=1).stderr
    )
    assert files(project) == before
