"""Counting an attempt once, although a file tells of it twice."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from store.model import UNCLEAR
from store.sources.logs.item import Item
from store.sources.logs.roles import Role
from store.sources.logs.status import status_of
from store.sources.logs.titles import read_title
from store.words import one_line, searchable

_SAME = 0.6  # the share of the shorter title's words that the other must have
_NEARLY_ALL = 0.8  # or the share of them that the start of its account must have
_ACCOUNT = 1000  # characters
_COMMON = 50  # a word in more titles than this tells none of them apart


def without_duplicates(items: Sequence[Item]) -> list[Item]:
    """Drop copies, and the rows and entries that only sum up one of the file's sections."""
    first_copies: dict[str, Item] = {}
    for item in items:
        first_copies.setdefault(one_line(item.text), item)
    items = list(first_copies.values())
    sections = _Sections([item for item in items if item.form == "section"])
    kept = {item.line: item for item in items}
    summaries = {item.line: sections.summed_up_by(item) for item in items if item.form != "section"}
    rows = Counter(item.table for item in items)
    summing_rows = Counter(item.table for item in items if summaries.get(item.line))
    for item in items:
        section = summaries.get(item.line)
        # A table is an index of the sections, or else a record of its own.
        if section and not (item.table and 2 * summing_rows[item.table] < rows[item.table]):
            del kept[item.line]
            if status_of(section) == UNCLEAR:
                kept[section.line] = replace(section, context=status_of(item))
    return list(kept.values())


def _words(item: Item) -> set[str]:
    return _words_in(read_title(item.heading).idea)


def _words_in(text: str) -> set[str]:
    words = re.findall(r"\d+(?:\.\d+)?|[^\W\d_]{3,}", searchable(text))
    return {word[:6] for word in words} - {"the", "and", "for", "with"}


def _number(item: Item) -> str:
    number = read_title(item.heading).number or item.first(Role.NUMBER)
    found = re.search(r"\d[\d.]*", number)
    return found[0].lstrip("0") if found else ""


class _Sections:
    def __init__(self, sections: list[Item]) -> None:
        self._sections = sections
        self._words = [_words(section) for section in sections]
        self._having: dict[str, list[int]] = {}
        for index, words in enumerate(self._words):
            for word in words:
                self._having.setdefault(word, []).append(index)

    def summed_up_by(self, item: Item) -> Item | None:
        """The section with the same number and some of the same words, or with most of them."""
        words = _words(item) if self._sections else set()
        having = (self._having.get(word, ()) for word in words)
        shared = Counter(index for each in having if len(each) <= _COMMON for index in each)
        for index, _ in shared.most_common(5):
            section = self._sections[index]
            same_number = _number(item) and _number(item) == _number(section)
            if same_number or _is_same_attempt(item, words, section, self._words[index]):
                return section
        return None


def _is_same_attempt(item: Item, words: set[str], section: Item, title_words: set[str]) -> bool:
    """Whether enough words agree, and neither a figure nor a status tells the two apart."""
    needed = max(_SAME * min(len(words), len(title_words)), min(2, len(title_words)))
    in_title = len(words & title_words) >= needed
    account_words = _words_in(section.text[:_ACCOUNT])
    in_account = len(words & account_words) >= max(3, _NEARLY_ALL * len(words))
    figures = {word for word in words if word[0].isdigit()}
    title_figures = {word for word in title_words if word[0].isdigit()}
    same_figures = figures <= title_figures or title_figures <= figures
    statuses = {status_of(item), status_of(section)} - {UNCLEAR}
    return (in_title or in_account) and same_figures and len(statuses) < 2
