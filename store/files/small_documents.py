"""Small documents with front matter, such as PROBLEM.md, STATE.md and checkpoints.

This loads PyYAML, which is slow to import, so import it where it is used. A journal's front matter
is changed in place and never written whole: see `store.sources.journal.front_matter`.
"""

from typing import Any

import frontmatter
import yaml
from frontmatter.default_handlers import YAMLHandler

from store.files.front_matter import KEY_LINE, blocks
from store.files.yaml_text import load_yaml


class Quoted(str):
    """A value that is written between double quotation marks, even if it needs none."""


class _Dumper(yaml.SafeDumper):
    def represent_quoted(self, text: Quoted) -> yaml.Node:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style='"')


_Dumper.add_representer(Quoted, _Dumper.represent_quoted)


class _LenientHandler(YAMLHandler):
    """Reads front matter as people type it: perhaps never closed, perhaps not quite YAML."""

    def split(self, text: str) -> tuple[str, str]:
        block, *_ = blocks(text)
        return text[block.start : block.end], text[block.after :]

    def load(self, fm: str, **kwargs: object) -> Any:
        try:
            return load_yaml(fm)
        except ValueError:  # one unquoted colon should not hide the other keys
            return {key: value.strip().strip("\"'") for key, value in KEY_LINE.findall(fm)}


def split_document(text: str) -> tuple[dict[str, Any], str]:
    """A document's metadata, with keys in lower case and values as text, and its body."""
    metadata: dict[str, Any] = {}
    body = text
    for _ in blocks(text):
        found, body = frontmatter.parse(body, handler=_LenientHandler())
        metadata |= {str(key).lower(): value for key, value in found.items()}
    return metadata, body


def document_text(metadata: dict[str, Any], body: str) -> str:
    post = frontmatter.Post(body, **metadata)
    return frontmatter.dumps(post, Dumper=_Dumper, sort_keys=False, width=float("inf")) + "\n"
