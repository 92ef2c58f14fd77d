"""Making projects as an agent would, and running the command as a user would."""

import json
import os
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.forking import PATIENCE, run_command

CHECKOUT = Path(__file__).parent.parent
COMMAND = [str(Path(sys.executable).parent / "trodden")]
SECTIONS = {
    "PROOF": "Proof Attempts",
    "LIT": "Literature Searches",
    "COMP": "Computations",
    "NOTE": "General Notes",
}


def entry(
    id,
    title="A title",
    day=1,
    strategy="direct",
    tags="one, two, three",
    tried="Something was tried.",
    outcome="FAILED",
    reasoning="For a reason.",
    insight="Something was learned.",
    agent="proof-agent",
):
    """An entry's values. Day 1 is 1 January 2026."""
    stamp = datetime(2025, 12, 31, 10, tzinfo=UTC) + timedelta(days=day)
    return {**locals(), "stamp": stamp.strftime("%Y-%m-%dT%H:%M:%SZ")}


def entry_text(values):
    return (
        "### {id}: {title}\n- **Timestamp:** {stamp}\n- **Agent:** {agent}\n"
        "- **Strategy type:** {strategy}\n- **Tags:** [{tags}]\n- **What was tried:** {tried}\n"
        "- **Outcome:** {outcome}\n- **Reasoning:** {reasoning}\n"
        "- **Artifacts produced:** None\n- **Related files:** [PROOF.md](PROOF.md)\n"
        "- **Insight/Takeaway:** {insight}\n"
    ).format(**values)


def journal_text(*entries, slug="sums"):
    """A journal in the protocol's strict form, written without the code under test."""
    index = "".join(
        f'\n  - id: "{e["id"]}"\n    strategy: "{e["strategy"]}"\n'
        f'    status: "{e["outcome"].lower().replace("_", "-")}"\n'
        f"    tags: {json.dumps(e['tags'].split(', '))}"
        for e in entries
        if e["id"].startswith("PROOF")
    )
    last = max((e["stamp"] for e in entries), default="")
    text = (
        f'---\nproblem: "{slug}"\ntotal_entries: {len(entries)}\nlast_entry: "{last}"\n'
        f"strategies_tried:{index or ' []'}\n---\n\n# Research Journal: {slug}\n"
    )
    for category, heading in SECTIONS.items():
        blocks = [entry_text(e) for e in entries if e["id"].startswith(category)]
        text += f"\n## {heading}\n\n" + ("\n".join(blocks) or "(No entries yet)\n")
    return text


def journal_path(root, slug="sums"):
    return root / ".math" / "problems" / slug / "JOURNAL.md"


def age(path, seconds=60):
    """Make a file old enough that nobody takes it for half-written."""
    then = time.time() - seconds
    os.utime(path, (then, then))
    return path


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return age(path)


def write_project(root, *entries, slug="sums"):
    """Add a problem to `root`. The first one added is current."""
    write(journal_path(root, slug), journal_text(*entries, slug=slug))
    config = root / ".math" / "config.json"
    if not config.exists():
        write(config, json.dumps({"current_problem": slug}))
    return root


def run(root, *arguments, input="", status=0):
    """Run the command in `root`, with no terminal, and require an exit status."""
    done = run_command(root, [str(each) for each in arguments], input)
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def run_json(root, *arguments, **options):
    return json.loads(run(root, *arguments, "--json", **options).stdout)


def wait_for(condition):
    """Poll until `condition()` is true, and return what it gave."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return result
