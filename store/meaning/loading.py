"""Getting the model, if there is one, without ever failing a check or a search."""

from functools import lru_cache
from pathlib import Path

from store.errors import TroddenError, explain
from store.files.paths import Stamp, stamp
from store.meaning import installation
from store.meaning.encoder import Encoder
from store.result import Result
from store.words import one_line, shorten


def installed_encoder() -> Result[Encoder | None]:
    """None if no model is installed; and with a warning, if it is but cannot be loaded."""
    if not installation.is_installed():
        return Result(None)
    folder = installation.model_folder()
    try:
        installation.require_libraries()
        stamps = stamp(folder / installation.WEIGHTS), stamp(folder / installation.TOKENIZER)
        return Result(_load(folder, stamps))
    except TroddenError as error:
        return Result(None, (f"Only words were compared. {error}",))
    except Exception as error:  # the libraries raise plain `Exception`s for a damaged file
        cause = shorten(one_line(explain(error)), 200)
        warning = (
            "Only words were compared: the model for meaning could not be loaded. "
            f"`trodden meaning install` downloads it again. The cause: {cause}"
        )
        return Result(None, (warning,))


@lru_cache(maxsize=1)
def _load(folder: Path, stamps: tuple[Stamp | None, ...]) -> Encoder:
    """Once in a process, unless the files' `stamps` change."""
    return Encoder(folder)
