"""The formats of logs.

To add one, write a module here and give it a line in `FORMATS`. The module has one function:

    def read_contents(text: str, context: str) -> Contents

`context` is the status that the file's name implies, which each item carries. A line that cannot
be read goes among the faults; a file that cannot be read at all raises a `ValueError`.
`json_lines` is the shortest example.
"""

from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from store.sources.logs.item import Contents


@dataclass(frozen=True)
class Format:
    module: str  # imported only once there is such a log to read
    suffixes: tuple[str, ...]
    is_data: bool = True  # it holds records and not prose, so "results" is a name for a log
    found_by_name: bool = True  # otherwise a file is read only after `trodden source add`


_MARKDOWN = Format("markdown.reader", (".md", ".markdown", ".txt"), is_data=False)
FORMATS = (
    _MARKDOWN,
    Format("delimited", (".tsv", ".csv")),
    Format("json_lines", (".jsonl", ".ndjson")),
    Format("yaml_files", (".yaml", ".yml")),
    Format("yaml_files", (".json",), found_by_name=False),
)


def read_contents(path: str, text: str, context: str) -> "Contents":
    """A log's items, by the reader for its suffix. An unknown suffix is read as Markdown."""
    suffix = PurePosixPath(path).suffix.lower()
    format = next((each for each in FORMATS if suffix in each.suffixes), _MARKDOWN)
    contents: Contents = import_module(f"{__name__}.{format.module}").read_contents(text, context)
    return contents
