"""`make bench`: the installed command in a pseudo-terminal, as ratios to E.

E is an empty Textual app's time to first paint. It is measured between the other runs, so a busy
machine slows both alike.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.projects import NEWEST, make_project, words
from tests.helpers import COMMAND, age, entry, entry_text
from tests.terminal import Terminal

RUNS = 5
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("painted")
Empty().run()
"""


def seconds_until(terminal, words, since):
    """Raw bytes are searched, because emulating the screen would take longer than drawing it."""
    start = len(terminal.output)
    terminal.until(lambda: words.encode() in terminal.output[start:], 60)
    return time.perf_counter() - since


def drain(terminal):
    while terminal.read(0.15):
        pass


def first_paint(command, root, words):
    with Terminal(command, root) as terminal:
        return seconds_until(terminal, words, terminal.started)


def whole_command(root, *arguments):
    started = time.perf_counter()
    subprocess.run([*COMMAND, *arguments], cwd=root, check=True, capture_output=True)
    return time.perf_counter() - started


def key(terminal, keys, words):
    drain(terminal)
    started = time.perf_counter()
    terminal.type(keys)
    return seconds_until(terminal, words, started)


def agent_write(terminal, journal, number):
    drain(terminal)
    new = entry(f"NOTE-{900000 + number}", f"Arrival{number}", day=200 + number)
    data = journal.read_bytes() + b"\n" + entry_text(new).encode()
    journal.write_bytes(data)
    return seconds_until(terminal, f"Arrival{number}", time.perf_counter())


def process_figures(terminal):
    """Peak memory in MB, and the share of a core used while idle. Only Linux tells."""
    folder = Path(f"/proc/{terminal.process.pid}")
    if not folder.exists():
        return "not measured", "not measured"

    def cpu():
        return sum(int(p.read_text().split()[0]) for p in folder.glob("task/*/schedstat")) / 1e9

    drain(terminal)
    before, end = cpu(), time.monotonic() + 10
    terminal.until(lambda: time.monotonic() > end)
    peak = int((folder / "status").read_text().split("VmHWM:")[1].split()[0])
    return f"{peak / 1024:.0f} MB", f"{(cpu() - before) * 10:.1f}%"


def measure(root, size):
    journal = make_project(root, size)
    about = words(random.Random(1), 15)
    check = ("check", "--strategy", "direct", "--tags", "a,b", "--about", about)
    add = ("add", "proof", "--title", "t", "--strategy", "direct", "--tags", "a,b,c")
    add += ("--tried", about, "--outcome", "FAILED", "--reasoning", "r", "--insight", "i")
    steps = {
        "E": lambda: first_paint([sys.executable, "-c", EMPTY_APP], root, "painted"),
        "Start to rows, Journal": lambda: first_paint([*COMMAND, "open", "journal"], root, NEWEST),
        "Start to rows, Home": lambda: first_paint(COMMAND, root, NEWEST),
        "`check --about`": lambda: whole_command(root, *check),
    }
    runs = [{name: step() for name, step in steps.items()} for _ in range(RUNS)]
    times = {name: median(run[name] for run in runs) for name in steps}
    with Terminal([*COMMAND, "open", "journal"], root) as terminal:
        seconds_until(terminal, NEWEST, 0)
        keys = [key(terminal, "j", f"{n} of") for n in range(2, 32)]
        for _ in range(4):
            keys += [key(terminal, "4", "untried")]
            keys += [key(terminal, "3", "Insight")]
        keys += [key(terminal, "/", "ilter"), *(key(terminal, c, "[All") for c in "zzl")]
        key(terminal, "\x1b", "[All")
        times["A key, 95th percentile"] = sorted(keys)[int(len(keys) * 0.95)]
        terminal.type("g")
        times["200 held arrow keys, in one burst"] = key(
            terminal, "\x1b[B" * 200, f"{min(size, 201)} of"
        )
        terminal.type("g")
        times["An agent's write"] = median(agent_write(terminal, journal, n) for n in range(RUNS))
        memory, idle = process_figures(terminal)
    times["`add`"] = median(age(journal) and whole_command(root, *add) for _ in range(RUNS))
    unit = times.pop("E")
    ratios = {name: f"{seconds / unit:.2f} E" for name, seconds in times.items()}
    return {"E": f"{unit:.2f} s", **ratios, "Peak memory": memory, "Idle CPU": idle}


def main(sizes):
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update({f"XDG_{name}_HOME": folder for name in ("CONFIG", "STATE", "CACHE")})
        columns = [measure(Path(folder) / str(size), size) for size in sizes]
    print("| |" + "".join(f" {size:,} entries |" for size in sizes))
    print("|---|" + "---|" * len(sizes))
    for name in columns[0]:
        print(f"| {name} |" + "".join(f" {column[name]} |" for column in columns))


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [1000, 10000])
