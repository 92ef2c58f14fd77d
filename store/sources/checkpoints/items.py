"""The items in a stretch of someone else's Markdown: a list, a table or plain lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from store.files.tables import split_row
from store.sources.checkpoints.meanings import task_state
from store.words import one_line

# Each field's values, in the order found: texts for prose and facts, items for lists.
Found = dict[str, list[str]]

BULLET = re.compile(
    r"(?P<indent>[ \t]*)(?:"
    r"(?:[-*+•◦▪–]|\(?\d{1,4}[.)]|[a-z]\))\s+"  # "- ", "1. ", "(1) ", "a) "
    r"|\d{1,3}(?:、|\ufe0f?\u20e3)\s*|・"  # Chinese and Japanese lists, and keycap emoji
    r"|(?=\[[ xX]\] |[✅✓✔☑☐⬜⏳]))"  # a box with no bullet before it
)
_BOX = re.compile(
    r"(?:(?P<ticked>\[[xX✓]\](?!\()|[✅✓✔☑])|\[[ ~/-]?\](?!\()|[☐⬜⏳🔲🔄🚧])\ufe0f?\s*"
)
_NOTHING = re.compile(
    r"(?i)\W*(none( yet| so far| currently)?|n/a|nothing( yet)?|null|tbd|없음|无|なし)?\W*"
)
_CODE_OR_COMMENT = re.compile(r"(?ms)^[ \t]*(```|~~~).*?^[ \t]*\1[^\n]*|<!--(?:(?!<!--).)*?-->")


class Item(NamedTuple):
    text: str
    state: str = ""  # the list that its own box or status puts it in


def is_nothing(text: str) -> bool:
    return len(text) < 40 and bool(_NOTHING.fullmatch(text))


def without_code(text: str) -> str:
    return _CODE_OR_COMMENT.sub("", text)


def marked(text: str) -> Item:
    """An item without its box or the line struck through it, which give its state."""
    if match := _BOX.match(text):
        return Item(text[match.end() :], "completed" if match["ticked"] else "pending")
    if match := re.match(r"~~(.+?)~~", text):
        return Item(match[1], "completed")
    return Item(text)


def add(found: Found, name: str, item: Item) -> None:
    """A box or a task's own status says more than the heading above it."""
    if not is_nothing(item.text):
        target = item.state if item.state and name in ("pending", "completed") else name
        found.setdefault(target, []).append(item.text)


def fill_gaps(found: Found, spare: Found) -> None:
    """Take from `spare` the fields that nothing better has given."""
    for name, values in spare.items():
        if not found.get(name):
            found[name] = values


def items(text: str) -> list[Item]:
    text = without_code(text)
    plain = (marked(one_line(part)) for part in text.split("\n\n") if re.search(r"\w", part))
    return listed(text) or list(_rows(text)) or list(plain)


def listed(text: str) -> list[Item]:
    """The outer items. An inner one is a detail, unless it has a box or ends "Parent:"."""
    found: list[list[str]] = []
    outer: int | None = None  # the indentation of the outer items
    open_item = False  # a line with no bullet would go on with the last item
    introduces = False  # the last outer item ends in a colon
    for line in text.split("\n"):
        match = BULLET.match(line)
        if not match:
            open_item = open_item and bool(re.search(r"\w", line)) and line.lstrip()[0] != "|"
            if open_item:
                found[-1].append(line)
            elif line[:1].strip():
                outer = None  # a paragraph ends the list
            continue
        indent = len(match["indent"].expandtabs(4))
        rest = line[match.end() :].strip()
        open_item = True
        if outer is None or indent < outer + 2:
            outer = indent
            introduces = rest.rstrip("*_").endswith((":", "："))
            found.append([rest])
        elif rest.startswith(("[ ]", "[x]", "[X]")):
            found.append([rest])
        elif introduces:
            if len(found[-1]) > 1:
                found[-1][-1] += ";"
            found[-1].append(rest)
        else:
            open_item = False
    return [marked(one_line(" ".join(lines))) for lines in found if re.search(r"\w", str(lines))]


def tables(text: str) -> Iterator[list[list[str]]]:
    """Each table's rows of cells, the header first."""
    for block in re.findall(r"(?m)(?:^ {0,3}\|.*\n?)+", text):
        lines = [line for line in block.split("\n") if re.search(r"\w", line)]
        if lines:
            columns = len(split_row(lines[0]))
            yield [split_row(line, columns) for line in lines]


def _rows(text: str) -> Iterator[Item]:
    for table in tables(text):
        for row in table[1:]:
            state = next(filter(None, map(task_state, row)), "")
            cells = (c for c in row if c and not c.isdecimal() and not task_state(c))
            yield Item(": ".join(cells), state)
