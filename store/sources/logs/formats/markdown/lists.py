"""The attempts in a section's lists, paragraphs and tables, as against an attempt's details."""

import re
from dataclasses import replace

from store.model import DEAD, UNCLEAR
from store.sources.logs.formats.markdown.fields import Labels
from store.sources.logs.formats.markdown.outline import Node, table_rows
from store.sources.logs.formats.markdown.places import Place, place_below
from store.sources.logs.group_headings import group_status
from store.sources.logs.item import Fields, Item
from store.sources.logs.roles import ENDINGS, Role, label_words, role_of
from store.sources.logs.rows import with_headings
from store.sources.logs.status import declared_status, status_of
from store.sources.logs.titles import (
    STARTS_WITH_DATE,
    is_placeholder,
    read_title,
    split_idea,
    without_markup,
)
from store.sources.logs.verdicts import bare_verdict

_OPENS_RECORD = (Role.IDEA, Role.TITLE, Role.DATE, Role.NUMBER)
_GROUP_LENGTH = 90  # characters of a line that announces a list
_ABOUT_THE_FILE = re.compile(
    r"(?i)\b(this (file|doc\w*|log|page|section|list)|(each|every) entry|below)\b"
)


class Lists:
    """Makes items of the nodes of one file."""

    def __init__(self, lines: list[str], labels: Labels) -> None:
        self._lines = lines
        self._labels = labels

    def item(self, node: Node, place: Place, heading: str, prose: str, fields: Fields) -> Item:
        return Item(
            form="section" if node.kind == "section" else "entry",
            line=node.line,
            end_line=node.end_line,
            text="\n".join(self._lines[node.line - 1 : node.end_line]),
            heading=heading,
            prose=prose,
            fields=tuple(fields),
            context=place.context,
            gathered=place.gathers and place.heading != "",
            date=place.date,
        )

    def items(self, parent: Node, place: Place) -> list[Item]:
        """The attempts among a node's own children, leaving out its sections."""
        records = self._records(parent, place)
        if records:
            return [self._entry(node, place) for node in records]
        if place.is_top and _is_legend(parent):
            return []
        found: list[Item] = []
        entries: list[Node] = []
        for node in parent.children:
            label = self._labels.of(node)
            if node.kind == "table":
                found += self._rows(node, place)
            elif self._announces_list(node):
                announcement = node.text.rpartition("\n")[2]
                found += self.items(node, place_below(announcement, place, is_label=False))
            elif self._may_be_attempt(node, place):
                entries.append(node)
            elif label and entries and node.kind == entries[-1].kind:
                entries[-1] = _joined(entries[-1], node)
            elif node.kind == "paragraph" and not label:
                found += self.items(node, place)
        if not (entries or found):
            entries = self._paragraphs_of_failures(parent, place)
        if any(item.form == "row" for item in found):  # paragraphs beside a table remark on it
            entries = [node for node in entries if node.kind == "entry"]
        found += _if_attempts([self._entry(node, place) for node in entries], place)
        return sorted(found, key=lambda item: item.line)

    def _paragraphs_of_failures(self, parent: Node, place: Place) -> list[Node]:
        """Under "What failed", with no other structure, each paragraph tells of one attempt."""
        has_structure = parent.of_kind("section") or self._labels.roles(parent)
        if has_structure or not place.gathers or place.context != DEAD:
            return []
        return [p for p in parent.of_kind("paragraph") if not _ABOUT_THE_FILE.search(p.text)]

    def holds_records(self, parent: Node, place: Place) -> bool:
        return bool(self._records(parent, place))

    def _records(self, parent: Node, place: Place) -> list[Node]:
        """Attempts with no heading, each a run of fields that starts with the same label."""
        blocks = parent.of_kind("entry", "paragraph")
        labels = [self._labels.of(block) for block in blocks]
        first = next(filter(None, labels), "")
        if role_of(first) not in _OPENS_RECORD or not place.gathers:
            return []
        records: list[Node] = []
        for block, label in zip(blocks, labels, strict=True):
            if label_words(label) == label_words(first):
                records.append(block)
            elif records and (label or block.kind != records[-1].kind):
                records[-1] = _joined(records[-1], block)
            elif records:
                return []
        # One run of fields under a heading belongs to that heading.
        opener = blocks[labels.index(first)]
        belongs_to_heading = len(records) == 1 and records[0] is not opener and parent.text
        return [] if belongs_to_heading else records

    def _announces_list(self, node: Node) -> bool:
        """Whether a line does the work of a heading, as "**What failed:**" does."""
        last = node.text.split("\n")[-1]
        short = len(last) < _GROUP_LENGTH and not split_idea(last)[1]
        return node.kind != "section" and bool(node.children) and short and bool(group_status(last))

    def _may_be_attempt(self, node: Node, place: Place) -> bool:
        label = self._labels.of(node)
        if node.kind == "entry":
            opens_one = role_of(label) in (None, Role.IDEA, Role.FAILURE) or bare_verdict(label)
            return not label or bool(place.gathers and opens_one)
        opens_like_one = node.text.startswith("**") or STARTS_WITH_DATE.match(node.text)
        return node.kind == "paragraph" and bool(opens_like_one) and not label

    def _entry(self, node: Node, place: Place) -> Item:
        opening, fields = self._labels.split(re.sub(r"^\[[ xX]\] ", "", node.text))
        below, fields_below = self._labels.read(node.children)
        fields += fields_below
        heading, rest = split_idea(opening)
        if not opening and len(fields) == 1:
            heading, rest = fields.pop()
        if rest and (bare_verdict(heading) or not opening):  # "Failed: the idea, and why"
            verdict = without_markup(heading).strip(":") if bare_verdict(heading) else ""
            heading, rest = split_idea(rest)
            heading = f"[{verdict}] {heading}" if verdict else heading
        return self.item(node, place, heading, f"{rest}\n{below}".strip(), fields)

    def _rows(self, table: Node, place: Place) -> list[Item]:
        header, body = table_rows(table)
        labels = [without_markup(cell) for cell in header]
        rows = [
            Item(
                form="row",
                line=number,
                end_line=number,
                text=self._lines[number - 1],
                fields=tuple(zip(labels, cells, strict=False)),
                context=place.context,
                date=place.date,
                table=table.line,
            )
            for number, cells in enumerate(body, table.line + 2)
        ]
        rows = [row for row in with_headings(rows) if not _is_blank(row)]
        return _if_table_of_attempts(rows, set(map(role_of, labels)), place)


def _if_table_of_attempts(rows: list[Item], roles: set[Role | None], place: Place) -> list[Item]:
    """A table's rows if it is one of attempts, going by its place and its columns' `roles`."""
    if place.gathers and (place.context != UNCLEAR or roles & ENDINGS):
        return rows
    explains = Role.FAILURE in roles or (place.context == DEAD and Role.REASON in roles)
    if place.context and (explains or (Role.IDEA in roles and roles & ENDINGS)):
        return rows
    if place.context == UNCLEAR and Role.RESULT in roles:
        return _if_attempts(rows, place)
    judged = [row for row in rows if declared_status(row)]
    expected = Role.IDEA in roles or (place.context and Role.STATUS in roles)
    return rows if expected and 2 * len(judged) > len(rows) else []


def _if_attempts(items: list[Item], place: Place) -> list[Item]:
    """A list's entries if it is one of attempts: most then say how they came out."""
    items = [item for item in items if not _is_blank(item)]
    if place.is_aside:
        return []
    if place.gathers:
        return items
    if not place.context:
        telling = [item for item in items if declared_status(item)]
    elif place.context == UNCLEAR:
        telling = [item for item in items if status_of(item) != UNCLEAR]
    else:
        telling = [item for item in items if _names_an_idea(item)]
    if 2 * len(telling) > len(items):
        return items
    return [item for item in items if place.context and read_title(item.heading).status == DEAD]


def _names_an_idea(item: Item) -> bool:
    """As "Bigger batches: noisy" does, and "Loss: 3.2" does not."""
    is_one_word = without_markup(item.heading).rstrip(":").isalpha() and item.heading.isascii()
    return bool(item.prose or item.fields) and not (is_one_word and re.match(r"\W*\d", item.prose))


def _joined(node: Node, following: Node) -> Node:
    return replace(node, end_line=following.end_line, children=[*node.children, following])


def _is_blank(item: Item) -> bool:
    words = item.heading or item.first(Role.IDEA, Role.TITLE) or item.prose
    return is_placeholder(without_markup(words))


def _is_legend(parent: Node) -> bool:
    """Whether all that is here explains words such as "Kept" and "Rejected", each once."""
    blocks = parent.of_kind("entry", "table")
    leads = {block.text.partition(":")[0] for block in blocks}
    return len(leads) == len(blocks) > 2 and all(map(bare_verdict, leads))
