"""`make evaluate`: how well the check tells a repeat from a new idea, on model-labelled cases."""

import json
import random
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from store.check import judgment
from tests.helpers import entry, write_project
from trodden import Project

FILES = ("attempts.json", "more-attempts.json")


def problems(*names):
    texts = ((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)
    return [problem for text in texts for problem in json.loads(text)["problems"]]


def _project(root, attempts):
    entries = (
        entry(
            f"PROOF-{number:03d}",
            attempt["title"],
            strategy=attempt["strategy"],
            tags=", ".join(attempt["tags"]),
            tried=attempt["what_tried"],
            outcome=attempt["outcome"],
            reasoning=attempt["reasoning"],
            insight=attempt["insight"],
        )
        for number, attempt in enumerate(attempts, 1)
    )
    return Project(write_project(root, *entries))


def _attempts(problem, right, setting, pool, rng):
    if setting == "three":
        dead = [a for a in problem["attempts"] if a["outcome"] in ("FAILED", "ABANDONED")]
        return right + rng.sample([a for a in dead if a not in right], 3 - len(right))
    if setting == "pooled":
        return [attempt for each in pool for attempt in each["attempts"]]
    return problem["attempts"]


def score(chosen, setting="own", about=True, pool=()):
    """Counts over the proposals of the chosen problems, each against a journal in `setting`."""
    counts, rng, projects = Counter(), random.Random(0), {}
    with tempfile.TemporaryDirectory() as folder:
        for problem in chosen:
            for case in problem["proposals"]:
                right = [each for each in problem["attempts"] if each["id"] == case["repeats"]]
                attempts = _attempts(problem, right, setting, pool, rng)
                titles = tuple(attempt["title"] for attempt in attempts)
                if titles not in projects:
                    projects[titles] = _project(Path(folder, str(len(projects))), attempts)
                description = case["description"] if about else ""
                result = projects[titles].check(description, case["strategy"], case["tags"])
                alarm = result.verdict == "repeat"
                if right:
                    first = [m.attempt.title for m in result.matches[:1]] == [right[0]["title"]]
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
