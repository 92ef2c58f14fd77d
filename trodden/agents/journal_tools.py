"""The MCP tools for the journal and the dead-end check. Their docstrings are what agents read."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from store.check import questions
from store.check.report import check_json
from store.errors import TroddenError, explain
from store.files.json_files import Json
from store.history.record import remember
from store.project import Project
from store.result import Result
from store.sources.journal.draft import Draft
from store.sources.journal.entry import OUTCOMES, STRATEGIES, Entry, entry_json
from store.sources.journal.journal import Journal
from store.sources.journal.problems import find_problem
from store.sources.journal.query import EntryFilter
from store.sources.journal.read import read_settled
from store.words import shorten
from store.workflows import journal_writing

Strategy = Annotated[str, Field(description=f"One of: {', '.join(STRATEGIES)}")]
Outcome = Annotated[str, Field(description=f"One of: {', '.join(OUTCOMES)}")]
Tags = Annotated[Sequence[str], Field(description="Three to five concepts")]
Insight = Annotated[str, Field(description="What was learned, in one to three sentences")]
Slug = Annotated[str, Field(description="A problem's slug; the current one if empty")]
Wait = Annotated[
    float | None, Field(ge=0, description="Seconds, 45 at most. Default: while an app is open")
]


def tools(root: Path) -> list[Callable[..., Json]]:
    def journal_of(slug: str | None) -> Journal:
        problem = find_problem(root, slug)
        journal = read_settled(problem.journal_path, problem.slug)
        if journal.unread and not journal.size:
            raise TroddenError(f"{journal.path} {journal.unread[0].cause}.")
        remember(root, journal)
        return journal

    def answer_to(question: questions.Question, wait: float | None) -> Json:
        seconds = wait and min(wait, questions.WAIT_SECONDS)
        return questions.question_json(questions.await_answer(root, question, seconds))

    def written(done: Result[Entry], slug: str) -> Json:
        return entry_json(done.value, slug) | {"warnings": list(done.warnings)}

    def add(slug: str, draft: Draft) -> Json:
        problem = find_problem(root, slug, to_write=True)
        return written(journal_writing.add_entry(root, problem, draft), problem.slug)

    def check_dead_end(
        strategy: Strategy = "",
        tags: Tags = (),
        about: Annotated[str, Field(description="The plan, in a sentence or two")] = "",
        agent: str = "",
        ask: Annotated[bool, Field(description="On a repeat, ask the researcher")] = True,
        wait: Wait = None,
        problem: Slug = "",
    ) -> Json:
        """Check a plan against the attempts that failed, before starting on it. `about` is
        enough. The verdict is repeat, related or clear, and `nearest` has the closest dead ends.
        On a repeat the researcher is asked: `question.decision` is proceed, decline, or pending,
        which is no approval. This never blocks the attempt."""
        result = Project(root).check(about, strategy, tags, problem)
        if not result.has_memory:
            raise TroddenError("\n".join(result.warnings))
        reply = check_json(result, limit=10)
        try:
            question = questions.ask(root, result, agent) if ask else None
        except (TroddenError, OSError) as error:
            reply["warnings"].append(f"The question could not be filed: {explain(error)}")
            return reply
        return reply | {"question": question and answer_to(question, wait)}

    def get_answer(id: str, wait: Wait = None) -> Json:
        """Get the researcher's decision on a question that check_dead_end left pending."""
        return answer_to(questions.find_question(root, id), wait)

    def record_answer(id: str, decision: Literal["proceed", "decline"], note: str = "") -> Json:
        """Record the reply that the researcher gave in the chat to a pending question. It is shown
        to them as relayed by an agent. Never answer for them."""
        return questions.question_json(questions.answer(root, id, decision, note, "mcp").value)

    def add_entry(
        category: Annotated[str, Field(description="PROOF, LIT or COMP")],
        title: str,
        tags: Tags,
        what_tried: str,
        outcome: Outcome,
        reasoning: str,
        insight: Insight,
        strategy: Strategy = "",
        agent: str = "agent",
        artifacts: str = "",
        related_files: str = "",
        retry_of: Annotated[str, Field(description="The ID of the attempt that this retries")] = "",
        problem: Slug = "",
    ) -> Json:
        """Record a proof attempt, literature search or computation. A proof needs a strategy."""
        draft = Draft(
            category, title, agent, strategy, tuple(tags), what_tried, outcome, reasoning,
            artifacts, related_files, insight, retry_of,
        )  # fmt: skip
        return add(problem, draft)

    def add_note(
        title: str,
        content: str,
        insight: Insight,
        tags: Sequence[str] = (),
        agent: str = "agent",
        problem: Slug = "",
    ) -> Json:
        """Add an observation to the journal. Notes never count as attempts."""
        note = Draft("NOTE", title, agent, tags=tuple(tags), what_tried=content, insight=insight)
        return add(problem, note)

    def resolve_entry(
        id: str,
        outcome: Outcome,
        reasoning: str,
        insight: Insight,
        agent: str = "agent",
        problem: Slug = "",
    ) -> Json:
        """Give an IN_PROGRESS entry its outcome."""
        found = find_problem(root, problem, to_write=True)
        return written(
            journal_writing.resolve(root, found, id, outcome, reasoning, insight, agent), found.slug
        )

    def read_journal(
        id: Annotated[str, Field(description="One entry's ID, to read it in full")] = "",
        filter: Annotated[str, Field(description="Words, tag:, outcome:, strategy:, agent:")] = "",
        limit: Annotated[int, Field(ge=1)] = 15,
        offset: Annotated[int, Field(ge=0)] = 0,
        problem: Slug = "",
    ) -> Json:
        """List entries in brief, newest first and 30 at most, or read one in full."""
        owner, _, id = id.rpartition("/")
        journal = journal_of(owner or problem)
        if id:
            return entry_json(journal.find(id), journal.slug)
        entries = EntryFilter()(journal.newest_first, filter)
        keys = ("id", "timestamp", "title", "strategy", "outcome", "insight")
        page = (entry_json(e, journal.slug) for e in entries[offset : offset + min(limit, 30)])
        listed = [{key: data[key] and shorten(data[key], 240) for key in keys} for data in page]
        return {"problem": journal.slug, "total": len(entries), "entries": listed}

    return [
        check_dead_end,
        get_answer,
        record_answer,
        add_entry,
        add_note,
        resolve_entry,
        read_journal,
    ]
