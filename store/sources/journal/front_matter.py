"""Reading a journal's front matter: the counts, and the `strategies_tried` index of attempts.

Each top-level key is read apart from the others, so that one bad line spoils only itself.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from store.files import front_matter
from store.files.front_matter import Block
from store.files.yaml_text import check_yaml, compose_yaml
from store.sources.journal.entry import normal_id
from store.sources.journal.values import read_outcome, read_strategy, read_tags

if TYPE_CHECKING:
    from yaml import Node

KEYS = ("problem", "total_entries", "last_entry", "strategies_tried")

# A line that is not indented, a comment, an item or the end of a bracket.
_KEY_START = re.compile(r"\n(?=[^\s#\-\]}])")
_CONTENT = re.compile(r"^[^\S\n]*[^\s#]", re.M)
_KEY_NAME = re.compile(r"""["']?([^\s:"'][^\n:"']*)["']? *:(?=\s|$)""")
# The usual forms are read without the YAML parser, which would double the time of a read.
_SIMPLE_VALUE = re.compile(r' +(?:"([\w :.+-]*)"|(\w[\w.-]*))\s*')
_DASH = "\n  - "
_SIMPLE_ITEM = re.compile(
    _DASH + r'id: "([A-Z]+-\d{3,9})"\n    strategy: "([a-z-]++)"\n    status: "([a-z_-]++)"\n'
    r'    tags: \[((?:"[^"\\\x00-\x1f\x7f-\x9f]++"(?:, "[^"\\\x00-\x1f\x7f-\x9f]++")*+)?)\]'
)


class Listed(NamedTuple):
    """An attempt as the index has it."""

    id: str
    strategy: str
    outcome: str
    tags: tuple[str, ...]
    start: int
    end: int


Attempts = Callable[[], Iterable[Listed]]


class Key(NamedTuple):
    name: str
    start: int
    value_start: int  # just after the colon
    value_end: int
    end: int
    value: str = ""
    fault: str = ""


@dataclass(frozen=True)
class FrontMatter:
    block: Block | None = None
    body_start: int = 0
    keys: tuple[Key, ...] = ()
    ids: Sequence[str] = ()  # of the attempts, which is all that most readers need
    read_attempts: Attempts = tuple

    @cached_property
    def attempts(self) -> tuple[Listed, ...]:
        return tuple(self.read_attempts())

    def key(self, name: str) -> Key | None:
        return next((key for key in self.keys if key.name == name), None)

    @property
    def total(self) -> int | None:
        key = self.key("total_entries")
        return int(key.value) if key and not key.fault else None

    @property
    def unclosed(self) -> bool:
        return self.block is not None and self.block.end == self.block.after

    @property
    def fault(self) -> str:
        """Why the front matter is malformed, if it is."""
        if self.block is None:
            return "there is none"
        if self.unclosed:
            return "it has no closing ---"
        faults = [f"{key.name or 'a line'}: {key.fault}" for key in self.keys if key.fault]
        faults += [f"{name} is missing" for name in KEYS[1:] if not self.key(name)]
        return faults[0] if faults else ""


def read_front_matter(text: str) -> FrontMatter:
    blocks = front_matter.blocks(text)
    if not blocks:
        return FrontMatter()

    def journal_keys_in(block: Block) -> int:
        return sum(text.find(f"{key}:", block.start, block.end) >= 0 for key in KEYS)

    block = max(blocks, key=journal_keys_in)  # a note-taking tool may have added its own
    starts = [match.end() for match in _KEY_START.finditer(text, block.start - 1, block.end)]
    if _CONTENT.search(text, block.start, starts[0] if starts else block.end):
        starts.insert(0, block.start)  # indented lines, or a list, that belong to no key
    keys: dict[str, Key] = {}
    ids: list[str] = []
    attempts: Attempts = tuple
    for start, end in zip(starts, [*starts[1:], block.end], strict=False):
        named = _KEY_NAME.match(text, start, end)
        if not named or named[1] in keys:
            keys[f" {start}"] = Key("", start, start, end, end, fault="stray or repeated")
            continue
        key = Key(named[1], start, named.end(), start + len(text[start:end].rstrip()), end)
        try:
            if key.name == "strategies_tried":
                key, ids, attempts = _read_attempts(text, key)
            else:
                key = _read_scalar(text, key)
        except ValueError as error:
            key = key._replace(fault=str(error))
            if key.name == "strategies_tried":  # what can still be read still counts
                ids, attempts, _ = _simple_list(text, key)
        keys[key.name] = key
    return FrontMatter(block, blocks[-1].after, tuple(keys.values()), ids, attempts)


def _read_scalar(text: str, key: Key) -> Key:
    if simple := _SIMPLE_VALUE.fullmatch(text, key.value_start, key.end):
        key = key._replace(value=simple[1] or simple[2] or "")
    elif key.name not in KEYS:
        check_yaml(text[key.start : key.end], allow_aliases=True)
    else:
        node = _value_node(text, key)
        if not isinstance(node.value, str):
            raise ValueError("it is not a single value")
        key = key._replace(value=node.value, value_end=key.start + node_end(node))
    if key.name == "total_entries" and not re.fullmatch(r"[0-9]{1,9}", key.value):
        raise ValueError("it is not a number")
    return key


def _simple_list(text: str, key: Key) -> tuple[list[str], Attempts, bool]:
    """The IDs of the items in the protocol's form, the items, and whether there is nothing else."""
    source = text[key.value_start : key.value_end]
    parts = _SIMPLE_ITEM.split(source)  # what is between the items, and each item's groups
    step = _SIMPLE_ITEM.groups + 1
    between_items, ids = parts[::step], parts[1::step]
    whole = not any(between_items) or source == " []"
    return list(map(_id, ids)), partial(_simple_items, source, key.value_start), whole


def _id(name: str) -> str:
    has_spare_zeros = "-0" in name and name[-4] != "-"  # as PROOF-0007 has
    return normal_id(name) if has_spare_zeros else name


def _simple_items(source: str, offset: int) -> Iterator[Listed]:
    for match in _SIMPLE_ITEM.finditer(source):
        name, strategy, status, tags = match.groups()
        yield Listed(
            _id(name),
            read_strategy(strategy),
            read_outcome(status),
            tuple(tags[1:-1].split('", "')) if tags else (),
            offset + match.start() + len(_DASH),
            offset + match.end(),
        )


def _read_attempts(text: str, key: Key) -> tuple[Key, list[str], Attempts]:
    ids, attempts, whole = _simple_list(text, key)
    if whole:
        return key, ids, attempts
    node = _value_node(text, key)
    if node.value not in ("", "null", "~") and node.id != "sequence":  # type: ignore[attr-defined]
        raise ValueError("it is not a list")
    listed = [_listed(item, key.start) for item in node.value if not isinstance(item, str)]
    key = key._replace(value_end=key.start + node_end(node))
    return key, [item.id for item in listed], listed.copy


def _listed(node: "Node", offset: int) -> Listed:
    values = {name: value.value for name, (_, value) in node_items(node).items()}
    words = {name: value for name, value in values.items() if isinstance(value, str)}
    if not words.get("id"):
        raise ValueError("an item has no id")
    typed = values.get("tags", "")
    if isinstance(typed, str):
        tags = read_tags(typed)
    else:
        tags = tuple(t.value for t in typed if isinstance(getattr(t, "value", None), str))
    return Listed(
        normal_id(words["id"]),
        read_strategy(words.get("strategy") or words.get("strategy_type", "")),
        read_outcome(words.get("status") or words.get("outcome", "")),
        tags,
        offset + node.start_mark.index,
        offset + node_end(node),
    )


def _value_node(text: str, key: Key) -> "Node":
    items = node_items(compose_yaml(text[key.start : key.end]))
    if key.name not in items:
        raise ValueError("it is not a key")
    return items[key.name][1]


def node_items(node: "Node | None") -> "dict[str, tuple[Node, Node]]":
    """A mapping's key and value nodes, by name. Anything else has none."""
    if node is None or getattr(node, "id", "") != "mapping":
        return {}
    return {key.value: (key, value) for key, value in node.value if isinstance(key.value, str)}


def node_end(node: "Node") -> int:
    """Where a value's last character is. A block's own mark lies past the comments below it."""
    while isinstance(node.value, list) and node.value and not getattr(node, "flow_style", False):
        last = node.value[-1]
        node = last[1] if isinstance(last, tuple) else last
    return int(node.end_mark.index)
