"""The labelled values in a stretch of Markdown."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from store.sources.logs.formats.markdown.outline import Node, table_rows
from store.sources.logs.item import Fields
from store.sources.logs.roles import Role, is_label, label_words, role_of
from store.sources.logs.titles import read_title, without_markup
from store.sources.logs.verdicts import SIGNS

_REPEATS = 3  # a label that a file uses this often names a field, in whatever language
_LABEL = re.compile(
    rf"[{SIGNS}> ]{{0,6}}(?:(\*\*|__|\*|_)(?P<marked>[^*:\n]{{1,70}}?)"
    r"(?:[:：?.]\1:?"  # **Why:**
    r"|\1(?: ?\([^()\n]*\))? ?(?:[:：]|[—–-](?= )|$))"  # **Why** (in short):
    r"|(?:\*\*)?(?P<plain>[^\W\d][^:：\n*`|]{0,40})(?::(?=\s|$)|：))[^\S\n]*",  # Why:
    re.M,
)
# Where a label follows other words: on a later line, in bold, or after the end of a sentence.
_LATER_LABEL = re.compile(r"\n| (?=\*\*)|[.;|] (?=[A-Z_*])")


class Labels:
    """Knows which words before a colon, and which headings, are labels in one file."""

    def __init__(self, root: Node) -> None:
        uses: Counter[str] = Counter()
        heading_uses: Counter[str] = Counter()
        for parent in root.walk():
            uses.update({_key(_lead(child)) for child in parent.of_kind("entry", "paragraph")})
            uses.update(
                {_key(name) for each in parent.of_kind("table") for name, _ in _pairs(each)}
            )
            heading_uses.update({_key(child.text) for child in parent.of_kind("section")})
        self._repeated = {key for key, times in uses.items() if key and times >= _REPEATS}
        self._of_nodes = {node.line: self._label_of(node) for node in root.walk()}
        # Headings that come again together are a form. One alone may be an idea that was retried.
        for parent in root.walk():
            sections = [each for each in parent.of_kind("section") if _key(each.text)]
            again = [each for each in sections if heading_uses[_key(each.text)] > 1]
            if len({_key(section.text) for section in again}) > 1:
                self._of_nodes |= {section.line: section.text for section in again}

    def knows(self, words: str) -> bool:
        return is_label(words) or _key(words) in self._repeated

    def of(self, node: Node) -> str:
        """The label that a node starts with, if any."""
        return self._of_nodes[node.line]

    def _label_of(self, node: Node) -> str:
        lead = _lead(node)
        if node.kind == "section":
            title = read_title(node.text)
            return title.idea if is_label(title.idea) and not title.date else ""
        return lead if lead and self.knows(lead) else ""

    def roles(self, node: Node) -> list[Role | None]:
        """The roles of the fields that are a node's own, and not those of something inside it."""
        labels = [self.of(child) for child in node.children]
        for child in node.children:
            if child.kind == "table":
                labels += [label for label, _ in self._table_fields(child)]
            elif child.kind == "paragraph" and (self.of(child) or not child.text.startswith("**")):
                labels += [label for label, _ in self.split(child.text)[1]]
            elif child.kind == "section" and self.of(child):  # a verdict may close the analysis
                below = map(self.of, child.of_kind("entry", "paragraph"))
                labels += [label for label in below if role_of(label) is Role.STATUS]
        return [role_of(label) for label in dict.fromkeys(labels) if label]

    def _table_fields(self, table: Node) -> Fields:
        pairs = _pairs(table)
        labelled = [(label, value) for label, value in pairs if self.knows(label)]
        return labelled if 2 * len(labelled) >= len(pairs) else []

    def read(self, nodes: Iterable[Node]) -> tuple[str, Fields]:
        """The text that has no label, and the labelled values, in these nodes and those below."""
        prose: list[str] = []
        fields: Fields = []
        for node in nodes:
            if node.kind == "table":
                fields += self._table_fields(node)
                continue
            below, fields_below = self.read(node.children)
            label = self.of(node)
            if node.kind == "section" and label:
                fields.append((label, below))
            elif node.kind == "section":
                prose.append(below)
            else:
                unlabelled, found = self.split(f"{node.text}\n{below}".strip())
                continues = fields and not fields[-1][1] and not label
                if continues:  # the label stood alone, above its value
                    fields[-1] = (fields[-1][0], unlabelled)
                else:
                    prose.append(unlabelled)
                fields += found
            fields += fields_below
        return "\n".join(filter(None, prose)), fields

    def split(self, text: str) -> tuple[str, Fields]:
        """What comes before a text's first label, and its labelled values."""
        starts = [0, *(match.end() for match in _LATER_LABEL.finditer(text))]
        matches = [_LABEL.match(text, start) for start in starts]
        labels: list[re.Match[str]] = []
        for match in matches:
            overlaps = match and labels and match.start() < labels[-1].end()
            if match and not overlaps and self.knows(match["marked"] or match["plain"]):
                labels.append(match)
        ends = [*(match.start() for match in labels), len(text)]
        fields = [
            (match["marked"] or match["plain"], _value(match, text[match.end() : end]))
            for match, end in zip(labels, ends[1:], strict=True)
        ]
        return text[: ends[0]].strip(), fields


def _value(label: re.Match[str], text: str) -> str:
    bold_is_open = label[0].count("**") == 1  # as in **Verdict: failed**
    return (text.replace("**", "", 1) if bold_is_open else text).strip(" \n|")


def _lead(node: Node) -> str:
    """The words that would be a node's label."""
    if node.kind == "section":
        return node.text
    match = _LABEL.match(node.text) if node.kind != "table" else None
    return (match["marked"] or match["plain"]) if match else ""


@lru_cache(maxsize=1 << 15)
def _key(label: str) -> str:
    """The form in which labels are counted. What is long or numbered is no label."""
    words = label_words(label)
    if len(words) > 5 or re.search(r"\d", label.partition("(")[0]):
        return ""
    return " ".join(words)


def _pairs(table: Node) -> Fields:
    """The rows of a table of two columns, which may be labels and their values."""
    header, rows = table_rows(table)
    if len(header) != 2:
        return []
    return [(without_markup(row[0]), row[1]) for row in rows if len(row) == 2]
