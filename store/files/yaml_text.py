"""YAML, with every value read as text: `no` and `007` stay what was typed."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from yaml import Node

MAX_DEPTH = 50


def check_yaml(source: str, allow_aliases: bool = False) -> None:
    """Raise a `ValueError` for YAML that is invalid, or that would be dangerous to build."""
    import yaml

    depth = 0
    try:
        for event in yaml.parse(source, Loader=_loader()):
            if isinstance(event, yaml.AliasEvent) and not allow_aliases:
                raise ValueError("YAML aliases are not read")
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise ValueError(f"it nests deeper than the limit of {MAX_DEPTH}")
    except yaml.YAMLError as error:
        raise ValueError(_cause(error)) from None


def load_yaml(source: str) -> Any:
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    check_yaml(source)
    try:
        return YAMLHandler().load(source, Loader=_loader())
    except yaml.YAMLError as error:
        raise ValueError(_cause(error)) from None


def compose_yaml(source: str) -> "Node | None":
    """One YAML document as nodes, whose marks say where each value lies."""
    documents = compose_documents(source)
    if len(documents) > 1:
        raise ValueError("invalid YAML: it holds more than one document")
    return next(iter(documents), None)


def compose_documents(source: str) -> "list[Node]":
    import yaml

    check_yaml(source)
    try:
        return list(yaml.compose_all(source, Loader=_loader()))
    except yaml.YAMLError as error:
        raise ValueError(_cause(error)) from None


def _loader() -> Any:
    import yaml

    return getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def _cause(error: Exception) -> str:
    return f"invalid YAML: {getattr(error, 'problem', None) or str(error).splitlines()[0]}"
