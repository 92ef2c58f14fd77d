"""The MCP tools for searching, pausing and resuming."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from store import resuming
from store.checkpoints import write
from store.files.json_files import Json
from store.references import locate
from store.search import ranking
from store.search.corpus import Corpus
from store.snapshot import settled_snapshot

_SINCE_SHOWN = 10


def tools(root: Path) -> list[Callable[..., Json]]:
    def resume(
        ref: Annotated[
            str, Field(description="A problem, analysis or checkpoint; default: the current work")
        ] = "",
    ) -> Json:
        """Get the briefing: where things stand, what not to repeat, and the next action. This
        changes nothing."""
        found = resuming.briefing(settled_snapshot(root), locate(root, ref) if ref else None)
        data = resuming.briefing_json(found)
        return data | {"since": data["since"][:_SINCE_SHOWN], "since_total": len(found.since)}

    def save_checkpoint(
        description: str,
        request: Annotated[str, Field(description="The user's request, verbatim")] = "",
        done: Sequence[str] = (),
        pending: Sequence[str] = (),
        decisions: Sequence[str] = (),
        blockers: Sequence[str] = (),
        requirements: Sequence[str] = (),
        artifacts: Sequence[str] = (),
        next_step: str = "",
        phase: str = "",
        trigger: Annotated[str, Field(description="request, waiting, subtask or risk")] = "",
    ) -> Json:
        """Save a checkpoint before pausing or a risky step. What is left out is filled in from the
        current problem and analysis."""
        given = {
            "description": description, "request": request, "done": done, "pending": pending,
            "decisions": decisions, "blockers": blockers, "requirements": requirements,
            "artifacts": artifacts, "next_step": next_step, "phase": phase, "trigger": trigger,
        }  # fmt: skip
        made = write.new_checkpoint(root, write.given_checkpoint(given)).value
        return {
            "checkpoint_id": made.id,
            "path": str(made.path),
            "message": write.pause_message(made),
        }

    def search(query: str, limit: Annotated[int, Field(ge=1)] = 10) -> Json:
        """Search every problem, analysis and checkpoint for words, best first and 30 at most."""
        results, total = ranking.search(Corpus().of(settled_snapshot(root)), query, min(limit, 30))
        return {"total": total, "results": [ranking.result_json(root, each) for each in results]}

    return [search, resume, save_checkpoint]
