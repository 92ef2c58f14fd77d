"""Which entries of three versions of a journal are one entry, and the ID that each will have.

An ID does not say: two clones give one ID to different entries, and an earlier merge, or an earlier
step of a rebase, may have given one entry a second ID.
"""

from collections import defaultdict
from collections.abc import Sequence

from store.sources.journal.entry import Entry, entry_id
from store.sources.journal.journal import Journal
from store.workflows.merging.lines import Three, is_contested
from store.workflows.merging.renumber import former_ids, without_ids

Versions = Three[Entry | None]  # of one entry

# Degrees of `likeness`.
SOMEWHAT_ALIKE, MOSTLY_ALIKE, WHOLLY_ALIKE, IDENTICAL = 1, 2, 3, 4


def all_entries(journal: Journal) -> list[Entry]:
    """An attempt that only the index lists holds its ID too."""
    return [*journal.entries, *(attempt for attempt in journal.attempts if not attempt.raw)]


def _traits(entry: Entry) -> tuple[object, ...]:
    return entry.time, without_ids(entry.title), without_ids(entry.what_tried)


def likeness(one: Entry, other: Entry) -> int:
    """How many of the time, the title and what was tried agree. An edit seldom changes all."""
    if not (one.raw and other.raw):
        same_labels = (one.strategy, one.tags) == (other.strategy, other.tags)
        return WHOLLY_ALIKE if same_labels else 0
    if without_ids(one.raw) == without_ids(other.raw):
        return IDENTICAL
    return sum(bool(a) and a == b for a, b in zip(_traits(one), _traits(other), strict=True))


def _clues(entry: Entry) -> list[object]:
    """Only entries that share one of these are compared."""
    ids: list[object] = [entry.id, *former_ids(entry)]
    return [*ids, (entry.category, _traits(entry))] if entry.time else ids


def _pairs(left: Sequence[Entry], right: Sequence[Entry], least: int) -> dict[str, Entry]:
    """For each key on the left, the most alike entry on the right."""
    unpaired = {entry.key: entry for entry in right}
    pairs = {}
    for entry in left:
        if unpaired.get(entry.key) == entry:
            pairs[entry.key] = unpaired.pop(entry.key)
    by_clue = defaultdict(list)
    for entry in unpaired.values():
        for clue in _clues(entry):
            by_clue[clue].append(entry)
    candidates = []
    for one in left:
        if one.key in pairs:
            continue
        for clue in _clues(one):
            for other in by_clue[clue]:
                score = likeness(one, other)
                if score >= least:
                    candidates.append((-score, one.id != other.id, one.key, other.key))
    for _, _, key, other_key in sorted(candidates):  # the most alike first, then the same ID
        if key not in pairs and other_key in unpaired:
            pairs[key] = unpaired.pop(other_key)
    return pairs


def match_entries(journals: Three[Journal]) -> list[Versions]:
    base, ours, theirs = map(all_entries, journals)
    in_ours = _pairs(base, ours, SOMEWHAT_ALIKE)
    in_theirs = _pairs(base, theirs, SOMEWHAT_ALIKE)
    our_new, their_new = _others(ours, in_ours), _others(theirs, in_theirs)
    twins = _pairs(our_new, their_new, WHOLLY_ALIKE)
    return [
        *(Versions(entry, in_ours.get(entry.key), in_theirs.get(entry.key)) for entry in base),
        *(Versions(None, entry, twins.get(entry.key)) for entry in our_new),
        *(Versions(None, None, entry) for entry in _others(their_new, twins)),
    ]


def _others(entries: Sequence[Entry], pairs: dict[str, Entry]) -> list[Entry]:
    paired = {entry.key for entry in pairs.values()}
    return [entry for entry in entries if entry.key not in paired]


def _claims(versions: Versions) -> tuple[Entry | None, Entry | None]:
    """Our version and theirs, where that side has a say in the entry's ID."""
    base, ours, theirs = versions
    if ours and theirs and ours.id != theirs.id:
        if base and not is_contested(base.id, ours.id, theirs.id):
            return (None, theirs) if ours.id == base.id else (ours, None)
        we_moved, they_moved = theirs.id in former_ids(ours), ours.id in former_ids(theirs)
        if we_moved != they_moved:
            return (ours, None) if we_moved else (None, theirs)
    elif base and not (ours and theirs) and likeness(base, ours or theirs or base) == IDENTICAL:
        return None, None  # it is deleted
    return ours, theirs


def clashes(entries: Sequence[Versions]) -> list[tuple[Entry, Entry]]:
    """Our entry and theirs, for each ID that the sides give to different entries."""
    our_claims = {}
    their_claims = []
    for ours, theirs in map(_claims, entries):
        if ours and theirs and ours.id == theirs.id:
            continue
        if ours and ours.number:
            our_claims[ours.id] = ours
        if theirs:
            their_claims.append(theirs)
    return [(our_claims[entry.id], entry) for entry in their_claims if entry.id in our_claims]


def final_ids(entries: Sequence[Versions], theirs_stay: bool) -> list[str]:
    """An ID for each entry. One that loses its own gets the next above all that were ever used."""
    final: dict[int, str] = {}
    highest: defaultdict[str, int] = defaultdict(int)
    claims = [_claims(versions) for versions in entries]
    # First the IDs that nobody disputes.
    for number, (versions, (ours, theirs)) in enumerate(zip(entries, claims, strict=True)):
        for entry in filter(None, versions):
            highest[_prefix(entry)] = max(highest[_prefix(entry)], entry.number)
        claim = ours or theirs
        if claim is None:
            final[number] = [entry.id for entry in versions if entry][-1]
        elif claim.id.endswith("?") or (ours and theirs and ours.id == theirs.id):
            final[number] = claim.id
    taken = {identifier for number, identifier in final.items() if any(claims[number])}
    # Then each side takes those that it claims and that are still free.
    sides = (1, 0) if theirs_stay else (0, 1)
    for side in sides:
        for number, pair in enumerate(claims):
            claim = pair[side]
            if claim and number not in final and claim.id not in taken:
                final[number] = claim.id
                taken.add(claim.id)
    # The rest get new ones.
    for number, (ours, theirs) in enumerate(claims):
        claim = ours or theirs
        if claim and number not in final:
            highest[_prefix(claim)] += 1
            final[number] = entry_id(_prefix(claim), highest[_prefix(claim)])
    return [final[number] for number in range(len(entries))]


def _prefix(entry: Entry) -> str:
    return entry.id.rpartition("-")[0]
