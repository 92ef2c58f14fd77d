"""What a forked process can do: run commands, under a limit or until it is killed."""

import io
import os
import resource
import signal
import sys
from typing import NamedTuple

import trodden.cli


class Result(NamedTuple):
    status: int
    stdout: str
    stderr: str

    @property
    def output(self):
        return self.stdout + self.stderr


def command(*arguments):
    """Run a command in this process. A traceback is an exception, as it would be a failure."""
    streams = sys.stdout, sys.stderr
    sys.argv = ["trodden", *map(str, arguments)]
    sys.stdout, sys.stderr = io.StringIO(), io.StringIO()
    try:
        trodden.cli.run()
    except SystemExit as ended:
        return Result(ended.code, sys.stdout.getvalue(), sys.stderr.getvalue())
    finally:
        sys.stdout, sys.stderr = streams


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
