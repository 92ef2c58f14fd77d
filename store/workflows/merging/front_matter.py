"""Merging a journal's front matter. The counts and the index follow the merged body."""

import re
from collections.abc import Mapping
from pathlib import Path

from store.files.edits import apply_edits
from store.files.text import Edit
from store.sources.journal.front_matter import KEYS, FrontMatter, read_front_matter
from store.sources.journal.journal import Journal
from store.sources.journal.read import parse_journal
from store.sources.journal.repair import index_edits
from store.workflows.merging.blocks import START, Blocks, by_lines, key_blocks, merge_blocks
from store.workflows.merging.lines import (
    Conflict,
    Pieces,
    Three,
    UncertainMerge,
    conflict,
    merge_lines,
    resolved,
)
from store.workflows.merging.renumber import translated

_DERIVED = KEYS[1:]
# Lines of an item that hold nothing but what the body says too.
_DERIVED_LINES = re.compile(
    r"(?:[ -]*(?:(?:id|strategy|status|tags):.*|\{.*\}|(?<=- )[^:#\n]*)\n)*"
)


def merge_front_matter(
    texts: Three[str], journals: Three[Journal], moves: Three[dict[str, str]], body: str
) -> Pieces:
    """`moves` has each version's IDs that change, and `body` is the merged body."""
    slug = journals.ours.slug
    items = [
        _items(text, journal.front_matter, moved, slug)
        for text, journal, moved in zip(texts, journals, moves, strict=True)
    ]
    listed = resolved(merge_blocks(Three(*items), _merge_item)).rstrip("\n")
    our_items = _items(texts.ours, journals.ours.front_matter, {}, slug)
    values = _values(texts.ours, journals.ours.front_matter)
    if listed != "".join(our_items.values()).rstrip("\n"):  # otherwise it keeps its own style
        values["strategies_tried"] = listed if listed.strip() else " []"

    draft = "".join(["---\n", *(f"{k}:{value}\n" for k, value in values.items()), "---\n", body])
    journal = parse_journal(draft, Path(), slug, journals.ours)
    if journal.front_matter.fault:
        raise UncertainMerge("the two indexes cannot be joined")
    draft = apply_edits(draft, index_edits(draft, journal.front_matter, slug, journal.entries))
    values = _values(draft, read_front_matter(draft))

    # With the same derived values in every version, only the other keys and comments differ.
    heads = []
    for text, journal, moved in zip(texts, journals, moves, strict=True):
        head = translated(text[: journal.front_matter.body_start], moved, slug)
        keys = (key for key in read_front_matter(head).keys if key.name in values)
        head = apply_edits(head, [Edit(k.value_start, k.value_end, values[k.name]) for k in keys])
        heads.append(key_blocks(head, read_front_matter(head)))
    return merge_blocks(Three(*heads), merge_key)


def merge_key(name: str, texts: Three[str]) -> Pieces:
    """A front matter key that both sides changed. If both added it, it cannot be there twice."""
    if texts.base or not name.startswith("key "):
        return by_lines(name, texts)
    return conflict(texts.ours, texts.theirs)


def _values(text: str, index: FrontMatter) -> dict[str, str]:
    return {k.name: text[k.value_start : k.value_end] for k in index.keys if k.name in _DERIVED}


def _items(text: str, index: FrontMatter, moves: Mapping[str, str], slug: str) -> Blocks:
    """The items of `strategies_tried` by final ID, in block style and with their comments."""
    key = index.key("strategies_tried")
    if key is None or not index.attempts:
        return {START: "\n"}
    if index.attempts[-1].end < key.value_end:  # a closing bracket follows
        if re.search(r"\s#", text[key.value_start : key.value_end]):
            raise UncertainMerge("the index has comments inside brackets")
        lead, sources = "\n", [f"  - {text[item.start : item.end]}\n" for item in index.attempts]
    else:
        dashes = [text.rfind("-", 0, item.start) for item in index.attempts]
        starts = [text.rfind("\n", 0, dash) + 1 for dash in dashes]
        margin = re.compile(rf"^ {{0,{dashes[0] - starts[0]}}}(?=.)", re.M)
        lead = text[key.value_start : starts[0]]
        sources = [
            margin.sub("  ", text[start:end].removesuffix("\n") + "\n")
            for start, end in zip(starts, [*starts[1:], key.value_end], strict=True)
        ]
    items = {START: lead}
    for item, source in zip(index.attempts, sources, strict=True):
        name = moves.get(item.id, item.id)
        items[name] = items.get(name, "") + translated(source, moves, slug)
    return items


def _merge_item(name: str, texts: Three[str]) -> Pieces:
    """Either side's status or tags will do, since the body corrects them."""
    pieces = merge_lines(*texts) if texts.base else conflict(texts.ours, texts.theirs)
    for piece in pieces:
        if not isinstance(piece, Conflict):
            continue
        if piece.ours and piece.theirs and not _DERIVED_LINES.fullmatch(piece.theirs):
            raise UncertainMerge(f"both sides changed what the index says about {name}")
    return pieces
