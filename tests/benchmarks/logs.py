"""`make bench-logs`: projects that have only a log, as ratios to E. See `run.py`."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.projects import words
from tests.benchmarks.run import (
    EMPTY_APP,
    LIVE,
    drain,
    first_paint,
    idle_cpu,
    key,
    seconds_until,
    whole_command,
)
from tests.helpers import COMMAND, write
from tests.terminal import Terminal

RUNS = 3


def row(rng, title):
    status = rng.choice(["keep", "discard", "discard"])
    return f"{rng.getrandbits(28):07x}\t{1 + rng.random():.4f}\t{status}\t{title}\n"


def section(rng, title):
    return f"\n## {title}\n**Tried:** {words(rng, 25)}\n**Why it failed:** {words(rng, 25)}\n"


TABLE = "results.tsv", "commit\tloss\tstatus\tdescription\n", row
PROSE = "DEAD_ENDS.md", "# Dead ends\n", section
PROJECTS = {
    "100 sections": (PROSE, 100, 0),
    "The same, among 50,000 files": (PROSE, 100, 50_000),
    "1,000 rows": (TABLE, 1000, 0),
    "10,000 rows": (TABLE, 10_000, 0),
    "10,000 sections": (PROSE, 10_000, 0),
}


def measure(root, layout, size, other_files):
    (name, opening, item), rng = layout, random.Random(0)
    subprocess.run(["git", "init", "-q", root], check=True)
    log = write(root / name, opening + "".join(item(rng, words(rng, 7)) for _ in range(size)))
    for number in range(other_files):
        write(root / f"src/{number % 50}/{number % 2500}/{number}.{('md', 'py')[number % 2]}", "")

    def ratio(step):
        pairs = [
            (first_paint([sys.executable, "-c", EMPTY_APP], root, "painted"), step(number))
            for number in range(RUNS)
        ]
        return f"{median(seconds / unit for unit, seconds in pairs):.1f} E"

    def agent_write(number):
        drain(terminal)
        with open(log, "a") as file:
            file.write(item(rng, f"Arrival{number}"))
        return seconds_until(terminal, f"Arrival{number}", time.perf_counter())

    def check(_):
        return whole_command(root, "check", "--about", words(rng, 9))

    found = {"`check --about`, with no index": ratio(check)}
    with Terminal(COMMAND, root) as terminal:
        seconds_until(terminal, LIVE, 0)
        found["Idle CPU"] = f"{idle_cpu(terminal, after=4):.1%}"
        found["`check --about`"] = ratio(check)
        found["Start to rows"] = ratio(lambda _: first_paint(COMMAND, root, "✗ dead"))
        found["A key"] = ratio(lambda number: key(terminal, "j", f"{number + 2} of"))
        found["An agent's write"] = ratio(agent_write)
    return found


def main():
    rows = {}
    for title, project in PROJECTS.items():
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(XDG_CONFIG_HOME=folder, XDG_STATE_HOME=folder)
            rows[title] = measure(Path(folder) / "project", *project)
    names = list(rows[title])
    print(f"| Log | {' | '.join(names)} |\n|---|" + "---|" * len(names))
    for title, found in rows.items():
        print(f"| {title} | {' | '.join(found.values())} |")


if __name__ == "__main__":
    main()
