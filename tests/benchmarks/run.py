"""`make bench`: the installed command in a pseudo-terminal, as ratios to E.

E is an empty Textual app's time to first paint. It is measured between the other runs, so a busy
machine slows both alike.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.peers import PEERS, peer_seconds
from tests.benchmarks.projects import NEWEST, make_project, words
from tests.helpers import COMMAND, age, entry, entry_text
from tests.terminal import Terminal

RUNS = 5
TAB_WORDS = {"1": "Recent", "2": "Attempts", "4": "untried", "6": "Summary", "3": "Proofs"}
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("painted")
Empty().run()
"""


def seconds_until(terminal, words, since, limit=60):
    """Raw bytes are searched, because emulating the screen would take longer than drawing it."""
    start = len(terminal.output)
    terminal.until(lambda: words.encode() in terminal.output[start:], limit)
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


def peak_memory(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status")
    if not status.exists():  # only Linux tells
        return "not measured"
    return f"{int(status.read_text().split('VmHWM:')[1].split()[0]) / 1024:.0f} MB"


def idle_cpu(terminal, after):
    """The share of a core over ten seconds, once the work that follows the start is done."""
    folder = Path(f"/proc/{terminal.process.pid}")
    if not folder.exists():
        return "not measured"

    def cpu_after(seconds):
        end = time.monotonic() + seconds
        terminal.until(lambda: time.monotonic() > end)
        return sum(int(p.read_text().split()[0]) for p in folder.glob("task/*/schedstat")) / 1e9

    before = cpu_after(after)
    return f"{(cpu_after(10) - before) * 10:.1f}%"


def key_times(terminal, rows):
    """Forty moves, every tab in turn three times over, and a filter typed and cleared twice."""
    times = [key(terminal, "j", f"{n} of") for n in range(2, min(42, rows))]
    for _ in range(3):
        times += [key(terminal, number, words) for number, words in TAB_WORDS.items()]
    for _ in range(2):
        times += [key(terminal, "/", "ilter"), *(key(terminal, c, "Proofs") for c in "bal")]
        key(terminal, "\x1b", "Proofs")  # not counted: a lone Esc waits to see if more follows
    return sorted(times)


def measure(root, size, problems=1):
    """The figures of one project: seconds, or text."""
    journal = make_project(root, size // problems)
    for number in range(1, problems):
        make_project(root, size // problems, f"other-{number}")
    about = words(random.Random(1), 15)
    check = ("check", "--strategy", "direct", "--tags", "a,b", "--about", about)
    add = ("add", "proof", "--title", "t", "--strategy", "direct", "--tags", "a,b,c")
    add += ("--tried", about, "--outcome", "FAILED", "--reasoning", "r", "--insight", "i")

    def first_run():
        shutil.rmtree(root / ".trodden", ignore_errors=True)
        shutil.rmtree(os.environ["XDG_STATE_HOME"], ignore_errors=True)
        return first_paint(COMMAND, root, NEWEST)

    def settle():
        """Let the app keep what it keeps between runs."""
        with Terminal(COMMAND, root) as terminal:
            terminal.until(lambda: any(Path(os.environ["XDG_STATE_HOME"]).rglob("*.json")), 60)
        whole_command(root, "log", "--limit", "1")

    def empty_app():
        return first_paint([sys.executable, "-c", EMPTY_APP], root, "painted")

    def timed(step):
        """The median ratio to an E that is measured just before each run."""
        pairs = [(empty_app(), step()) for _ in range(RUNS if size <= 10_000 else 2)]
        units.extend(unit for unit, _ in pairs)
        return f"{median(seconds / unit for unit, seconds in pairs):.2f} E"

    units = []
    found = {"Start, the first time": timed(first_run)}
    settle()
    found["Start to rows, Journal"] = timed(
        lambda: first_paint([*COMMAND, "open", "journal"], root, NEWEST)
    )
    found["Start to rows, Home"] = timed(lambda: first_paint(COMMAND, root, NEWEST))
    found["`check --about`"] = timed(lambda: whole_command(root, *check))
    seconds = {
        name: peer_seconds(name, journal, seconds_until)
        for name in PEERS
        if size <= 10_000 and problems == 1
    }
    with Terminal([*COMMAND, "open", "journal"], root) as terminal:
        seconds_until(terminal, NEWEST, 0)
        idle = idle_cpu(terminal, after=4 + size / 10_000)
        keys = key_times(terminal, size // problems)
        seconds["A key, median"] = median(keys)
        seconds["A key, 95th percentile"] = keys[int(len(keys) * 0.95)]
        terminal.type("g")
        seconds["An agent's write"] = median(agent_write(terminal, journal, n) for n in range(RUNS))
        memory = peak_memory(terminal)
    found["`add`"] = timed(lambda: age(journal) and whole_command(root, *add))
    unit = median(units)
    found |= {k: v if isinstance(v, str) else f"{v / unit:.2f} E" for k, v in seconds.items()}
    return {"E": f"{unit:.2f} s", **found, "Peak memory": memory, "Idle CPU": idle}


def main(arguments):
    """Each argument is a number of entries, or `ENTRIES/PROBLEMS`."""
    columns = {}
    for argument in arguments:
        size, *problems = map(int, argument.split("/"))
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(
                {f"XDG_{n}_HOME": f"{folder}/{n}" for n in ("CONFIG", "STATE", "DATA")}
            )
            title = f"{size:,}" + "".join(f" in {number} problems" for number in problems)
            columns[title] = measure(Path(folder) / "project", size, *problems)
    print(f"| Entries | {' | '.join(columns)} |\n|---|" + "---|" * len(columns))
    for name in dict.fromkeys(name for column in columns.values() for name in column):
        print(f"| {name} |" + "".join(f" {column.get(name, '')} |" for column in columns.values()))


if __name__ == "__main__":
    main(sys.argv[1:] or ["1000", "10000"])
