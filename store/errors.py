"""What can go wrong, in words for the researcher."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


class TroddenError(Exception):
    """An error that the user can act on. Its message names the cause and a safe next step.

    Its class is its kind. Where they are known, `path` and `line` say which file is at fault,
    and `field` which of the values that were given.
    """

    def __init__(
        self, message: str, *, path: Path | None = None, line: int | None = None, field: str = ""
    ) -> None:
        super().__init__(message)
        self.path = path
        self.line = line
        self.field = field


class Invalid(TroddenError):
    """A value that was given is missing, or cannot be used."""


class NotFound(TroddenError):
    """Nothing has the name that was given."""


class Ambiguous(TroddenError):
    """Several things have a name that starts as the one that was given."""


@dataclass(frozen=True)
class Finding:
    """Something wrong in a file. It is reported, and never stops the rest being read."""

    path: Path
    line: int
    cause: str
    raw: str = ""  # the text that could not be understood, to be shown as it is
    fixable: bool = False

    @property
    def sentence(self) -> str:
        return f"{self.path.name} {self.cause}."


def explain(error: Exception) -> str:
    """One line for an error of ours or of the operating system."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error)


def did_you_mean(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that names the closest choice, or nothing if none is close."""
    from difflib import get_close_matches

    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.lower(), by_lower, n=1, cutoff=cutoff)
    return f" Did you mean {by_lower[close[0]]}?" if close else ""
