"""Merging `config.json` by key, and its lists of problems by slug."""

from pathlib import Path
from typing import Any

from store.files import times
from store.files.edits import apply_edits
from store.files.json_edits import json_edits
from store.files.json_files import Json, parse_object
from store.sources.journal.problems import records
from store.workflows.merging.lines import Pieces, Three, changed, conflict, is_contested

_ABSENT: Any = object()
_TIMES = {"last_active": max, "archived": max, "created": min}  # which of two times stands


def merge_config(texts: Three[str], path: Path, own_is_theirs: bool = False) -> Pieces:
    """In a rebase, git calls the person's own side theirs."""
    base = parse_object(texts.base, path) if texts.base.strip() else {}
    ours, theirs = parse_object(texts.ours, path), parse_object(texts.theirs, path)
    own, other = (theirs, ours) if own_is_theirs else (ours, theirs)

    def written(first: Json, second: Json) -> str:
        merged = _merged("", base, first, second)
        _settle(merged, base, own, other)
        return apply_edits(texts.ours, json_edits(texts.ours, ours, merged))

    # Merged once in favour of each side, the results differ exactly where there is a conflict.
    for_ours = written(ours, theirs)
    our_result = parse_object(for_ours, path)
    their_result = parse_object(written(theirs, ours), path)
    if _comparable(our_result) == _comparable(their_result):
        return [for_ours]
    edits = json_edits(for_ours, our_result, _in_order_of(our_result, their_result))
    return conflict(for_ours, apply_edits(for_ours, edits))


def _by_slug(value: Any) -> Json | None:
    """A list of records, or of bare slugs, as an object."""
    if not isinstance(value, list):
        return None
    slugs = [item.get("slug") if isinstance(item, dict) else item for item in value]
    if not all(isinstance(slug, str) for slug in slugs) or len(set(slugs)) < len(slugs):
        return None
    return {str(slug): item for slug, item in zip(slugs, value, strict=True)}


def _merged(key: str, base: Any, first: Any, second: Any) -> Any:
    """A value merged three ways. In a conflict, `first` wins."""
    if not is_contested(base, first, second):
        return changed(base, first, second)
    if isinstance(first, dict) and isinstance(second, dict):
        old = base if isinstance(base, dict) else {}
        values = {
            name: _merged(name, *(side.get(name, _ABSENT) for side in (old, first, second)))
            for name in first | second
        }
        return {name: value for name, value in values.items() if value is not _ABSENT}
    left, right = _by_slug(first), _by_slug(second)
    if left is not None and right is not None:
        return list(_merged("", _by_slug(base) or {}, left, right).values())
    if key in _TIMES and isinstance(first, str) and isinstance(second, str):
        return _TIMES[key](first, second, key=lambda t: (times.time_or_none(t) or times.EPOCH, t))
    return first


def _settle(merged: Json, base: Json, own: Json, other: Json) -> None:
    """Archiving wins over work elsewhere, since git moves the folder; agents here stay put."""
    archived = {str(record.get("slug")) for record in records(merged, "archived")}
    in_own, in_other, in_base = (set(_by_slug(s.get("problems")) or ()) for s in (own, other, base))
    gone = (archived & in_base) - (in_own & in_other)
    problems = _by_slug(merged.get("problems"))
    if gone and problems:
        merged["problems"] = [record for slug, record in problems.items() if slug not in gone]
    old, mine, yours = (side.get("current_problem") for side in (base, own, other))
    choices = [slug for slug in (changed(old, mine, yours), mine, yours) if slug is not None]
    if choices:
        merged["current_problem"] = next((s for s in choices if str(s) not in gone), choices[0])


def _comparable(value: Any) -> Any:
    value = _by_slug(value) or value
    return {k: _comparable(v) for k, v in value.items()} if isinstance(value, dict) else value


def _in_order_of(model: Any, value: Any) -> Any:
    """`value` with its records ordered like `model`'s, so that order is no conflict."""
    left, right = _by_slug(model), _by_slug(value)
    if left and right:
        return list(_in_order_of(left, right).values())
    if isinstance(model, dict) and isinstance(value, dict):
        return {k: _in_order_of(model.get(k), value[k]) for k in model | value if k in value}
    return value
