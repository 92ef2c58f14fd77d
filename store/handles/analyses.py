"""A project's analyses."""

from pathlib import Path

from store.sources.analyses.analysis import Analysis
from store.sources.analyses.folders import active_folder, find_folder, read_pointers
from store.sources.analyses.read import read_analyses, read_analysis


class Analyses:
    """All of them: `Project.analyses`."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def all(self) -> list[Analysis]:
        """The active one first, and then the newest."""
        return read_analyses(self.root)


class AnalysisHandle:
    """One of them: `Project.analysis(name)`."""

    def __init__(self, root: Path, name: str) -> None:
        self.root = root
        self.folder = find_folder(root, name) if name else active_folder(root)

    def read(self) -> Analysis:
        return read_analysis(self.folder, self.folder == read_pointers(self.root)[0])
