"""Finding the project that a folder belongs to, and saying what was looked for."""

import os
from itertools import takewhile
from pathlib import Path

from store.errors import TroddenError
from store.layout import ANALYSES, MATH, is_project
from store.sources.logs.collection import Logs, read_logs
from store.sources.logs.finding import well_known_logs
from store.sources.logs.listing import list_logs
from store.sources.logs.log import read_log
from store.sources.logs.names import EXAMPLES
from store.words import some


def require_project(root: Path) -> None:
    if is_project(root):
        return
    logs = read_logs(root, list_logs(root))
    if not logs.files:
        raise TroddenError(no_memory(root, logs))


def nothing_found(root: Path, logs: Logs) -> str:
    """What was looked for, in a folder that has none of it."""
    said = (
        f"Nothing that was tried is recorded in {root}. Trodden looked for journals in {MATH}/, "
        f"for {ANALYSES}/, and for logs with names such as {EXAMPLES}."
    )
    if logs.ignored:
        said += f" It left out {some(logs.ignored)}, which git ignores."
    return said


def no_logs(root: Path, logs: Logs) -> str:
    if not is_project(root):
        return no_memory(root, logs)
    return (
        f"No log is read: none has a name such as {EXAMPLES}. `trodden source add PATH` adds one."
    )


def no_memory(root: Path, logs: Logs) -> str:
    return (
        f"{nothing_found(root, logs)}\nName a log with `trodden source add PATH`, "
        "record a failure with `trodden failed IDEA --because REASON`, "
        "or start a journal with `trodden problem new TITLE`."
    )


def find_root(
    given: str | Path | None = None, start: Path | None = None, or_repository: bool = False
) -> Path:
    """The folder named outright, or else the nearest project from `start` upwards.

    A repository with logs is a project. With `or_repository`, so is one that has nothing yet.
    Outside a repository, so is the nearest folder that itself holds a log with a dead end.
    """
    given = given or os.environ.get("TRODDEN_ROOT")
    if given:
        root = Path(os.path.realpath(os.path.expanduser(given)))
        if not root.is_dir():
            raise TroddenError(f"{given} is not a folder. Check -C and TRODDEN_ROOT.")
        return root
    start = Path(os.path.realpath(start or os.getcwd()))
    home = Path(os.path.realpath(os.path.expanduser("~")))
    # The search stops short of the home folder: ~/.claude belongs to no project.
    above = takewhile(lambda folder: home not in (start, folder), start.parents)
    folders = [start, *above]
    for folder in folders:
        if is_project(folder):
            return folder
        if os.path.exists(folder / ".git"):
            is_root = folder == start or or_repository or read_logs(folder, list_logs(folder)).files
            return folder if is_root else start
    return next(filter(_holds_a_dead_end, folders), start)


def _holds_a_dead_end(folder: Path) -> bool:
    return any(read_log(folder, name).dead_ends for name in well_known_logs(folder))
