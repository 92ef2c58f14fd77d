"""The report as one HTML page, which runs nothing and fetches nothing."""

import re
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import groupby

from store.formulas.unicode import to_unicode
from store.sources.journal.dossier import Dossier
from store.sources.journal.entry import OUTCOMES, REFERENCE, SYMBOLS, Entry
from store.views.export.mathml import mathml
from store.views.export.report import (
    PROBLEM,
    STRATEGIES,
    SUBTITLE,
    Card,
    Report,
    build_report,
    clean,
    day,
    outcome_name,
    render,
    title,
)
from store.words import slugify

_HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">"""
Known = frozenset[str]  # the entries that a reference can lead to


def document(dossier: Dossier) -> str:
    report = build_report(dossier)
    known = frozenset(card.entry.key for section in report.sections for card in section.cards)
    parts = {
        PROBLEM: [f'<div class="statement">{_paragraphs(report.statement, known)}</div>'],
        STRATEGIES: list(_map(report)),
    }
    for section in report.sections:
        parts[section.title] = [_card(card, known) for card in section.cards]
    if report.timeline:
        parts["Timeline"] = list(_timeline(report))
    sizes = {section.title: f" <b>{len(section.cards):,}</b>" for section in report.sections}
    lines = [
        _HEAD,
        f"<title>{escape(render(report.title, str, lambda f: to_unicode(f.source)))}</title>",
        f"<style>\n{files(__package__).joinpath('page.css').read_text('utf-8')}</style>",
        "</head>\n<body>\n<header>",
        f'<p class="kicker">{SUBTITLE}</p>',
        f"<h1>{_text(report.title)}</h1>",
        f'<p class="facts">{_text(report.facts)}</p>\n<nav>',
        *(f'<a href="#{slugify(name)}">{name}{sizes.get(name, "")}</a>' for name in parts),
        "</nav>\n</header>\n<main>",
    ]
    for name, body in parts.items():
        lines += [f'<section id="{slugify(name)}">\n<h2>{name}</h2>', *body, "</section>"]
    lines.append(f"</main>\n<footer>{report.legend} Exported from Trodden.</footer>")
    return "\n".join([*lines, "</body>\n</html>\n"])


def _map(report: Report) -> Iterator[str]:
    """A row for each strategy, with a tile for each attempt at it."""
    yield f"<p>{report.summary}</p>"
    if report.strategies:
        yield '<table class="map">\n<tr><th>Strategy</th><th>Standing</th><th>Attempts</th></tr>'
        for strategy in report.strategies:
            name, standing = _text(strategy.tally.strategy), strategy.tally.standing
            tiles = " ".join(_tiles(strategy.attempts))
            yield f'<tr><th scope="row">{name}</th><td>{standing}</td><td>{tiles}</td></tr>'
        key = (f'<span class="{_tone(o)}">{SYMBOLS[o]}</span> {outcome_name(o)}' for o in OUTCOMES)
        yield f'</table>\n<p class="facts">{" &ensp;".join(key)} &ensp;→ retried as</p>'
    if report.untried:
        yield f"<p>{report.untried}</p>"


def _tiles(attempts: tuple[Entry, ...]) -> Iterator[str]:
    last = ""
    for attempt in attempts:
        if earlier := attempt.retry_of:  # named, unless it is the tile before
            yield f"<i>{'' if earlier == last else earlier} →</i>"
        yield _tile(attempt)
        last = attempt.id


def _timeline(report: Report) -> Iterator[str]:
    yield '<dl class="timeline">'
    for date, entries in groupby(report.timeline, day):
        yield f"<dt>{date or 'undated'}</dt>"
        yield from (f"<dd>{_tile(e)} <span>{_text(title(e))}</span></dd>" for e in entries)
    yield "</dl>"


def _card(card: Card, known: Known) -> str:
    entry = card.entry
    outcome = f"{SYMBOLS.get(entry.outcome, '')} {_plain(outcome_name(entry.outcome))}".strip()
    fields = ""
    for label, text in card.fields:
        opening = "<dd class=insight>" if label == "Insight" else "<dd>"
        fields += f"<dt>{_text(label)}</dt>{opening}{_paragraphs(text, known)}</dd>"
    return (
        f'<article id="{_plain(entry.key)}" class="{_tone(entry.outcome)}">\n'
        f'<p class="label"><b>{_plain(entry.id)}</b> {outcome}</p>\n<h3>{_text(card.title)}</h3>\n'
        f'<p class="facts">{_text(card.facts)}</p>\n<dl>{fields}</dl>\n</article>'
    )


def _tile(entry: Entry) -> str:
    hint = ": ".join(filter(None, (outcome_name(entry.outcome), title(entry))))
    return (
        f'<a class="tile {_tone(entry.outcome)}" href="#{_plain(entry.key)}" '
        f'title="{_plain(hint)}">{SYMBOLS.get(entry.outcome, "•")} {_plain(entry.id)}</a>'
    )


def _tone(outcome: str) -> str:
    return outcome.lower() if outcome in OUTCOMES else "other"


def _plain(text: str) -> str:
    return escape(clean(text))


def _paragraphs(text: str, known: Known) -> str:
    html = "".join(part.strip() for part in _text(text, known, displays=True).split("\f"))
    return "".join(f"<p>{each}</p>" for each in re.split(r"\n\s*\n", html))


def _text(text: str, known: Known = frozenset(), displays: bool = False) -> str:
    def link(match: re.Match[str]) -> str:
        return f'<a href="#{match[0]}">{match[0]}</a>' if match[0] in known else match[0]

    def typeset(source: str, display: bool) -> str | None:
        math = mathml(source, display)
        return f"\f{math}\f" if math and display else math  # a display ends its line itself

    return render(
        text,
        lambda words: REFERENCE.sub(link, escape(words)) if known else escape(words),
        lambda formula: typeset(formula.source, formula.display and displays),
    )
