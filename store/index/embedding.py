"""Embedding a whole project, however long that takes."""

from collections.abc import Callable, Mapping
from functools import partial

from store.errors import NotFound
from store.files.local import local_path
from store.index.index import Index
from store.index.queries import Queries
from store.layout import is_project

_BATCH = 200  # texts between saves


def waiting_texts(index: Queries) -> list[str]:
    rows = (*index.attempt_rows(), *index.searched_rows())
    return list(dict.fromkeys(index.vectors.missing(row.content for row in rows)))


def embed_all(
    index: Index, vector: Callable[[str], bytes], progress: Callable[[int, int], object]
) -> None:
    """The model runs while the index is not locked, so checks go on meanwhile."""
    index.ask(_require_items)
    local_path(index.root)  # a project that has only logs would keep its index in memory
    texts = index.ask(waiting_texts)
    for start in range(0, len(texts), _BATCH):
        progress(start, len(texts))
        vectors = {text: vector(text) for text in texts[start : start + _BATCH]}
        index.ask(partial(_add, vectors))
    index.ask(_tidy)


def _require_items(index: Queries) -> None:
    if not (index.has_memory or is_project(index.root)):
        raise NotFound(index.warnings()[-1])


def _add(vectors: Mapping[str, bytes], index: Queries) -> None:
    index.vectors.add(vectors)


def _tidy(index: Queries) -> None:
    waiting_texts(index)  # which links each content to its vector
    index.vectors.drop_unused()
