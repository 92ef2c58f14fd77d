"""Putting a list in the order of a tree."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def nested(
    items: Sequence[T], key: Callable[[T], str], parent: Callable[[T], str]
) -> Iterator[tuple[T, int]]:
    """The items in their order, but each under its parent, with its depth.

    `parent` gives the key of an item's parent. An item whose parent is not among them has depth 0.
    """
    keys = {key(item) for item in items}
    children: dict[str, list[T]] = {}
    roots: list[T] = []
    for item in items:
        if parent(item) in keys:
            children.setdefault(parent(item), []).append(item)
        else:
            roots.append(item)
    # Items whose parents form a cycle are under no root, so every child is tried as a root too.
    for siblings in children.values():
        roots += siblings
    seen = set()
    for root in roots:
        stack = [(root, 0)]
        while stack:
            item, depth = stack.pop()
            if key(item) not in seen:
                seen.add(key(item))
                yield item, depth
                stack += [(child, depth + 1) for child in reversed(children.get(key(item), ()))]


def branch_mark(depth: int, sign: str, deepest: int, indent: str = "  ") -> str:
    """What goes before an item of a tree. The indentation stops growing after `deepest` steps."""
    return f"{indent * min(depth - 1, deepest)}{sign} " if depth else ""
