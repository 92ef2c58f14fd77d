"""What the check says now about the plans that agents have asked about."""

import asyncio
from collections.abc import Callable

from textual.app import App

from store.check.check import Check
from store.check.questions import Question
from store.errors import TroddenError, explain
from store.project import Project
from store.views.snapshot import Snapshot


class PlanChecks:
    """Runs one check at a time, off the main thread, and keeps each question's latest result."""

    def __init__(self, app: App[None], project: Project) -> None:
        self._app = app
        self._project = project
        self._results: dict[str, Check | str] = {}
        self._snapshot: Snapshot | None = None
        self._up_to_date: set[str] = set()  # the questions checked since that snapshot came
        self._wanted: dict[Callable[[], object], Question] = {}
        self._running = False

    def get(self, question: Question) -> Check | str:
        """The result, or why the check failed, or an empty string if it has not run yet."""
        return self._results.get(question.id, "")

    def refresh(self, question: Question, snapshot: Snapshot, done: Callable[[], object]) -> None:
        """Check a waiting question's plan and call `done`, unless nothing has changed.

        This replaces a request with the same `done` that has not started yet.
        """
        if snapshot is not self._snapshot:
            self._snapshot, self._up_to_date = snapshot, set()
        if question.pending and question.id not in self._up_to_date:
            self._wanted[done] = question
            if not self._running:
                self._running = True
                self._app.run_worker(self._work)  # type: ignore[arg-type]

    async def _work(self) -> None:
        while self._wanted:
            done, question = self._wanted.popitem()
            if question.id not in self._up_to_date:
                snapshot = self._snapshot
                self._results[question.id] = await asyncio.to_thread(self._check, question)
                if snapshot is self._snapshot:
                    self._up_to_date.add(question.id)
            done()
        self._running = False

    def _check(self, question: Question) -> Check | str:
        try:
            return self._project.check(
                question.about, question.strategy, question.tags, question.problem
            )
        except (TroddenError, OSError) as error:
            return explain(error)
