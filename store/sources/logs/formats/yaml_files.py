"""Finding the items of a YAML file, at any depth. JSON is YAML too."""

from collections.abc import Iterator
from dataclasses import dataclass

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from store.files.yaml_text import compose_documents
from store.model import UNCLEAR
from store.sources.logs.group_headings import group_status
from store.sources.logs.item import Contents, Fields, Item
from store.sources.logs.roles import ENDINGS, Role, role_of
from store.sources.logs.rows import with_headings


@dataclass(frozen=True)
class _Above:
    """What leads to a node."""

    key: str  # empty for an entry of a list
    line: int  # of the key
    context: str
    table: int  # the line at which the node's siblings start


def read_contents(text: str, context: str) -> Contents:
    """Raises a `ValueError` for what is not YAML."""
    lines = text.split("\n")
    top = _Above("", 0, context, 1)
    rows = [row for root in compose_documents(text) for row in _rows(root, top, lines)]
    return Contents(with_headings(rows))


def _rows(node: Node, above: _Above, lines: list[str]) -> Iterator[Item]:
    """The attempts at or below a node."""
    announced = group_status(above.key)
    context = above.context if announced in ("", UNCLEAR) else announced
    if isinstance(node, SequenceNode):
        inside = _Above("", 0, context, _first_line(node))
        for child in node.value:
            if not isinstance(child, ScalarNode):
                yield from _rows(child, inside, lines)
            elif context != UNCLEAR and (announced or not above.key):
                span = _first_line(child), _last_line(child, lines)
                yield _row([("idea", child.value)], span, inside, lines)
    elif isinstance(node, MappingNode):
        yield from _mapping_rows(node, above, context, lines)


def _mapping_rows(
    node: MappingNode, above: _Above, context: str, lines: list[str]
) -> Iterator[Item]:
    fields: Fields = []
    nested: list[tuple[Node, Node]] = []
    first = last = _first_line(node)
    for key, value in node.value:
        own = _as_fields(str(key.value), value)
        if own is None:
            nested.append((key, value))
        else:
            fields += own
            if not nested:
                last = _last_line(value, lines)
    roles = {role_of(label) for label, _ in fields}
    is_named = bool(roles & {Role.TITLE, Role.IDEA})
    has_ended = bool(roles & ENDINGS)
    if above.key and not group_status(above.key) and has_ended:  # its key is its name
        first = above.line
        if not is_named:
            fields.insert(0, ("name", above.key))
            is_named = True
    describes_the_file = node.start_mark.column == 0 and bool(nested)
    expected = has_ended or not above.key or context not in ("", UNCLEAR)
    if is_named and expected and not describes_the_file:
        yield _row(fields, (first, last), _Above("", 0, context, above.table), lines)
    for key, value in nested:
        below = _Above(str(key.value), _first_line(key), context, _first_line(node))
        yield from _rows(value, below, lines)


def _row(fields: Fields, span: tuple[int, int], above: _Above, lines: list[str]) -> Item:
    first, last = span
    text = "\n".join(lines[first - 1 : last])
    return Item(
        "row", first, last, text, fields=tuple(fields), context=above.context, table=above.table
    )


def _as_fields(key: str, value: Node) -> Fields | None:
    """A key's value as fields, or `None` if other attempts may lie below it."""
    if isinstance(value, ScalarNode):
        return [(key, value.value.strip())]
    if isinstance(value, SequenceNode):
        if group_status(key) or not all(isinstance(each, ScalarNode) for each in value.value):
            return None
        return [(key, ", ".join(each.value for each in value.value))]
    holds_figures = role_of(key) in (Role.METRICS, Role.RESULT, Role.BACKGROUND)
    if holds_figures and all(isinstance(each, ScalarNode) for _, each in value.value):
        return [(str(name.value), each.value.strip()) for name, each in value.value]
    return None


def _first_line(node: Node) -> int:
    return int(node.start_mark.line) + 1


def _last_line(node: Node, lines: list[str]) -> int:
    """A block's own end mark lies at whatever comes next, so this goes by its last value."""
    while isinstance(node, MappingNode | SequenceNode) and node.value and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
    end = node.end_mark
    last = min(end.line + 1 if end.column else end.line, len(lines))
    while last > _first_line(node) and not lines[last - 1].strip():
        last -= 1
    return int(last)
