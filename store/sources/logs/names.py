"""Which files are logs, going by their names."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from store.layout import OWN_LOG
from store.model import DEAD, UNCLEAR
from store.sources.logs.formats import FORMATS

SUFFIXES = tuple(suffix for each in FORMATS if each.found_by_name for suffix in each.suffixes)
DATA_SUFFIXES = tuple(
    suffix for each in FORMATS if each.found_by_name and each.is_data for suffix in each.suffixes
)
EXAMPLES = "DEAD_ENDS.md, FAILED_ATTEMPTS.md, EXPERIMENTS.md, results.tsv, autoresearch.jsonl"

# The patterns below are matched against a name's words: "DeadEnds_v2" is "dead ends v".
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_FAILURES = re.compile(
    r"dead ?ends?|graveyard|\b(failed|rejected|abandoned|discarded|refuted|falsified|ruled out)\b"
    r"|^(known )?failures?( log)?$|(negative|null) (result|finding)|(not|didn ?t|doesn ?t) work"
    r"|(do ?not|don ?t|not to) (re)?(try|repeat)"
)
_ATTEMPTS = re.compile(
    r"\b(experiments?|attempts?|tried|autoresearch|trials|ablations?|approaches|hypotheses"
    r"|exploration)\b|\b(research|optimi[sz]ation|tuning|training|perf\w*|iteration|run|lab|exp) ?"
    r"(log|journal|diary|notebook|history|ledger|notes)"
)
_RESULTS = re.compile(r"\b(results|runs|ledger)\b")
_NOTES = re.compile(
    r"\b(log|logbook|devlog|worklog|journal|diary|notebook|notes|lessons|learnings|findings|ideas"
    r"|investigation|post ?mortem|retrospective|handoff|progress|debug\w*|failures?|results"
    r"|optimi[sz]ations?|mistakes|pitfalls|gotchas|perf|performance|issues?|troubleshooting)\b"
)
_WELL_KNOWN = re.compile(
    r"(autoresearch|experiments|attempts|tried|results)( log| history| results)?"
    r"|(experiment|research|optimi[sz]ation) (log|journal|history)"
)
_NOT_LOGS = re.compile(
    r"\b(templates?|change ?log|release notes|readme|skill|schema|tests? results)\b"
)
# Other people's code, test data, settings, and what Trodden reads in other ways.
_OTHER_FOLDERS = re.compile(
    r"(^|/)(node_modules|vendor|third_party|site-packages|\.?venv|fixtures|testdata|templates"
    r"|\.git|\.github/(workflows|ISSUE_TEMPLATE)|\.math|\.trodden|\.claude/(checkpoints|commands|agents|worktrees))/"
    r"|^analyses/(analysis_|$)"
)
_ELSEWHERE = "elsewhere"


def _words(name: str) -> str:
    return " ".join(_WORD.findall(name)).lower()


def is_other_folder(path: str) -> bool:
    """Whether a path lies where no log is looked for. A folder's own path must end in a slash."""
    return bool(_OTHER_FOLDERS.search(path))


def implied_status(path: str) -> str | None:
    """What a file's path says of its items, or `None` if it is not named like a log.

    `DEAD` is for a log of failures, `UNCLEAR` for one of attempts with any outcome, and nothing
    for notes, which may have a section on what failed.
    """
    if path == OWN_LOG:
        return DEAD
    folders, _, name = path.rpartition("/")
    stem, dot, suffix = name.rpartition(".")
    in_folder = _folder_status(folders)
    if in_folder == _ELSEWHERE or dot + suffix.lower() not in SUFFIXES:
        return None
    return _file_status(_words(stem), dot + suffix.lower(), in_folder)


@lru_cache(maxsize=1024)
def _folder_status(path: str) -> str | None:
    """What a folder says of the Markdown files in it, which may be one for each attempt."""
    name = _words(path.rpartition("/")[2])
    if is_other_folder(f"{path}/"):
        return _ELSEWHERE
    if _FAILURES.search(name):
        return DEAD
    if _ATTEMPTS.search(name):
        return UNCLEAR
    return "" if name == "debug" or ".planning/debug" in path else None


@lru_cache(maxsize=1024)
def _file_status(name: str, suffix: str, in_folder: str | None) -> str | None:
    is_markdown = suffix in (".md", ".markdown")
    if _NOT_LOGS.search(name):
        return None
    if _FAILURES.search(name) or (is_markdown and in_folder == DEAD):
        return UNCLEAR if re.search(r"\b(worked and|success)", name) else DEAD
    if _ATTEMPTS.search(name) or (suffix in DATA_SUFFIXES and _RESULTS.search(name)):
        return UNCLEAR
    if not is_markdown:
        return None
    if in_folder is None and _NOTES.search(name):
        return ""
    return in_folder


def is_well_known(path: str) -> bool:
    """Whether a name is enough to call a file a log, even if nothing can be read in it."""
    implied = implied_status(path)
    name = _words(PurePosixPath(path).stem)
    return implied == DEAD or (implied == UNCLEAR and bool(_WELL_KNOWN.fullmatch(name)))
