import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundel.tables import write_csv


def written(*cells):
    stream = io.StringIO(newline="")
    write_csv(stream, [cells])
    (row,) = csv.reader(io.StringIO(stream.getvalue(), newline=""))
    return row


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-1+2", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1"])
def test_a_formula_becomes_text(cell):
    assert written(cell) == ["'" + cell]


@pytest.mark.parametrize("cell", ["-73.9", "+5", "-73,9", "-1e-07", "-5%", "-", "007", "a=b"])
def test_numbers_and_text_are_unchanged(cell):
    assert written(cell) == [cell]


def test_floats_keep_their_precision():
    assert written(-0.1 - 0.2, 3) == ["-0.30000000000000004", "3"]


@given(st.lists(st.text(), min_size=1))
def test_any_text_comes_back_and_is_no_formula(cells):
    for cell, back in zip(cells, written(*cells), strict=True):
        assert back in (cell, "'" + cell)
        assert not back.lstrip().startswith(("=", "@"))
