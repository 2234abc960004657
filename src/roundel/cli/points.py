"""The points in a table, a block of rows at a time."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roundel.tables import Row, Table, coordinate_reader, read_table

BLOCK_ROWS = 4096

_PLANE = ("x",), ("y",)
_GLOBE = ("lon", "longitude", "lng", "long", "经度"), ("lat", "latitude", "纬度")


class Block(NamedTuple):
    """Rows, with a point and a radius for each. The point of an unusable row is NaN."""

    rows: list[Row]
    points: NDArray[np.float64]
    radii: NDArray[np.float64]


class PointTable:
    """A table whose coordinates are in the named columns, or else in x and y or lon and lat."""

    def __init__(
        self, path: str, x: str | None, y: str | None, radius: str | None, *, on_map: bool
    ) -> None:
        # Where a table has both pairs, the one that suits the regions is meant.
        pairs = (_GLOBE, _PLANE) if on_map else (_PLANE, _GLOBE)
        usual = [name for pair in pairs for names in pair for name in names]
        self.table = table = read_table(path, [x, y, radius, *usual])
        xs, ys = max(pairs, key=lambda pair: sum(table.find(*n) is not None for n in pair))
        columns = _column(table, x, xs, "--x"), _column(table, y, ys, "--y")
        if columns[0] == columns[1]:
            raise ValueError(f"{table.name}: x and y are the same column; give both --x and --y")
        self.in_degrees = table.find(*_GLOBE[1]) == columns[1]
        self._x, self._y = (coordinate_reader(table, column) for column in columns)
        self._radius = None if radius is None else _radius_reader(table, table.column(radius))

    def blocks(self, on_unusable: Callable[[ValueError], None]) -> Iterator[Block]:
        """All the rows. `on_unusable` hears of each that gives no point, and may raise."""
        remaining = self.table.rows()
        while rows := list(islice(remaining, BLOCK_ROWS)):
            numbers = []
            for row in rows:
                try:
                    radius = self._radius(row) if self._radius else 0.0
                    numbers.append((self._x(row), self._y(row), radius))
                except ValueError as error:
                    on_unusable(error)
                    numbers.append((math.nan, math.nan, 0.0))
            array = np.array(numbers)
            yield Block(rows, array[:, :2], array[:, 2])


def _column(table: Table, named: str | None, usual: tuple[str, ...], option: str) -> int:
    if named is not None:
        return table.column(named)
    try:
        return table.column(*usual)
    except ValueError as error:
        raise ValueError(f"{error}; name one with {option}") from None


def _radius_reader(table: Table, column: int) -> Callable[[Row], float]:
    number = coordinate_reader(table, column)

    def read(row: Row) -> float:
        if (radius := number(row)) < 0:
            raise table.error(row, column, f"a radius must be 0 or more, got {radius:g}")
        return radius

    return read
