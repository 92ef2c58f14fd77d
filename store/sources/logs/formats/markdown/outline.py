"""A Markdown file as a tree of sections, paragraphs, list entries and tables.

Logs are typed in haste, so this goes by how the lines look and not by the Markdown standard.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from store.files import front_matter
from store.files.markdown import verbatim_spans
from store.files.tables import read_row
from store.sources.logs.roles import Role, is_label, role_of

BOLD_LEVEL = 7  # a line in bold serves as the smallest heading
_MAX_DEPTH = 30  # of lists

_HEADING = re.compile(r" ?(#{1,6})(?:\s+|(?<=##))(\S.*?)(?: #+)?")
_SUMMARY = re.compile(r"(?:<details[^>]*>\s*)?<summary>(.+)</summary>")
# A line that is all in bold and no label, but for an emoji before it or a remark after it.
_BOLD_LINE = re.compile(r"[^\w\s*]{0,2} ?\*\*(?:(?!\*\*).)+(?<!:)\*\*(?: ?\([^()]*\))?")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_RULE = re.compile(r"\s*([-*_=])( ?\1){2,}|</?details>")
_BULLET = re.compile(r"(\s*)(?:[-*+•–]|\d{1,4}[.)])\s+")
_TABLE_RULE = re.compile(r"(?=[^|]*\|)(?=[^-]*-)[ |:-]+")
# A label or a date starts something new, even with no blank line above it.
_FRESH_START = re.compile(r"\*\*[^*]+(?::\*\*|\*\*:)|[A-Za-z][\w ]{1,24}: |\[?20\d\d-\d\d-\d\d")


@dataclass
class Node:
    kind: Literal["section", "paragraph", "entry", "table"]
    text: str  # a section's heading, or the words of a paragraph or entry without its bullet
    line: int
    end_line: int
    level: int = 0  # of a section's heading, or an entry's indentation
    children: list["Node"] = field(default_factory=list)

    def of_kind(self, *kinds: str) -> list["Node"]:
        return [child for child in self.children if child.kind in kinds]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def visible_lines(text: str) -> list[str]:
    """The lines, with those of front matter, comments and fenced code left blank."""
    spans = verbatim_spans(text)
    for block in front_matter.blocks(text)[:1]:
        if block.after > block.end:
            spans = [(0, block.after), *(span for span in spans if span[0] >= block.after)]
    parts = []
    position = 0
    for start, end in spans:
        parts += [text[position:start], "\n" * text.count("\n", start, end)]
        position = end
    visible = "".join([*parts, text[position:]]).replace("\xa0", " ")
    visible = re.sub(r"\x1b\[[\d;]*m", "", visible)  # colours, pasted from a terminal
    return [line.rstrip().expandtabs(4) for line in visible.split("\n")]


def read_outline(lines: list[str]) -> Node:
    """The tree of `visible_lines`. Its root is a section with no heading."""
    root = Node("section", "", 1, 1)
    path = [root]  # from the root to the node that the last line went to
    further_lines: dict[int, list[str]] = {}  # by the first line of their node
    for number, line in enumerate(lines, 1):
        if not line or _RULE.fullmatch(line):
            continue
        below = lines[number] if number < len(lines) else ""
        follows = path[-1].end_line == number - 1
        node = _new_node(line, below, number, path[-1] if follows else None)
        indent = len(line) - len(line.lstrip())
        if node:
            above = lines[path[-1].end_line - 1]
            while not _holds(path[-1], node, indent, above) or len(path) > _MAX_DEPTH:
                path.pop()
            path[-1].children.append(node)
            path.append(node)
        else:
            further_lines.setdefault(path[-1].line, []).append(line.strip())
        for open_node in path:
            open_node.end_line = number
    for child in root.children:
        for each in child.walk():
            each.text = "\n".join([each.text, *further_lines.get(each.line, ())])
    return root


def _new_node(line: str, below: str, number: int, above: Node | None) -> Node | None:
    """What a line starts, or nothing if it goes on with the node just `above` it."""
    above_kind = above.kind if above else "section"
    if heading := _HEADING.fullmatch(line):
        return Node("section", heading[2], number, number, len(heading[1]))
    if summary := _SUMMARY.fullmatch(line):
        return Node("section", re.sub(r"</?\w+>", "", summary[1]), number, number, BOLD_LEVEL)
    if above_kind == "table" and "|" in line:
        return None
    if "|" in line and _TABLE_RULE.fullmatch(below):
        return Node("table", line.strip(), number, number)
    if bullet := _BULLET.match(line):
        return Node("entry", line[bullet.end() :], number, number, len(bullet[1]))
    if above_kind != "paragraph" and _BOLD_LINE.fullmatch(line) and not _is_field(line):
        return Node("section", line, number, number, BOLD_LEVEL)
    if above is None and _UNDERLINE.fullmatch(below) and len(line) < 80 and line[-1] not in ".*":
        return Node("section", line.strip(), number, number, 1 if "=" in below else 2)
    if above_kind in ("paragraph", "entry") and not _FRESH_START.match(line):
        return None
    return Node("paragraph", line.strip(), number, number)


def _is_field(line: str) -> bool:
    """As "**Result: slower**" is, and "**Attempt 2: cache it**" is not."""
    label, colon, _ = line.partition(":")
    return bool(colon) and is_label(label) and role_of(label) not in (Role.IDEA, Role.NUMBER)


def _holds(parent: Node, node: Node, indent: int, above: str) -> bool:
    """`above` is the last line before the node that is not blank."""
    if parent.kind == "section":
        return node.kind != "section" or node.level > parent.level
    if parent.kind == "entry":
        return node.kind != "section" and indent >= parent.level + 2
    # A paragraph that leads up to a list, such as "**What failed:**", holds it.
    leads_in = bool(parent.children) or above.rstrip("*_").endswith(":")
    just_above = parent.text.startswith("**") and parent.end_line == node.line - 1
    return (
        parent.kind == "paragraph" and (leads_in or just_above) and node.kind in ("entry", "table")
    )


def table_rows(table: Node) -> tuple[list[str], list[list[str]]]:
    """A table's header, and the rows below its rule."""
    first_line, _, *lines = table.text.split("\n")
    header = read_row(first_line)
    return header, [read_row(line, len(header)) for line in lines]
