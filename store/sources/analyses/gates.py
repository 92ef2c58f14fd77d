"""What checking a phase's exit gate gives: a list of items."""

from collections.abc import Sequence
from dataclasses import dataclass

from store.files.json_files import Json
from store.sources.analyses.analysis import Analysis

SIGNS = {"pass": "✓", "fail": "✗", "judge": "?"}


@dataclass(frozen=True)
class Item:
    status: str  # pass, fail, or judge: only a person can say
    check: str
    detail: str = ""


def failures(items: Sequence[Item]) -> list[Item]:
    return [item for item in items if item.status == "fail"]


def item_text(item: Item) -> str:
    return f"{item.check}: {item.detail}" if item.detail else item.check


def gate_json(analysis: Analysis, items: Sequence[Item]) -> Json:
    return {
        "analysis": analysis.name,
        "phase": analysis.state.phase or None,
        "tier": analysis.state.tier or None,
        "passed": not failures(items),
        "items": [
            {"status": i.status, "check": i.check, "detail": i.detail or None} for i in items
        ],
    }
