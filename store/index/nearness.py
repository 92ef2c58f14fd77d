"""How near in meaning the index's items are to a text."""

from collections.abc import Sequence
from itertools import islice

from store.index.queries import Queries, Row
from store.meaning.loading import installed_encoder
from store.result import Result

EMBEDDED_IN_PASSING = 100  # items at most, so that no check or search waits long

_NOT_EMBEDDED = (
    f"Only words were compared: over {EMBEDDED_IN_PASSING} items are new to the model for meaning. "
    "`trodden meaning index` reads them."
)


def nearness(index: Queries, text: str, rows: Sequence[Row]) -> Result[dict[Row, float]]:
    """A cosine for every row or for none, so that no answer depends on which were embedded."""
    loaded = installed_encoder()
    encoder = loaded.value
    if encoder is None or not _is_in_latin_letters(text):
        return Result({}, loaded.warnings)
    contents = [row.content for row in rows]
    missing = list(islice(index.vectors.missing(contents), EMBEDDED_IN_PASSING + 1))
    if len(missing) > EMBEDDED_IN_PASSING:
        return Result({}, (_NOT_EMBEDDED,))
    index.vectors.add({gist: encoder.vector(gist) for gist in missing})
    cosines = encoder.cosines(text, [index.vectors.of(content) for content in contents])
    return Result(dict(zip(rows, cosines, strict=True)))


def _is_in_latin_letters(text: str) -> bool:
    """The model knows English. To it, any two texts in another script are alike."""
    letters = [character for character in text if character.isalpha()]
    return 2 * sum(letter.isascii() for letter in letters) > len(letters)
