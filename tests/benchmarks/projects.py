"""A synthetic project of any size: about 60 words an entry, with a natural spread of words."""

import random
from itertools import accumulate

from tests.helpers import entry, journal_path, write, write_project

NEWEST = "Zzlatest"
_SOUNDS = [
    "".join(p) for p in zip("bcdfghklmnprstvz" * 3, "aeiou" * 10, "lnrstmx" * 7, strict=False)
]
_WORDS = [a + b + end for end in ("al", "ing") for a in _SOUNDS for b in _SOUNDS]
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))
_STRATEGIES = "direct contradiction induction construction estimation reduction density duality"
_OUTCOMES = ["FAILED"] * 4 + ["ABANDONED", "PARTIAL", "PARTIAL", "SUCCEEDED", "IN_PROGRESS"]


def words(rng, number):
    return " ".join(rng.choices(_WORDS, cum_weights=_WEIGHTS, k=number))


def make_project(root, size, slug="bench", checkpoints=15):
    """Write a problem of `size` entries, and its checkpoints. Returns its journal."""
    rng, numbers, entries = random.Random(size), {}, []
    for step in range(size):
        category = rng.choice(["PROOF", "PROOF", "LIT", "COMP", "NOTE"])
        numbers[category] = numbers.get(category, 0) + 1
        entries.append(
            entry(
                f"{category}-{numbers[category]:03d}",
                f"{NEWEST} " * (step == size - 1) + words(rng, 5),
                day=step / 1000,
                strategy=rng.choice(_STRATEGIES.split()),
                tags=", ".join(rng.sample(_WORDS[:200], 4)),
                tried=words(rng, 28) + r" $\|T^n\| \le C r^n$ [S]",
                outcome=rng.choice(_OUTCOMES),
                reasoning=words(rng, 22),
                insight=words(rng, 16),
            )
        )
    write_project(root, *entries, slug=slug)
    for step, each in enumerate(entries[: -1 : max(size // checkpoints, 1)][:checkpoints]):
        write(
            root / ".claude" / "checkpoints" / f"{each['stamp'].replace(':', '')}-{slug}-{step}.md",
            f"# Checkpoint: {words(rng, 4)}\n\nCreated: {each['stamp']}\nStatus: paused\n\n"
            f"## Original Request\n{words(rng, 30)}\n\n## Completed\n- {words(rng, 9)}\n\n"
            f"## Pending\n- [ ] {words(rng, 9)}\n\n## Resume Instructions\n{words(rng, 14)}\n",
        )
    return journal_path(root, slug)
