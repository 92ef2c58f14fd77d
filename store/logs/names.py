"""Which files are logs, going by their names."""

import re
from pathlib import PurePosixPath

from store.model import DEAD, UNCLEAR

OWN_LOG = "TRODDEN.md"
TEXT_SUFFIXES = (".md", ".markdown", ".txt")
DATA_SUFFIXES = (".tsv", ".csv", ".jsonl", ".ndjson", ".yaml", ".yml")
SUFFIXES = (*TEXT_SUFFIXES, *DATA_SUFFIXES)
EXAMPLES = "DEAD_ENDS.md, FAILED_ATTEMPTS.md, EXPERIMENTS.md, results.tsv, autoresearch.jsonl"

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
    r"|^analyses/(analysis_|FINDINGS|DECISIONS)"
)


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[a-z]+", spaced.lower()))


def is_other_folder(path: str) -> bool:
    """Whether a path lies where no log is looked for. A folder's own path must end in a slash."""
    return bool(_OTHER_FOLDERS.search(path))


def implied_status(path: str) -> str | None:
    """What a file's path says of its items, or `None` if it is not named like a log.

    `DEAD` is for a log of failures, `UNCLEAR` for one of attempts with any outcome, and nothing
    for notes, which may have a section on what failed.
    """
    if not path.lower().endswith(SUFFIXES) or is_other_folder(path):
        return None
    file = PurePosixPath(path)
    name, folder = _words(file.stem), _words(file.parent.name)
    is_markdown = file.suffix.lower() in (".md", ".markdown")
    if _NOT_LOGS.search(name):
        return None
    if path == OWN_LOG or _FAILURES.search(name) or (is_markdown and _FAILURES.search(folder)):
        return UNCLEAR if re.search(r"\b(worked and|success)", name) else DEAD
    if _ATTEMPTS.search(name) or (is_markdown and _ATTEMPTS.search(folder)):
        return UNCLEAR
    if file.suffix.lower() in DATA_SUFFIXES and _RESULTS.search(name):
        return UNCLEAR
    if is_markdown and (_NOTES.search(name) or folder == "debug" or ".planning/debug/" in path):
        return ""
    return None


def is_well_known(path: str) -> bool:
    """Whether a name is enough to call a file a log, even if nothing can be read in it."""
    implied = implied_status(path)
    name = _words(PurePosixPath(path).stem)
    return implied == DEAD or (implied == UNCLEAR and bool(_WELL_KNOWN.fullmatch(name)))
