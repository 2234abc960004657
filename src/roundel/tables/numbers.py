"""Columns of numbers. `1.234` has two readings, and the cells around it choose between them."""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice

from roundel.tables.notation import readings
from roundel.tables.rows import Number, Row, quoted
from roundel.tables.table import Table

# What programs write, and `float` reads, if it cannot be taken for thousands.
_PLAIN = re.compile(r"-?(?![1-9][0-9]{0,2}\.[0-9]{3}$)[0-9]{1,20}(?:\.[0-9]+)?")
_TWO_WAYS = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DEGREES = re.compile(r"(?<![a-z])(lon|lng|long|longitude|lat|latitude)(?![a-z])|经度|纬度", re.I)
CONVENTION_ROWS = 1000


def read_sizes(table: Table, rows: Sequence[Row], column: int) -> list[float]:
    """The numbers, 0 or more, in one column of `rows`. Only the column settles `1,234`."""
    marks = cache(lambda: _decimal_marks(row.cells[column] for row in rows))
    has_percent = any("%" in row.cells[column] for row in rows)
    sizes = []
    for row in rows:
        size, text = _number(table, row, column, marks), row.text(column)
        if size < 0:
            raise table.error(row, column, f"a size must be 0 or more, got {quoted(text)}")
        if has_percent and 0 < size < 1 and "%" not in text:
            cause = f"{quoted(text)} could be {size:g}% or {100 * size:g}%; write it with a % sign"
            raise table.error(row, column, cause)
        sizes.append(size)
    return sizes


def coordinate_reader(table: Table, column: int) -> Callable[[Row], float]:
    """A function from a row to its number in `column`, which raises if there is none.

    Coordinates often have three decimals throughout. So where the column does not settle `12.345`,
    the other columns do, and then the separator: a file with commas or tabs has decimal points,
    and one with semicolons decimal commas. Degrees never reach a thousand.
    """

    degrees = _DEGREES.search(table.columns[column])
    # Where the first rows show the mark to be a decimal one, a long file need not be read twice.
    early = _decimal_marks(row.cells[column] for row in islice(_sound_rows(table), CONVENTION_ROWS))

    @cache
    def marks() -> set[str]:
        own = _decimal_marks(row.cells[column] for row in _sound_rows(table))
        return own or _conventions(table, column)

    def read(row: Row) -> float:
        cell = row.cells[column]
        if type(cell) is str:
            if _PLAIN.fullmatch(cell):
                return float(cell)
            if _TWO_WAYS.fullmatch(cell) and (
                degrees or {cell[-4]} == early or {cell[-4]} == marks()
            ):
                return float(cell.replace(",", "."))
        return _number(table, row, column, marks)

    return read


def _sound_rows(table: Table) -> Iterator[Row]:
    """The rows before any that is malformed, which the caller's own reading will report."""
    with contextlib.suppress(ValueError):
        yield from table.rows()


def _conventions(table: Table, column: int) -> set[str]:
    head = list(islice(_sound_rows(table), CONVENTION_ROWS))
    if shown := _decimal_marks(cell for row in head for cell in row.cells):
        return shown
    usual = "," if table.separator == ";" else "."
    other = "." if usual == "," else ","
    return set() if any(other in row.cells[column] for row in _sound_rows(table)) else {usual}


def _decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that are needed to read those cells which have just one reading."""
    marks = set()
    for cell in cells:
        if isinstance(cell, Number) or _TWO_WAYS.fullmatch(cell):
            continue
        if _PLAIN.fullmatch(cell):
            if "." in cell:
                marks.add(".")
            continue
        point, comma = readings(cell)
        if (point is None) != (comma is None):
            marks.add("." if comma is None else ",")
    return marks


def _number(table: Table, row: Row, column: int, marks: Callable[[], set[str]]) -> float:
    point, comma = readings(row.cells[column])
    text = row.text(column)
    if point is not None and (comma in (None, point) or marks() == {"."}):
        return point
    if comma is not None and (point is None or marks() == {","}):
        return comma
    if point is None or comma is None:
        cause = f"{quoted(text)} is not a number" if text else "the number is missing"
    else:
        small, large = sorted((point, comma), key=abs)
        cause = (
            f"{quoted(text)} is ambiguous: it could be {large:.0f} or {small:g}; "
            f"write {large:.0f} or {small:.4f}"
        )
    raise table.error(row, column, cause)
