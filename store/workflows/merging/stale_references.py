"""References, in other files, to an ID that a merge took from an entry.

That ID now names another entry, so most mentions of it are right. The commit that wrote a line says
which was meant; a line that has been edited since is taken to be right.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from store.errors import Finding
from store.files.paths import relative
from store.git.repo import git
from store.layout import MATH
from store.sources.journal.entry import Entry
from store.sources.journal.journal import Journal
from store.workflows.merging.git_history import journal_at
from store.workflows.merging.identity import MOSTLY_ALIKE, likeness
from store.workflows.merging.renumber import FORMER, former_ids, references

_BLAME = re.compile(
    r"^([0-9a-f]{40,64}) \d+ (\d+).*\nauthor .*\nauthor-mail (.*)\nauthor-time (-?\d+)\n"
    r"(?:.*\n){3}committer-time (-?\d+)$",
    re.M,
)
_HIT = re.compile(r"([^\0]+)\0(\d+)\0(.*)\n")
_PROBLEM = re.compile(rf"{re.escape(MATH)}/(?:problems|archive)/([^/]+)/")


class _Origin(NamedTuple):
    commit: str
    author: str
    written: int
    committed: int


def stale_references(root: Path, journal: Journal) -> Iterator[Finding]:
    moved: dict[str, list[tuple[Entry, int]]] = {}  # with the line that notes the former ID
    for entry in journal.entries:
        for match in FORMER.finditer(entry.raw):
            line = journal.line(entry) + entry.raw.count("\n", 0, match.end())
            moved.setdefault(match[1], []).append((entry, line))
    if not moved:
        return
    own = relative(root, journal.path)
    unarchived = f"{MATH}/problems/{journal.slug}/{journal.path.name}"

    @cache
    def origins(name: str) -> dict[int, _Origin]:
        if name != own:
            return _blame(root, name)
        return _blame(root, name, [line for notes in moved.values() for _, line in notes])

    @cache
    def journal_in(commit: str) -> Journal | None:
        return journal_at(root, commit, own) or journal_at(root, commit, unarchived)

    def means(origin: _Origin, former: str, entry: Entry, noted_at: int) -> bool:
        """Whether a line from `origin` meant `entry` by its `former` ID."""
        then = journal_in(origin.commit)
        version = then and _version(then, entry)
        if not version or version.id == former:
            return bool(version)
        # A rebase renumbers inside the commits. Their author wrote them before it ran.
        rebase = origins(own).get(noted_at)
        if not rebase or former not in former_ids(version):
            return False
        earlier = origin.author == rebase.author and origin.written < rebase.committed
        return earlier or origin.commit == rebase.commit

    for name, line, ids in _mentions(root, journal.slug, list(moved)):
        if name == own:
            continue
        for former in sorted(ids & moved.keys()):
            for entry, noted_at in moved[former]:
                origin = origins(name).get(line)
                if origin and entry.id not in ids and means(origin, former, entry, noted_at):
                    cause = (
                        f"{former} here may mean the entry that a merge renumbered to {entry.id} "
                        f"in {journal.slug}; any edit of the line settles it"
                    )
                    yield Finding(root / name, line, cause)


def _blame(root: Path, name: str, lines: Sequence[int] = ()) -> dict[int, _Origin]:
    """Where each committed line of a file comes from, or only each of `lines`."""
    ranges = [f"-L{line},{line}" for line in lines]
    output = git(root, "blame", "--line-porcelain", *ranges, "--", name) or ""
    return {
        int(line): _Origin(commit, author, int(written), int(committed))
        for commit, line, author, written, committed in _BLAME.findall(output)
        if commit.strip("0")
    }


def _version(journal: Journal, entry: Entry) -> Entry | None:
    """The entry as an earlier journal has it, under whichever of its IDs."""
    ids = (entry.id, *former_ids(entry))
    found = [journal.by_key[identifier] for identifier in ids if identifier in journal.by_key]
    best = max(found, key=lambda each: likeness(each, entry), default=None)
    return best if best and likeness(best, entry) >= MOSTLY_ALIKE else None


def _mentions(root: Path, slug: str, wanted: list[str]) -> Iterator[tuple[str, int, set[str]]]:
    """Each tracked line that holds one of the IDs, with all of this problem's IDs in it."""
    options = ("--no-color", "--no-column", "--no-full-name", "-InzF")
    found = git(root, "grep", *options, *(f"-e{identifier}" for identifier in wanted), "--", ".")
    for name, line, text in _HIT.findall(found or ""):
        in_problem = _PROBLEM.match(name)
        home = in_problem[1] if in_problem else slug
        ids = {each for problem, each, *_ in references(text) if (problem or home) == slug}
        if not FORMER.match(f"\n{text}"):
            yield name, int(line), ids
