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

Editor = Callable[[str, Path, bool], str]  # the file's text, with Trodden's part added or removed


def _json_editor(update: Callable[[Json, Path, bool], None]) -> Editor:
    def edit(text: str, path: Path, add: bool) -> str:
        old = parse_object(text, path) if text.strip() else {}
        new = deepcopy(old)
        update(new, path, add)
        return apply_edits(text, json_edits(text, old, new)) if new or not old else ""

    return edit


def _member(data: Json, key: str, empty: Any, path: Path) -> Any:
    if not isinstance(data.setdefault(key, empty), type(empty)):
        raise Unreadable(path, f"its '{key}' is not a JSON {'list' if empty == [] else 'object'}")
    return data[key]


def _server(data: Json, path: Path, add: bool) -> None:
    if add:
        server = {"command": "trodden", "args": ["mcp"], "alwaysLoad": True}
        _member(data, "mcpServers", {}, path).setdefault("trodden", server)
    elif isinstance(servers := data.get("mcpServers"), dict) and "trodden" in servers:
        del servers["trodden"]
        if not servers:
            del data["mcpServers"]


def _is_ours(hook: Any, name: str) -> bool:
    return isinstance(hook, dict) and str(hook.get("command")).endswith(f"trodden hook {name}")


def _hooks(data: Json, path: Path, add: bool) -> None:
    for event, name in EVENTS.items():
        if not add and event not in (data.get("hooks") or ()):
            continue
        groups = _member(_member(data, "hooks", {}, path), event, [], path)
        ours = [
            group
            for group in groups
            if isinstance(group, dict) and isinstance(group.get("hooks"), list)
            if any(_is_ours(hook, name) for hook in group["hooks"])
        ]
        if add and not ours:
            hook = {"type": "command", "command": f"trodden hook {name}", "timeout": 10}
            matcher = {"matcher": _EDIT_TOOLS} if event == "PostToolUse" else {}
            groups.append({**matcher, "hooks": [hook]})
        for group in () if add else ours:
            group["hooks"] = [hook for hook in group["hooks"] if not _is_ours(hook, name)]
            if not group["hooks"]:
                groups.remove(group)
            if not groups:
                del data["hooks"][event]
            if not data["hooks"]:
                del data["hooks"]


def _codex_server(text: str, path: Path, add: bool) -> str:
    import tomlkit

    try:
        document = tomlkit.parse(text)
        servers = document.get("mcp_servers", {})
        if ("trodden" in servers) == add:
            return text
        # The wait for a person is 45 seconds, and Codex's own limit has been as low as 60.
        table = (
            '[mcp_servers.trodden]\ncommand = "trodden"\nargs = ["mcp"]\ntool_timeout_sec = 90\n'
        )
        if not add and table in text:
            return without_block(text, table)
        if add and not isinstance(servers, tomlkit.items.InlineTable):
            return with_block(text, table)
        if add:
            servers["trodden"] = tomlkit.parse(table).unwrap()["mcp_servers"]["trodden"]
        else:
            del servers["trodden"]
    except (tomlkit.exceptions.TOMLKitError, TypeError) as error:
        raise Unreadable(path, f"invalid TOML: {error}") from None
    return tomlkit.dumps(document)


def _instruction(text: str, path: Path, add: bool) -> str:
    block = re.search(rf"{_BEGIN}.*?{_END}\n?", text, re.S)
    old = block[0] if block else ""
    return with_block(text, _INSTRUCTION, old) if add else without_block(text, old)


CLIENTS: dict[str, dict[str, tuple[str, Editor]]] = {
    "claude": {
        "mcp": (".mcp.json", _json_editor(_server)),
        "hooks": (".claude/settings.json", _json_editor(_hooks)),
        "instructions": ("CLAUDE.md", _instruction),
    },
    "codex": {
        "mcp": (".codex/config.toml", _codex_server),
        "hooks": (".codex/hooks.json", _json_editor(_hooks)),
        "instructions": ("AGENTS.md", _instruction),
    },
}


@dataclass(frozen=True)
class Step:
    path: Path
    before: str
    after: str  # empty if the file held nothing but Trodden's part


def _step(path: Path, editor: Editor, add: bool) -> Step:
    before = read_text(path) if path.exists() else ""
    return Step(path, before, editor(before, path, add))


def plan(root: Path, client: str, add: bool) -> list[Step]:
    """The files that would change. Any that cannot be read stops it before one is written."""
    steps = [_step(root / name, editor, add) for name, editor in CLIENTS[client].values()]
    return [step for step in steps if step.before != step.after and inside(root, step.path)]


def carry_out(root: Path, step: Step) -> tuple[str, ...]:
    warnings = change_as_shown(root, step.path, step.before, step.after)
    if not step.after and step.path.parent != root:
        with suppress(OSError):  # only if it is now empty
            step.path.parent.rmdir()
    return warnings


def connections(root: Path) -> dict[str, list[str]]:
    """For each client, the parts that are in place."""

    def in_place(name: str, editor: Editor) -> bool:
        try:
            step = _step(root / name, editor, True)
        except TroddenError:
            return False
        # An instruction in an earlier wording still works.
        return step.before == step.after or (editor is _instruction and _BEGIN in step.before)

    return {
        client: [part for part, (name, editor) in parts.items() if in_place(name, editor)]
        for client, parts in CLIENTS.items()
    }
