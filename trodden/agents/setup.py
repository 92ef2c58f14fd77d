"""Connecting Claude Code or Codex to a project, by changing only Trodden's part of its files."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from store.errors import TroddenError
from store.files.edits import apply_edits
from store.files.json_edits import json_edits
from store.files.json_files import Json, parse_object
from store.files.managed_blocks import change_as_shown, with_block, without_block
from store.files.paths import inside
from store.files.text import Unreadable, read_text

# Codex trusts a hook by its hash, so these command strings must never change.
EVENTS = {
    "SessionStart": "session-start",
    "UserPromptSubmit": "prompt",
    "PostToolUse": "post-edit",
    "PreCompact": "pre-compact",
    "PostCompact": "post-compact",
}
_EDIT_TOOLS = "Edit|Write|MultiEdit|apply_patch"
_BEGIN, _END = "<!-- trodden:begin -->", "<!-- trodden:end -->"
_INSTRUCTION = f"""{_BEGIN}
## Research memory (Trodden)

- Before starting on an idea, call the `check_dead_end` tool with a sentence about the plan, and
  for a proof its strategy and tags (or run `trodden check --about TEXT --ask`).
- If the decision is `pending`, show the researcher the nudge's text, and record their reply with
  `record_answer`. Silence is not approval. When retrying, give `retry_of`.
- Record a failure in the project's own log if it has one, or else with `record_failure`. In a
  research journal, record every significant attempt with `add_entry`.
- Before pausing or a risky step, call `save_checkpoint`. After losing context, call `resume`.
{_END}
"""
# The wait for a person is 45 seconds, and Codex's own limit has been as low as 60.
_CODEX_SERVER = """[mcp_servers.trodden]
command = "trodden"
args = ["mcp"]
tool_timeout_sec = 90
"""

# Takes a file's text, its path and whether to add or remove Trodden's part. Returns the new text.
Editor = Callable[[str, Path, bool], str]
JsonUpdate = Callable[[Json, Path], None]


def _json_editor(add_part: JsonUpdate, remove_part: JsonUpdate) -> Editor:
    def edit(text: str, path: Path, add: bool) -> str:
        old = parse_object(text, path) if text.strip() else {}
        new = deepcopy(old)
        if add:
            add_part(new, path)
        else:
            remove_part(new, path)
        if old and not new:  # the file held nothing else
            return ""
        return apply_edits(text, json_edits(text, old, new))

    return edit


def _member(data: Json, key: str, kind: type, path: Path) -> Any:
    """The list or dict under a key. An empty one is put there if the key is missing."""
    value = data.setdefault(key, kind())
    if not isinstance(value, kind):
        raise Unreadable(path, f"its '{key}' is not a JSON {'list' if kind is list else 'object'}")
    return value


def _add_server(data: Json, path: Path) -> None:
    server = {"command": "trodden", "args": ["mcp"], "alwaysLoad": True}
    _member(data, "mcpServers", dict, path).setdefault("trodden", server)


def _remove_server(data: Json, path: Path) -> None:
    servers = data.get("mcpServers")
    if isinstance(servers, dict) and "trodden" in servers:
        del servers["trodden"]
        if not servers:
            del data["mcpServers"]


def _is_our_hook(hook: Any, name: str) -> bool:
    return isinstance(hook, dict) and str(hook.get("command")).endswith(f"trodden hook {name}")


def _has_our_hook(group: Any, name: str) -> bool:
    """Each event has a list of groups, and each group has a list of hooks."""
    if not isinstance(group, dict) or not isinstance(group.get("hooks"), list):
        return False
    return any(_is_our_hook(hook, name) for hook in group["hooks"])


def _add_hooks(data: Json, path: Path) -> None:
    by_event = _member(data, "hooks", dict, path)
    for event, name in EVENTS.items():
        groups = _member(by_event, event, list, path)
        if any(_has_our_hook(group, name) for group in groups):
            continue
        hook = {"type": "command", "command": f"trodden hook {name}", "timeout": 10}
        if event == "PostToolUse":
            groups.append({"matcher": _EDIT_TOOLS, "hooks": [hook]})
        else:
            groups.append({"hooks": [hook]})


def _remove_hooks(data: Json, path: Path) -> None:
    """Remove Trodden's hooks, and whatever that leaves empty."""
    by_event = data.get("hooks")
    if not isinstance(by_event, dict):
        return
    for event, name in EVENTS.items():
        if event not in by_event:
            continue
        groups = _member(by_event, event, list, path)
        ours = [group for group in groups if _has_our_hook(group, name)]
        for group in ours:
            group["hooks"] = [hook for hook in group["hooks"] if not _is_our_hook(hook, name)]
            if not group["hooks"]:
                groups.remove(group)
            if not groups:
                del by_event[event]
            if not by_event:
                del data["hooks"]


def _edit_codex_server(text: str, path: Path, add: bool) -> str:
    import tomlkit

    try:
        document = tomlkit.parse(text)
        servers = document.get("mcp_servers", {})
        is_there = "trodden" in servers
        if is_there == add:
            return text
        # Plain text can be taken out again exactly. tomlkit is for where it would not do.
        if add:
            if not isinstance(servers, tomlkit.items.InlineTable):
                return with_block(text, _CODEX_SERVER)
            servers["trodden"] = tomlkit.parse(_CODEX_SERVER).unwrap()["mcp_servers"]["trodden"]
        else:
            if _CODEX_SERVER in text:
                return without_block(text, _CODEX_SERVER)
            del servers["trodden"]
    except (tomlkit.exceptions.TOMLKitError, TypeError) as error:
        raise Unreadable(path, f"invalid TOML: {error}") from None
    return tomlkit.dumps(document)


def _edit_instruction(text: str, path: Path, add: bool) -> str:
    block = re.search(rf"{_BEGIN}.*?{_END}\n?", text, re.S)
    old = block[0] if block else ""
    return with_block(text, _INSTRUCTION, old) if add else without_block(text, old)


# For each client and each part of its connection: the file, and how to edit it.
CLIENTS: dict[str, dict[str, tuple[str, Editor]]] = {
    "claude": {
        "mcp": (".mcp.json", _json_editor(_add_server, _remove_server)),
        "hooks": (".claude/settings.json", _json_editor(_add_hooks, _remove_hooks)),
        "instructions": ("CLAUDE.md", _edit_instruction),
    },
    "codex": {
        "mcp": (".codex/config.toml", _edit_codex_server),
        "hooks": (".codex/hooks.json", _json_editor(_add_hooks, _remove_hooks)),
        "instructions": ("AGENTS.md", _edit_instruction),
    },
}


@dataclass(frozen=True)
class Step:
    """A change to one file."""

    path: Path
    before: str
    after: str  # empty if the file held nothing but Trodden's part


def _step(path: Path, editor: Editor, add: bool) -> Step:
    before = read_text(path) if path.exists() else ""
    return Step(path, before, editor(before, path, add))


def plan(root: Path, client: str, add: bool) -> list[Step]:
    """The changes that would connect or disconnect a client. An unreadable file is an error."""
    steps = [_step(root / name, editor, add) for name, editor in CLIENTS[client].values()]
    changes = [step for step in steps if step.before != step.after]
    for step in changes:
        inside(root, step.path)  # raises if a link leads out of the project
    return changes


def carry_out(root: Path, step: Step) -> tuple[str, ...]:
    """Make one change, and return its warnings."""
    warnings = change_as_shown(root, step.path, step.before, step.after)
    if not step.after and step.path.parent != root:
        with suppress(OSError):  # the folder holds other files
            step.path.parent.rmdir()
    return warnings


def connections(root: Path) -> dict[str, list[str]]:
    """For each client, the parts that are in place."""

    def in_place(name: str, editor: Editor) -> bool:
        try:
            step = _step(root / name, editor, add=True)
        except TroddenError:
            return False
        if editor is _edit_instruction:
            return _BEGIN in step.before  # one in an earlier wording still works
        return step.before == step.after

    return {
        client: [part for part, (name, editor) in parts.items() if in_place(name, editor)]
        for client, parts in CLIENTS.items()
    }
