"""An analysis's refuted hypotheses and dropped approaches as attempts."""

import re
from collections.abc import Iterator
from pathlib import Path
from weakref import WeakKeyDictionary

from store.files.paths import named, relative
from store.files.text import line_at
from store.model import DEAD, Attempt, Ref
from store.sources.analyses.analysis import Analysis
from store.sources.analyses.decisions import Decision
from store.sources.analyses.lessons import is_dropped, refutation
from store.sources.analyses.trackers.bayes import REFUTED, Estimate

_made: WeakKeyDictionary[Analysis, list[Attempt]] = WeakKeyDictionary()


def analysis_attempts(root: Path, analysis: Analysis) -> list[Attempt]:
    if analysis not in _made:
        _made[analysis] = [*_refuted(root, analysis), *_dropped(root, analysis)]
    return _made[analysis]


def _refuted(root: Path, analysis: Analysis) -> Iterator[Attempt]:
    refuted = [each for each in analysis.hypotheses if each.status == REFUTED]
    path = named(analysis.folder, "hypotheses.json")
    text = analysis.text(path) if refuted else ""
    for each in refuted:
        line, end_line = _lines_of(each, text)
        yield Attempt(
            ref=Ref("analysis", analysis.name, each.id),
            status=DEAD,
            title=each.statement,
            path=relative(root, path),
            line=line,
            end_line=end_line,
            text="\n".join(text.split("\n")[line - 1 : end_line]),
            timestamp=each.updated,
            reason=refutation(each),
            outcome=REFUTED,
        )


def _lines_of(hypothesis: Estimate, text: str) -> tuple[int, int]:
    """From its ID to the brace that closes it, going by the indentation."""
    start = re.search(rf'( *)"id":\s*"{re.escape(hypothesis.id)}"', text)
    if not start:
        return 1, 1
    end = re.compile(rf"\n(?!{start[1]})|\Z").search(text, start.end())
    return line_at(text, start.start()), line_at(text, end.start() if end else start.end())


def _dropped(root: Path, analysis: Analysis) -> Iterator[Attempt]:
    taken = set()
    for decision in filter(is_dropped, analysis.decisions):
        key = _key(decision)
        key = f"{key}~{decision.line}" if key in taken else key
        taken.add(key)
        text = f"## {decision.heading}\n{decision.body}".rstrip()
        yield Attempt(
            ref=Ref("analysis", analysis.name, key),
            status=DEAD,
            title=decision.title,
            path=relative(root, named(analysis.folder, "decisions.md")),
            line=decision.line,
            end_line=decision.line + text.count("\n"),
            text=text,
            timestamp=decision.time,
            reason=decision.reason,
            outcome="DROPPED",
        )


def _key(decision: Decision) -> str:
    return decision.id.replace("at line ", "line-")
