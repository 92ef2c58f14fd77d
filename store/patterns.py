"""Regular expressions that are compiled when first used.

Most are for files in unusual forms, and compiling them all would add a tenth to a command's time.
"""

import re
from typing import Any, cast


class _Later:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)  # so the next use costs nothing more
        return value


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Later(source, flags))
