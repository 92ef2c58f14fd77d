"""YAML, with every value read as text: `no` and `007` stay what was typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from yaml import Node

MAX_DEPTH = 50


def check_yaml(source: str, allow_aliases: bool = False) -> None:
    """Raise a `ValueError` for YAML that is invalid, or that would be dangerous to build."""
    depth = 0
    with _pyyaml() as (yaml, loader):
        for event in yaml.parse(source, Loader=loader):
            if isinstance(event, yaml.AliasEvent) and not allow_aliases:
                raise ValueError("YAML aliases are not read")
            if isinstance(event, yaml.CollectionStartEvent):
                depth += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
            if depth > MAX_DEPTH:
                raise ValueError(f"it nests deeper than the limit of {MAX_DEPTH}")


def load_yaml(source: str) -> Any:
    check_yaml(source)
    with _pyyaml() as (yaml, loader):
        return yaml.load(source, Loader=loader)


def compose_yaml(source: str) -> "Node | None":
    """One YAML document as nodes, whose marks say where each value lies."""
    documents = compose_documents(source)
    if len(documents) > 1:
        raise ValueError("invalid YAML: it holds more than one document")
    return next(iter(documents), None)


def compose_documents(source: str) -> "list[Node]":
    check_yaml(source)
    with _pyyaml() as (yaml, loader):
        return list(yaml.compose_all(source, Loader=loader))


@contextmanager
def _pyyaml() -> Iterator[tuple[Any, Any]]:
    """PyYAML, which most commands never import, and its loader. Its errors become `ValueError`s."""
    import yaml

    try:
        yield yaml, getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    except yaml.YAMLError as error:
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise ValueError(f"invalid YAML: {problem}") from None
