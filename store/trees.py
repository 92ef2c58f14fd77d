"""Putting a list in the order of a tree."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def nested(
    items: Sequence[T], key: Callable[[T], str], parent: Callable[[T], str]
) -> Iterator[tuple[T, int]]:
    """The items in their order, but each under its parent, with its depth."""
    left = {key(item): item for item in items}
    below: dict[str, list[T]] = {}
    tops: list[T] = []
    for item in items:
        above = parent(item)
        if above in left:
            below.setdefault(above, []).append(item)
        else:
            tops.append(item)
    # The second part finds only items that claim to descend from each other.
    for top in (*tops, *(item for children in below.values() for item in children)):
        stack = [(top, 0)]
        while stack:
            item, depth = stack.pop()
            if left.pop(key(item), None) is not None:
                yield item, depth
                stack += [(child, depth + 1) for child in reversed(below.get(key(item), ()))]
