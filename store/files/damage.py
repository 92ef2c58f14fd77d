"""Faults that any Markdown file can have: conflict markers, and links that lead nowhere."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from store.errors import Finding
from store.files.markdown import conflict_offsets, verbatim_spans, within
from store.files.text import line_at

_LINK = re.compile(r"`[^`\n]*`|\$[^$\n]+\$|(?<![\w\]\\])\[[^\]\n]{0,300}\]\(<?([^()<>\n#]{1,300})")
_LOCAL = re.compile(r"(?![A-Za-z][\w+.-]*:|/|~)(.*?(?:\.\w{1,8}|/))(?: +\".*)?")
# Entries name these as a matter of form, and each exists only once there is something to put in it.
_OPTIONAL = ("PROOF.md", "LITERATURE.md", "COMPUTATION.md", "NOTATION.md", "DASHBOARD.md")


def damage(root: Path, path: Path, text: str) -> Iterator[Finding]:
    for offset in conflict_offsets(text):
        yield Finding(path, line_at(text, offset), "a merge conflict has been left here")
    code, tried = verbatim_spans(text), set(_OPTIONAL)
    for match in _LINK.finditer(text):
        local = match[1] and match[1] not in tried and _LOCAL.fullmatch(match[1])
        if local and not within(code, match.start()):
            tried.add(match[1])
            name = unquote(local[1])
            if not any(os.path.exists(folder / name) for folder in (path.parent, root)):
                yield Finding(path, line_at(text, match.start()), f"the link to {name} is broken")
