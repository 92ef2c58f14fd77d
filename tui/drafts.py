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
        found = self._all().get(name)
        if not isinstance(found, dict):
            return {}
        return {field: value for field, value in found.items() if isinstance(value, str)}

    def put(self, name: str, values: Values | None) -> None:
        """Keep a draft, or with `None` drop it. The disk is not waited for."""
        self._changes = self._changes | {name: values}  # a copy: `_save` may be reading it
        if self._timer is None:
            self._timer = threading.Timer(_SAVE_AFTER_SECONDS, self._save)
            self._timer.start()

    def _all(self) -> dict[str, object]:
        """What is on disk, which another open app may have added to, with this app's changes."""
        return personal.project_state(self._root, "drafts") | self._changes

    def _save(self) -> None:
        with self._saving:
            self._timer = None
            kept = {name: values for name, values in self._all().items() if values}
            personal.keep_project_state(self._root, kept, "drafts")
