"""Real processes that start in milliseconds, forked from one that has imported the product."""

import io
import multiprocessing
import os
import pkgutil
import resource
import signal
import sys
import time
import traceback
from typing import NamedTuple

import store
import trodden.cli
from tests.helpers import PATIENCE

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(
    [
        *("pytest", "yaml", "frontmatter", "tomlkit", "dateutil.parser", "difflib"),
        *(m.name for m in pkgutil.walk_packages(store.__path__, "store.")),
        *(m.name for m in pkgutil.walk_packages(trodden.cli.__path__, "trodden.cli.")),
        __name__,
        *(f"{__package__}.test_{name}" for name in ("limits", "writers")),
    ]
)
KILLED = -signal.SIGKILL


class Result(NamedTuple):
    status: int
    output: str  # both streams


def command(*arguments):
    """Run a command in this process. A traceback is an exception, as it would be a failure."""
    streams, output = (sys.stdout, sys.stderr), io.StringIO()
    sys.argv, sys.stdout, sys.stderr = ["trodden", *map(str, arguments)], output, output
    try:
        trodden.cli.run()
    except SystemExit as ended:
        return Result(ended.code, output.getvalue())
    finally:
        sys.stdout, sys.stderr = streams


def _main(sender, environment, root, job, arguments):
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    os.chdir(root)
    try:
        sender.send((job(*arguments), ""))
    except Exception:
        sender.send((None, traceback.format_exc(limit=-12)))


class Child:
    """`job(*arguments)`, running in a process of its own in the folder `root`."""

    def __init__(self, root, job, *arguments):
        self._receiver, sender = CONTEXT.Pipe(duplex=False)
        self.process = CONTEXT.Process(
            target=_main, args=(sender, dict(os.environ), root, job, arguments), daemon=True
        )
        self.process.start()
        sender.close()

    def result(self):
        """What the job returned, or `KILLED`."""
        try:
            assert self._receiver.poll(3 * PATIENCE), "the process hangs"
            value, failure = self._receiver.recv()
        except EOFError:
            self.process.join()
            assert self.process.exitcode == KILLED
            return KILLED
        finally:
            self.process.kill()
            self.process.join()
            self._receiver.close()
        assert not failure, failure
        return value


def hurry():
    """These files have no other writer, so there is nobody to wait for."""
    for name, module in list(sys.modules.items()):
        for constant in ("SETTLE_SECONDS", "QUIET_SECONDS"):
            if name.startswith("store.") and hasattr(module, constant):
                setattr(module, constant, 0)


def commands(*lines):
    hurry()
    return [command(*line) for line in lines]


def limited(kind, amount, job, *arguments):
    resource.setrlimit(kind, (amount, amount))
    return job(*arguments)


def killed_at(step, line):
    """Run a command, and `kill -9` it just before its `step`th change to the disk."""

    def counted(call):
        def wrapper(*arguments, **options):
            nonlocal step
            # Removing what is not there changes nothing.
            if call.__name__ != "unlink" or os.path.lexists(arguments[0]):
                step -= 1
            if not step:
                os.kill(os.getpid(), signal.SIGKILL)
            return call(*arguments, **options)

        return wrapper

    for name in ("replace", "rename", "fsync", "unlink"):
        setattr(os, name, counted(getattr(os, name)))
    return commands(line)[0]
