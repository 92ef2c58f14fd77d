"""Finding something by its name, or by the start of its name."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from store.errors import Ambiguous, NotFound, did_you_mean
from store.words import some

T = TypeVar("T")
Names = Callable[[T], Sequence[str]]  # what an item is called; the first is shown in errors

_SUGGESTED_FROM = 500  # names, since comparing each takes a while


def matching(reference: str, items: Iterable[T], names: Names[T]) -> list[T]:
    """The items with this name; or else with it in another case; or else that start with it."""
    wanted = reference.casefold()
    exact, other_case, started = [], [], []
    for item in items if reference else ():
        own = names(item)
        folded = [name.casefold() for name in own]
        if reference in own:
            exact.append(item)
        elif wanted in folded:
            other_case.append(item)
        elif any(name.startswith(wanted) for name in folded):
            started.append(item)
    return exact or other_case or started


def only(reference: str, matched: Sequence[str]) -> str:
    """The one name that `reference` has matched, or an error that lists the several."""
    if len(matched) > 1:
        raise Ambiguous(f"'{reference}' could be {some(matched)}. Give more of it.")
    return matched[0]


def find_named(
    reference: str, items: Sequence[T], names: Names[T], missing: str, advice: str = ""
) -> T:
    """The only item that `reference` matches.

    `missing` is the error's sentence if there is none. A close name and `advice` follow it.
    """
    found = matching(reference, items, names)
    if found:
        only(reference, [names(item)[0] for item in found])
        return found[0]
    known = [names(item)[0] for item in items[-_SUGGESTED_FROM:]]
    raise NotFound(f"{missing}{did_you_mean(reference, known)} {advice}".rstrip())
