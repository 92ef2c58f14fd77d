"""The palette: every command, and the search."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from textual.content import Content

from store.errors import NotFound
from store.terms import Term, hits_in
from store.views.search import SearchResult
from store.words import shorten
from tui.dialogs.finder import Finder
from tui.footer import own_bindings
from tui.main_screen import MainScreen
from tui.text.inline import inline
from tui.text.page import BLANK, Line, Page, line
from tui.text.styles import ACCENT, MUTED, cell, row
from tui.widgets.bars import key_name

_RESULTS = 100
_PREVIEW_LINES = 200
_NOT_LISTED = ("app.command_palette", "back")


@dataclass(frozen=True)
class Command:
    label: str
    key: str
    run: Callable[[], Any]


def _highlighted(source: str, terms: Sequence[Term], style: str = "") -> Content:
    content = inline(source, style)
    for start, end in hits_in(content.plain, terms):
        content = content.stylize(f"bold underline {ACCENT}", start, end)
    return content


class Palette(Finder[Command | SearchResult]):
    def __init__(self, main: MainScreen) -> None:
        super().__init__("Search and commands", "type words to find, or a command", "Go")
        self._commands = list(_commands(main))
        self._themes = list(_themes(main))

    def find(self, query: str) -> list[Command | SearchResult]:
        words = query.lower().split()
        results = self._search(query) if words else []
        # Themes last: "light" is more often a word in a journal.
        return [*_matching(self._commands, words), *results, *_matching(self._themes, words)]

    def _search(self, query: str) -> list[SearchResult]:
        try:
            return self.app.project.search(query, _RESULTS).results
        except NotFound:  # there is nothing to search, and the commands still work
            return []

    def key(self, item: Command | SearchResult) -> str:
        return item.label if isinstance(item, Command) else repr(item.item.target)

    def draw(self, item: Command | SearchResult, width: int) -> Content:
        if isinstance(item, Command):
            return row(width, cell(("command", MUTED), 11), item.label, (f" {item.key}", ACCENT))
        found = item.item
        kind = found.target.key if found.kind == "entry" else found.kind
        title = _highlighted(shorten(found.title, 200), item.terms)
        if item.by_meaning:
            return row(width, cell((kind, MUTED), 11), title, (" near in meaning", MUTED))
        return row(width, cell((kind, MUTED), 11), title)

    def preview(self, item: Command | SearchResult) -> Callable[[int], Page]:
        if isinstance(item, Command):
            shortcut = f"Key: {item.key}" if item.key else ""
            return lambda _: [line(item.label), line((shortcut, MUTED))]
        found, terms = item.item, item.terms
        page = [
            Line(_highlighted(shorten(found.title, 400), terms, "bold")),
            line((found.name, MUTED)),
        ]
        lines = (
            each
            for each in found.text.split("\n")
            if each != found.title and next(hits_in(each, terms), None)
        )
        for each in list(islice(lines, _PREVIEW_LINES)) or [item.snippet]:
            page += [BLANK, Line(_highlighted(each if len(each) < 1000 else item.snippet, terms))]
        return lambda _: page

    async def choose(self, item: Command | SearchResult) -> None:
        self.close(None)
        if isinstance(item, Command):
            self.app.call_later(item.run)
        else:
            snippet = item.snippet
            word = next((snippet[start:end] for start, end in hits_in(snippet, item.terms)), "")
            self.app.go(replace(item.item.target, word=word))


def _matching(commands: Sequence[Command], words: Sequence[str]) -> list[Command]:
    return [c for c in commands if all(f" {word}" in f" {c.label.lower()}" for word in words)]


def _themes(main: MainScreen) -> Iterator[Command]:
    for name, theme in main.app.available_themes.items():
        shade = "dark" if theme.dark else "light"
        label = f"Theme: {name.replace('-', ' ')}"
        if shade not in name:
            label += f", {shade}"
        yield Command(label, "", partial(setattr, main.app, "theme", name))


def _commands(main: MainScreen) -> Iterator[Command]:
    offered = {""}  # a binding with no tooltip is left out
    for owner in (main, main.tab):
        for binding in own_bindings(owner):
            if binding.action not in _NOT_LISTED and binding.tooltip not in offered:
                offered.add(binding.tooltip)
                run = partial(main.app.run_action, binding.action, owner)
                yield Command(binding.tooltip, key_name(binding), run)
    yield Command(
        "Export what was tried and why it failed, as HTML, Markdown, LaTeX or CSV",
        "",
        main.action_export,
    )
    yield Command("Theme: choose the colours", "", main.app.search_themes)
