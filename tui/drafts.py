"""What has been typed into forms and not yet saved. It outlives Esc, a failed save and a crash."""

import threading
from pathlib import Path

from store import personal

Values = dict[str, str]
_SAVE_AFTER_SECONDS = 0.1


class Drafts:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._changes: dict[str, Values | None] = {}
        self._saving = threading.Lock()
        self._timer: threading.Timer | None = None

    def get(self, name: str) -> Values:
        found = (self._saved() | self._changes).get(name)
        return (
            {k: v for k, v in found.items() if isinstance(v, str)}
            if isinstance(found, dict)
            else {}
        )

    def put(self, name: str, values: Values | None) -> None:
        """Keep a draft, or with `None` drop it. The disk is not waited for."""
        self._changes = self._changes | {name: values}
        if self._timer is None:
            self._timer = threading.Timer(_SAVE_AFTER_SECONDS, self._save)
            self._timer.start()

    def _saved(self) -> dict[str, object]:
        return personal.project_state(self._root, "drafts")

    def _save(self) -> None:
        with self._saving:
            self._timer = None
            # Merged with what is there, which another open app may have added to.
            kept = {
                name: values for name, values in (self._saved() | self._changes).items() if values
            }
            personal.keep_project_state(self._root, kept, "drafts")
