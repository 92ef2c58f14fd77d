"""The optional model for meaning, and this project's vectors."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from store.errors import TroddenError
from store.index.embedding import embed_all, waiting_texts
from store.index.index import Index
from store.meaning import installation
from store.meaning.loading import installed_encoder
from store.result import Result


@dataclass(frozen=True)
class MeaningStatus:
    model: str
    folder: Path
    installed: bool
    usable: bool
    waiting: int  # this project's texts that have no vector; 0 unless the model is usable


class MeaningHandle:
    """`Project.meaning`. The model is the user's, and serves all their projects."""

    def __init__(self, index: Index) -> None:
        self._index = index

    def status(self) -> Result[MeaningStatus]:
        loaded = installed_encoder()
        status = MeaningStatus(
            installation.MODEL,
            installation.model_folder(),
            installed=installation.is_installed(),
            usable=loaded.value is not None,
            waiting=len(self._index.ask(waiting_texts)) if loaded.value else 0,
        )
        return Result(status, loaded.warnings)

    def install(self) -> Result[MeaningStatus]:
        """Download the model, unless it is there and sound."""
        if installed_encoder().value is None:
            installation.download()
        return self.status()

    def index(
        self, progress: Callable[[int, int], object] = lambda done, total: None
    ) -> Result[MeaningStatus]:
        """Give every item of this project a vector. If it is stopped, what was done is kept."""
        loaded = installed_encoder()
        if loaded.value is None:
            absent = "No model is installed. `trodden meaning install` downloads it."
            raise TroddenError("\n".join(loaded.warnings) or absent)
        embed_all(self._index, loaded.value.vector, progress)
        return self.status()

    def remove(self) -> Result[MeaningStatus]:
        installation.remove()
        return self.status()
