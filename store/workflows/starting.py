"""Recording that an idea is being tried."""

from pathlib import Path

from store.check.rule import Proposal
from store.files.safe import Result
from store.sources.journal.draft import Draft
from store.sources.journal.entry import Entry
from store.sources.journal.problems import Problem
from store.sources.journal.write import add_entry
from store.words import shorten


def start_attempt(
    root: Path, problem: Problem, proposal: Proposal, retry_of: str = ""
) -> Result[Entry]:
    """Add an IN_PROGRESS attempt, to be resolved when its outcome is known."""
    idea = proposal.about.strip() or f"Try {proposal.strategy}" + (
        f" with {', '.join(proposal.tags)}" if proposal.tags else ""
    )
    draft = Draft(
        category="PROOF" if proposal.strategy else "COMP",
        title=shorten(idea, 80),
        strategy=proposal.strategy,
        tags=proposal.tags,
        what_tried=idea,
        outcome="IN_PROGRESS",
        reasoning="Started after a dead-end check; the outcome is not known yet.",
        insight="None yet: the attempt is in progress.",
        retry_of=retry_of,
        tags_optional=not proposal.strategy,
    )
    return add_entry(root, problem, draft)
