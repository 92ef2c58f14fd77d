"""What every operation gives back."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Result(Generic[T]):
    """What an operation made, and what the user should hear about it."""

    value: T
    warnings: tuple[str, ...] = ()
