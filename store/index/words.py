"""Text as words for the full-text table, and words as queries of it.

SQLite's own tokenisers miss accents, Greek letters and scripts without spaces. So text is folded
and cut here, and SQLite only splits it at ASCII spaces and punctuation.
"""

import re

from store.terms import FIRST_UNSPACED, LETTER, folded_text

# A run of letters and digits in a script with spaces, or else a single sign of a word.
_TOKEN = re.compile(rf"[^\W_{FIRST_UNSPACED}-\U0010ffff]+|(?![\ud800-\udfff]){LETTER}")


def indexed_words(text: str) -> str:
    folded = folded_text(text)
    return folded if folded.isascii() else " ".join(_TOKEN.findall(folded))


def phrase(folded: str) -> str:
    """The query for these words in this order. No character in them has a meaning of its own."""
    return '"' + " ".join(_TOKEN.findall(folded)).replace("\0", "") + '"'


def starting(folded: str) -> str:
    """As `phrase`, but the last word may go on."""
    return phrase(folded) + "*"
