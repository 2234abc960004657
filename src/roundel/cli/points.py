"""The points in a table, a block of rows at a time."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roundel.tables import Row, Table, coordinate_reader, read_table

BLOCK_ROWS = 4096

_PLANE = ("x",), ("y",)
_GLOBE = ("lon", "longitude", "lng", "long", "经度"), ("lat", "latitude", "纬度")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|[一-鿿]+")
_REVERSED = frozenset(("w", "west", "s", "south"))  # degrees that run the other way
_FARTHEST = 360, 90


class Block(NamedTuple):
    """Rows, with a point and a radius for each. The point of an unusable row is NaN."""

    rows: list[Row]
    points: NDArray[np.float64]
    radii: NDArray[np.float64]


class PointTable:
    """A table whose coordinates are in the named columns, or else in x and y or lon and lat."""

    def __init__(
        self,
        path: str,
        x: str | None,
        y: str | None,
        radius: str | None,
        *,
        on_map: bool,
        on_globe: bool,
    ) -> None:
        """`on_map` says that the regions are GeoJSON, and `on_globe` that they are in degrees."""
        # Where a table has both pairs, the one that suits the regions is meant.
        pairs = (_GLOBE, _PLANE) if on_map else (_PLANE, _GLOBE)
        usual = [name for pair in pairs for names in pair for name in names]
        self.table = table = read_table(path, [x, y, radius, *usual])
        xs, ys = max(pairs, key=lambda pair: sum(_find(table, n) is not None for n in pair))
        columns = _column(table, x, xs, "--x"), _column(table, y, ys, "--y")
        if columns[0] == columns[1]:
            raise ValueError(f"{table.name}: x and y are the same column; give both --x and --y")
        self.in_degrees = _find(table, _GLOBE[1]) == columns[1]
        self._x, self._y = (
            _degree_reader(table, column, most)
            if on_globe and self.in_degrees
            else coordinate_reader(table, column)
            for column, most in zip(columns, _FARTHEST, strict=True)
        )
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


def _find(table: Table, usual: tuple[str, ...]) -> int | None:
    """The column with a usual name; or else the only one, such as `stop_lat`, that has it in it."""
    if (found := table.find(*usual)) is not None:
        return found
    names = [set(map(str.lower, _WORD.findall(name))) for name in table.columns]
    telling = set(usual) - {"x", "y", "long"}  # these are words in other names too
    alike = [at for at, words in enumerate(names) if words & telling and not words & _REVERSED]
    return alike[0] if len(alike) == 1 else None


def _column(table: Table, named: str | None, usual: tuple[str, ...], option: str) -> int:
    if named is not None:
        return table.column(named)
    try:
        found = _find(table, usual)
        return table.column(*usual) if found is None else found
    except ValueError as error:
        raise ValueError(f"{error}; name one with {option}") from None


def _degree_reader(table: Table, column: int, most: int) -> Callable[[Row], float]:
    number = coordinate_reader(table, column)

    def read(row: Row) -> float:
        if abs(degrees := number(row)) > most:
            raise table.error(
                row, column, f"degrees must be from -{most} to {most}, got {degrees:g}"
            )
        return degrees

    return read


def _radius_reader(table: Table, column: int) -> Callable[[Row], float]:
    number = coordinate_reader(table, column)

    def read(row: Row) -> float:
        if (radius := number(row)) < 0:
            raise table.error(row, column, f"a radius must be 0 or more, got {radius:g}")
        return radius

    return read
