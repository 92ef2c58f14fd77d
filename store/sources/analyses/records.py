"""Writing an analysis's records: observations, decisions, and any other file."""

import os
import re
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from store.errors import TroddenError
from store.files import times
from store.files.edits import edits_between
from store.files.json_files import parse_json
from store.files.local import file_lock, locked
from store.files.markdown import indent_value
from store.files.paths import inside, named
from store.files.safe import Change, create, rewrite
from store.files.sections import ending, revise
from store.files.text import TextFile, Unreadable
from store.result import Result
from store.sources.analyses.analysis import Analysis
from store.sources.analyses.decisions import Decision, read_decisions
from store.sources.analyses.folders import within
from store.sources.analyses.observations import Observation, with_observation
from store.sources.analyses.read import read_analysis
from store.sources.analyses.templates import TEMPLATES
from store.words import one_line, required, slugify


def revise_file(root: Path, folder: Path, name: str, edit: Callable[[str], str]) -> tuple[str, ...]:
    return revise(root, within(folder, name), edit, TEMPLATES[name])


def require_sound(analysis: Analysis, name: str) -> None:
    """Refuse a step that needs this file, before the step has written any other."""
    for finding in analysis.findings:
        if finding.path.name.lower() == name:
            raise TroddenError(
                f"{finding.path} {finding.cause}.\nNothing was written. Mend it, and try again."
            )


def observe(root: Path, folder: Path, title: str, finding: str) -> Result[Observation]:
    """Write the numbered file, and then its row in the index."""
    title, finding = one_line(required(title, "title")), required(finding, "finding")
    with locked(root):
        analysis = read_analysis(folder, True)
        require_sound(analysis, "observations.md")
        used = [re.fullmatch(r"\D*(\d{1,6})\D*", row.id) for row in analysis.observations]
        used += [
            re.match(r"(?i)obs\D?(\d{1,6})", p.name) for p in analysis.files_in("observations")
        ]
        numbers = [int(match[1]) for match in used if match]
        number, phase = f"{max(numbers, default=0) + 1:03d}", analysis.state.phase
        topic = slugify(title, 40).replace("-", "_") or "note"
        file = f"{named(folder, 'observations').name}/obs_{number}_{topic}.md"
        create(
            root,
            within(folder, file),
            f"# {title}\n\n- **Time:** {times.iso(times.now())}\n- **Phase:** {phase}\n"
            f"- **Finding:** {indent_value(finding)}\n",
        )
        made = Observation(number, title, phase, finding, file)
        warnings = revise_file(root, folder, "observations.md", lambda t: with_observation(t, made))
    return Result(made, warnings)


def decide(
    root: Path, folder: Path, title: str, reason: str, once: bool = False
) -> Result[Decision]:
    """Append to the log. With `once`, a step that is run again does not log itself twice."""
    title, reason = one_line(required(title, "title")), required(reason, "reason")
    logged = []

    def append(text: str) -> str:
        last = read_decisions(text)[-1:]
        if not (once and last and (last[0].title, last[0].reason) == (title, reason)):
            number = max(map(int, re.findall(r"(?mi)^ ?#+\W*D-?(\d{1,6})", text)), default=0) + 1
            text = (
                f"{ending(text)}## D-{number:03d} | {title}\n- **Time:** {times.iso(times.now())}\n"
                f"- **Reason:** {indent_value(reason)}\n"
            )
        logged.append(read_decisions(text)[-1])
        return text

    warnings = revise_file(root, folder, "decisions.md", append)
    return Result(logged[-1], warnings)


def write_file(root: Path, folder: Path, name: str, text: str) -> Result[Path]:
    """Replace a file of the analysis. Its line ends, encoding and mode stay."""
    path, text = within(folder, name), re.sub(r"\r\n?", "\n", text)
    if os.path.isdir(path) or name.endswith("/"):
        raise TroddenError(f"'{name}' is a folder. Name a file in it.")
    if not text.strip():
        raise TroddenError(f"The input is empty, so {name} was not written. Pipe its text in.")
    is_json = path.suffix.lower() == ".json"
    if is_json:
        parse_json(text, Path("The input"))

    def change(file: TextFile, recent: bool) -> Change[Path]:
        if is_json and file.text.strip():
            parse_json(file.text, path)
        # A tracker or the log is not meant to be replaced whole: keep what would be lost.
        precious = is_json or path.name.lower() == "decisions.md"
        lost = precious and not text.startswith(file.text)
        return Change(edits_between(file.text, text), path, backup=lost)

    inside(root, path)  # before the lock, which makes a file beside it
    with file_lock(path.with_name(f"{path.name}.lock")) if is_json else nullcontext():
        try:
            return rewrite(root, path, change)
        except Unreadable as error:
            raise TroddenError(f"{error}\nIt was not overwritten: mend it, or move it.") from None
