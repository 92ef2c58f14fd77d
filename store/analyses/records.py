"""Writing an analysis's records: observations, decisions, and any other file."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from store.analyses.analysis import Decision, Observation, read_analysis, read_decisions
from store.analyses.folders import within
from store.analyses.templates import INDEX_HEADER, TEMPLATES
from store.errors import TroddenError
from store.files import times
from store.files.edits import edits_between
from store.files.json_files import parse_json
from store.files.local import file_lock, locked
from store.files.markdown import indent_value
from store.files.paths import named
from store.files.safe import Change, Done, create, rewrite
from store.files.sections import add_to_section, ending, find_section, revise
from store.files.text import TextFile
from store.journal.draft import required
from store.words import one_line, slugify


def revise_file(root: Path, folder: Path, name: str, edit: Callable[[str], str]) -> tuple[str, ...]:
    return revise(root, within(folder, named(folder, name).name), edit, TEMPLATES[name])


def observe(root: Path, folder: Path, title: str, finding: str) -> Done[Observation]:
    """Write the numbered file, and then its row in the index."""
    title, finding = one_line(required(title, "title")), required(finding, "finding")
    with locked(root):
        analysis = read_analysis(folder, True)
        used = [row.id for row in analysis.observations]
        used += [path.name for path in analysis.files_in("observations")]
        numbers = [
            int(m[1]) for name in used if (m := re.match(r"(?i)\W*(?:o\w*?\W?)?(\d{1,6})", name))
        ]
        number, phase = f"{max(numbers, default=0) + 1:03d}", analysis.state.phase
        file = f"observations/obs_{number}_{slugify(title, 40).replace('-', '_') or 'note'}.md"
        create(
            root,
            within(folder, file),
            f"# {title}\n\n- **Time:** {times.iso(times.now())}\n- **Phase:** {phase}\n"
            f"- **Finding:** {indent_value(finding)}\n",
        )
        label = re.sub(r"([\[\]])", r"\\\1", title)
        cells = (number, f"[{label}]({file})", phase, one_line(finding))
        row = "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
        warnings = revise_file(root, folder, "observations.md", lambda text: _with_row(text, row))
    return Done(Observation(number, title, phase, finding, file), warnings)


def _with_row(text: str, row: str) -> str:
    section = find_section(text, "Index")
    start, end = (section.body_start, section.end) if section else (0, 0)
    rows = list(re.compile(r"^\|.*", re.M).finditer(text, start, end))
    if not rows:
        return add_to_section(text, "Index", [*INDEX_HEADER, row])
    return f"{text[: rows[-1].end()]}\n{row}{text[rows[-1].end() :]}"


def decide(root: Path, folder: Path, title: str, reason: str, once: bool = False) -> Done[Decision]:
    """Append to the log. With `once`, a step that is run again does not log itself twice."""
    title, reason = one_line(required(title, "title")), required(reason, "reason")
    logged = []

    def append(text: str) -> str:
        last = read_decisions(text)[-1:]
        if not (once and last and (last[0].title, last[0].reason) == (title, reason)):
            number = max(map(int, re.findall(r"(?m)^#+ +D-(\d{1,6})", text)), default=0) + 1
            text = (
                f"{ending(text)}## D-{number:03d} | {title}\n- **Time:** {times.iso(times.now())}\n"
                f"- **Reason:** {indent_value(reason)}\n"
            )
        logged.append(read_decisions(text)[-1])
        return text

    warnings = revise_file(root, folder, "decisions.md", append)
    return Done(logged[-1], warnings)


def write_file(root: Path, folder: Path, name: str, text: str) -> Done[Path]:
    """Replace a file of the analysis. Its line ends, encoding and mode stay."""
    path = within(folder, name)
    if path.is_dir():
        raise TroddenError(f"'{name}' is a folder. Name a file in it.")
    if not text.strip() and path.exists():
        raise TroddenError(f"The input is empty, so {name} was left as it is.")
    if path.suffix == ".json":
        parse_json(text, Path("The input"))

    def change(file: TextFile, recent: bool) -> Change[Path]:
        # A tracker or the log is not meant to be replaced whole: keep what would be lost.
        precious = path.suffix == ".json" or path.name == "decisions.md"
        lost = precious and not text.startswith(file.text)
        return Change(edits_between(file.text, text), path, backup=lost)

    with (
        file_lock(path.with_name(f"{path.name}.lock")) if path.suffix == ".json" else nullcontext()
    ):
        return rewrite(root, path, change)
