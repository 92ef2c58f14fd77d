"""Trodden: what was tried, and whether an idea is a known dead end."""

from typing import TYPE_CHECKING, Any

from store.errors import TroddenError

if TYPE_CHECKING:
    from store.project import Project

__all__ = ["Project", "TroddenError"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    """The command imports this package too, and most commands start sooner without the store."""
    if name != "Project":
        raise AttributeError(f"module 'trodden' has no attribute '{name}'")
    from store.project import Project

    return Project
