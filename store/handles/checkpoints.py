"""A project's checkpoints."""

from collections.abc import Mapping
from dataclasses import replace

from store.index.index import Index
from store.result import Result
from store.sources.checkpoints import write
from store.sources.checkpoints.checkpoint import Checkpoint
from store.sources.checkpoints.folder import Checkpoints
from store.sources.checkpoints.from_input import given_checkpoint
from store.sources.journal.problems import find_problem
from store.workflows import checkpointing


class CheckpointsHandle:
    """`Project.checkpoints`. A `reference` is an ID, path or file name, or the start of one."""

    def __init__(self, index: Index) -> None:
        self.root, self._index = index.root, index

    def all(self) -> Result[list[Checkpoint]]:
        """The newest first."""
        found = self._read().newest_first
        return Result(found, _faults(found))

    def find(self, reference: str) -> Result[Checkpoint]:
        found = self._read().find(reference)
        return Result(found, _faults([found]))

    def save(
        self, fields: Mapping[str, object], problem: str = "", state: object = None
    ) -> Result[Checkpoint]:
        """Save a checkpoint of the problem with the slug `problem`, or else of the current work.

        `fields` has the options of `trodden checkpoint new`, such as `description` and `pending`.
        They are laid over `state`, a checkpoint as JSON. What is left out is filled in.
        """
        given = given_checkpoint(fields, None if state is None else given_checkpoint(state))
        slug = find_problem(self.root, problem).slug if problem else ""
        return checkpointing.new_checkpoint(self.root, replace(given, problem=slug))

    def save_automatically(self, title: str, trigger: str, summary: object) -> Result[None]:
        """Save the current work with an agent's own `summary`, unless nothing has changed."""
        given = given_checkpoint({"title": title, "trigger": trigger, "summary": summary})
        return Result(None, checkpointing.automatic_checkpoint(self.root, given))

    def branch(self, reference: str, description: str) -> Result[Checkpoint]:
        """Start a new checkpoint where an earlier one stood. No other file changes."""
        return checkpointing.branch(self.root, self._read().find(reference), description)

    def set_status(self, reference: str, status: str) -> Result[Checkpoint]:
        """Mark one `paused`, `active` or `completed`."""
        return write.set_status(self.root, self._read().find(reference), status)

    def _read(self) -> Checkpoints:
        return self._index.ask(lambda index: index.value(index.parts.checkpoints))


def _faults(checkpoints: list[Checkpoint]) -> tuple[str, ...]:
    return tuple(f"{c.key} cannot be understood: {c.fault}." for c in checkpoints if c.fault)
