"""The report as Markdown. Formulas become Unicode: viewers disagree on what `$` protects."""

import re
from collections.abc import Iterator

from store.formulas.unicode import shown
from store.sources.journal.dossier import Dossier
from store.views.export.report import (
    PROBLEM,
    STRATEGIES,
    SUBTITLE,
    Card,
    build_report,
    outcome_name,
    overview,
    render,
)

_ESCAPES = str.maketrans({c: f"\\{c}" for c in "\\`*_[]|#~$^{}"} | {"<": "&lt;", "&": "&amp;"})
_BLOCK_START = re.compile(r"^(\d+(?=[.)])|(?=[-+=>:]))")


def document(dossier: Dossier) -> str:
    report = build_report(dossier)
    blocks = [
        f"# {_text(report.title)}",
        f"*{SUBTITLE}* · {_text(report.facts)}",
        f"## {PROBLEM}",
        _text(report.statement),
        f"## {STRATEGIES}",
        report.summary,
    ]
    if report.strategies:
        header, *rows = [" | ".join(map(_text, row)) for row in overview(report)]
        rule = " | ".join(["---"] * 2 + ["--:"] * (header.count("|") - 1))
        blocks.append("\n".join(f"| {row} |" for row in (header, rule, *rows)))
    blocks.append(report.untried)
    for section in report.sections:
        blocks.append(f"## {section.title}")
        for card in section.cards:
            blocks += _card(card)
    blocks.append(_text(report.legend))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _card(card: Card) -> Iterator[str]:
    yield f"### {_text(card.entry.id)}: {_text(card.title)}"
    outcome = _text(outcome_name(card.entry.outcome))
    yield " · ".join(filter(None, (outcome and f"**{outcome}**", _text(card.facts))))
    yield "\n".join(
        f"- **{_text(label)}:** " + re.sub(r"\n(?=.)", "\n  ", _text(text))
        for label, text in card.fields
    )


def _text(text: str) -> str:
    escaped = render(text, str, shown).translate(_ESCAPES)
    paragraphs = re.split(r"\n\s*\n", escaped.strip())
    return "\n\n".join("  \n".join(map(_line, each.split("\n"))) for each in paragraphs)


def _line(line: str) -> str:
    """A line that starts no list, quotation, rule or code block."""
    words = line.lstrip(" ")
    return "\xa0" * (len(line) - len(words)) + _BLOCK_START.sub(r"\1\\", words.rstrip())
