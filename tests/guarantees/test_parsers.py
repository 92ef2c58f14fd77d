"""Seeded properties of every parser, on spoilt samples."""

import codecs
import random

import pytest

from store.files.text import Unreadable
from tests.guarantees.parsers import PARSERS, spoilt
from tests.helpers import write

SAVED = [
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: codecs.BOM_UTF8 + text.encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
]


@pytest.mark.parametrize("kind", PARSERS)
def test_only_its_own_error_and_the_same_however_it_was_saved(tmp_path, kind):
    def read(data):
        try:
            return repr(parse(write(tmp_path / name, data)))
        except Unreadable as error:
            return error.cause

    (name, sample, parse), rng = PARSERS[kind], random.Random(kind)
    for text in (sample, *(spoilt(sample, rng) for _ in range(40))):
        assert read(rng.choice(SAVED)(text)) == read(text.encode()), text


@pytest.mark.parametrize(
    ("kind", "after", "piece"),
    [
        ("journal", "# Research Journal: sums", "\n"),
        ("journal", "by an integral.", "\n<!--"),
        ("consolidating", "Session 4\n", "`"),
        ("Markdown checkpoint", "## Done\n", "<!--"),
    ],
)
def test_a_long_run_of_one_mark_does_not_hang_a_parser(tmp_path, kind, after, piece):
    name, sample, parse = PARSERS[kind]
    path = write(tmp_path / name, sample.replace(after, f"{after}{piece * 60_000}x", 1))
    assert parse(path)
