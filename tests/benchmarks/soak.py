"""`make soak`: the real app in a pseudo-terminal, beside an agent that writes 20 times a second.

The agent takes no lock. It saves the whole journal with one more entry each time, in place and by
rename in turn. Give a number of minutes to run for other than 3. Memory is read from /proc.
"""

import os
import random
import re
import sys
import tempfile
import time
from itertools import cycle
from multiprocessing import Process
from pathlib import Path
from statistics import median

from tests.benchmarks.projects import NEWEST, make_project, words
from tests.helpers import COMMAND, entry, entry_text, wait_for
from tests.terminal import Terminal

RATE = 20
FIRST_SIZE = 1000
# Each key changes tab, and is answered once words that only that tab shows have been drawn.
KEYS = (("4", "untried"), ("3", "[All"))


def agent(journal, writes):
    rng, started = random.Random(0), time.monotonic()
    for number in range(1, writes + 1):
        time.sleep(max(0, started + number / RATE - time.monotonic()))
        new = entry(f"NOTE-{900000 + number}", f"Arrival{number}z", 2 + number / 1000)
        new["tried"] = words(rng, 60)
        total = b"total_entries: %d" % (FIRST_SIZE + number)
        data = re.sub(rb"total_entries: \d+", total, journal.read_bytes(), count=1)
        target = journal.with_name(".saving") if number % 2 else journal
        target.write_bytes(data + b"\n" + entry_text(new).encode())
        target.replace(journal)


def whole(data):
    """The journal's bytes, unless they were read half-written."""
    return data if b"total_entries: %d\n" % data.count(b"\n### ") in data[:100] else None


def watch(terminal, seconds):
    end = time.monotonic() + seconds
    terminal.until(lambda: time.monotonic() > end, seconds + 1)


def answer(terminal, keys, expected):
    """Raw bytes are searched, and then dropped: emulating the screen would slow the app."""
    terminal.output, started = b"", time.perf_counter()
    terminal.type(keys)
    terminal.until(lambda: expected.encode() in terminal.output, 120)
    return time.perf_counter() - started


def megabytes(terminal):
    assert terminal.process.poll() is None, terminal.output[-3000:].decode(errors="replace")
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def spread(seconds):
    ordered = sorted(seconds)
    figures = median(ordered), ordered[int(len(ordered) * 0.95)], ordered[-1]
    return " / ".join(f"{figure * 1000:.0f}" for figure in figures)


def soak(root, minutes):
    journal, writes = make_project(root, FIRST_SIZE), int(minutes * 60 * RATE)
    writer, keys = Process(target=agent, args=(journal, writes), daemon=True), cycle(KEYS)
    print("| Seconds | Entries | Journal, MB | Memory, MB | Key, ms: median / 95% / worst |")
    print("|---|---|---|---|---|")
    with Terminal([*COMMAND, "open", "journal"], root) as terminal:
        answer(terminal, "", NEWEST)
        writer.start()
        started, every = time.monotonic(), []
        while writer.is_alive():
            row, end = [], time.monotonic() + minutes * 6
            while not row or (time.monotonic() < end and writer.is_alive()):
                for _ in KEYS:
                    row.append(answer(terminal, *next(keys)))
                    watch(terminal, 0.3)
            data = wait_for(lambda: whole(journal.read_bytes()))
            size, seconds = data.count(b"\n### "), time.monotonic() - started
            print(
                f"| {seconds:.0f} | {size:,} | {len(data) / 2**20:.1f} "
                f"| {megabytes(terminal):.0f} | {spread(row)} |",
                flush=True,
            )
            every += row
        assert writer.exitcode == 0
        print(f"\n{writes / seconds:.1f} writes a second; {len(every)} keys: {spread(every)} ms")
        terminal.type("g")
        terminal.sees(f"All {FIRST_SIZE + writes:,}")
        terminal.sees(f"Arrival{writes}z")
        late = time.time() - journal.stat().st_mtime
        print(f"The screen shows every entry, at most {late:.1f} s after the last write")
        watch(terminal, 3)
        terminal.type("1")
        watch(terminal, 2)
        assert "missing" not in terminal.text, terminal.text
        print(f"No entry is reported missing. Memory: {megabytes(terminal):.0f} MB")
    with Terminal([*COMMAND, "open", "journal"], root) as terminal:
        answer(terminal, "", f"Arrival{writes}z")
        for key in KEYS:
            answer(terminal, *key)
        watch(terminal, 5)
        print(f"An app newly opened on the same files: {megabytes(terminal):.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update({f"XDG_{name}_HOME": folder for name in ("CONFIG", "STATE", "CACHE")})
        soak(Path(folder) / "project", float(sys.argv[1]) if sys.argv[1:] else 3)
