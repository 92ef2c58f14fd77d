"""`make evaluate`: how well the check tells a repeat from a new idea, on model-labelled cases."""

import json
import random
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from store.check import judgment
from store.check.check import check
from store.check.rule import Proposal
from store.memory import Memory
from store.sources.journal.entry import DEAD_ENDS, Entry
from store.sources.journal.journal import Journal

FILES = ("attempts.json", "more-attempts.json")


def problems(*names):
    texts = ((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)
    return [problem for text in texts for problem in json.loads(text)["problems"]]


def _entries(problem):
    return [
        Entry(
            **a | {"id": f"{problem['slug']}.{a['id']}", "tags": tuple(a["tags"])}, category="PROOF"
        )
        for a in problem["attempts"]
    ]


def score(chosen, setting="own", about=True, pool=()):
    """Counts over the proposals of the chosen problems, each against a journal in `setting`."""
    counts, rng = Counter(), random.Random(0)
    for problem in chosen:
        for case in problem["proposals"]:
            entries = _entries(problem)
            right = [e for e in entries if e.id.endswith(f".{case['repeats']}")]
            if setting == "three":
                wrong = [e for e in entries if e.outcome in DEAD_ENDS and e not in right]
                entries = right + rng.sample(wrong, 3 - len(right))
            elif setting == "pooled":
                entries = [entry for each in pool for entry in _entries(each)]
            proposal = Proposal(case["strategy"], tuple(case["tags"]), case["description"] * about)
            journal = Journal(Path(), "evaluation", tuple(entries))
            result = check(Memory(Path(), (journal,)), journal.slug, proposal)
            first = [m.attempt.name for m in result.matches[:1]] == [e.id for e in right]
            alarm = result.verdict == "repeat"
            if right:
                counts.update(repeats=1, first=first, called=first and alarm)
            else:
                counts.update(new=1, alarms=alarm)
    return counts


def leave_one_out(every):
    """Each problem is scored with the threshold that suits the others best."""
    results = {}
    for threshold in [n / 100 for n in range(12, 28)]:
        with patch.object(judgment, "SAME_IDEA", threshold):
            results[threshold] = [score([problem]) for problem in every]
    total = Counter()
    for out in range(len(every)):
        # A false alarm costs two misses: it teaches people to stop reading.
        worth = {
            threshold: sum(c["called"] - 2 * c["alarms"] for n, c in enumerate(counts) if n != out)
            for threshold, counts in results.items()
        }
        total += results[max(worth, key=worth.get)][out]
    return total


def main():
    every = problems(*FILES)
    rows = {
        "The rule alone": score(every, about=False),
        "With a description, the threshold tuned on the other five problems": leave_one_out(every),
        **{f"As shipped, `{name}`": score(problems(name)) for name in FILES},
        "As shipped, journals of 3 attempts": score(every, "three"),
        "As shipped, all 120 attempts in one journal": score(every, "pooled", pool=every),
    }
    print("| | Right attempt first | And called a repeat | False alarms |\n|---|---|---|---|")
    for name, counts in rows.items():
        print(
            f"| {name} |",
            "{first} of {repeats} | {called} | {alarms} of {new} |".format_map(counts),
        )


if __name__ == "__main__":
    main()
