"""Cutting a Markdown table's row into cells."""

import pytest

from store.files.tables import read_row, write_row


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("| a | b |", ["a", "b"]),
        ("a | b", ["a", "b"]),
        ("| a | |", ["a", ""]),
        (r"| a \| b | c |", ["a | b", "c"]),
        ("| `ls | wc` | c |", ["`ls | wc`", "c"]),
        ("| $|x| < 1$ | c |", ["$|x| < 1$", "c"]),
        ("| $5 | $6 |", ["$5", "$6"]),
    ],
)
def test_the_cells_of_a_row(line, cells):
    assert read_row(line) == read_row(line, columns=2) == cells


def test_a_written_row_reads_back():
    cells = ["one ` here", "one ` there", r"$\|x\|$", "a | b", "\\"]
    assert read_row(write_row(cells), len(cells)) == cells
