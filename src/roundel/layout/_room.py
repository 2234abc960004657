"""The space that circles may use: a container, less obstacles, with padding."""

import math

import numpy as np

from roundel.layout._walls import Walls
from roundel.regions import Circle, Rect, Region
from roundel.regions._arrays import Floats

TILES = 1500  # a shaped room is covered with at least this many


def kind_of(within: Region | None) -> str:
    if isinstance(within, Rect):
        left, top, right, bottom = within.bounds
        if set(within.corners) == {(left, top), (right, top), (right, bottom), (left, bottom)}:
            return "box"
    return "none" if within is None else "disc" if isinstance(within, Circle) else "shape"


def exponent_of(value: float) -> int:
    """That of a power of two near the value, within the range of doubles."""
    return min(math.frexp(value)[1], 1023) if math.isfinite(value) else 1023


class Room:
    """The kernels work in a `unit` that is a power of two, in which the room is of about size 1.

    So no square overflows, and the results convert back without rounding. All lengths here are in
    that unit.
    """

    def __init__(
        self, within: Region | None, avoid: tuple[Region, ...], padding: float, size: float = 0
    ) -> None:
        """With no container, `size` is about how far the circles will reach."""
        self.within, self.avoid, self.kind = within, avoid, kind_of(within)
        if within is not None:
            size = max(map(abs, within.bounds))
            if size == math.inf:
                raise ValueError(f"within must have finite bounds, got {within}")
        self.exponent = exponent_of(size)
        self.unit = math.ldexp(1, self.exponent)
        self.walls = Walls(self.kind, within, avoid, self.unit)
        # Among the smallest doubles the conversion does round, so leave a few of them spare.
        self.padding = min(padding / self.unit, 1e100) + 4 * (5e-324 / self.unit)
        self.is_shaped = bool(avoid) or self.kind == "shape"
        # About how much dearer a step of the optimiser is than in a plain box or disc.
        self.cost = 10 if self.is_shaped else 1
        self.middle = self.extent = (0.0, 0.0)
        self.area = self.most_area = self.most_depth = math.inf
        if within is not None:
            left, top, right, bottom = self.bounds = [v / self.unit for v in within.bounds]
            width, height = self.extent = right - left, bottom - top
            self.middle = (left + right) / 2, (top + bottom) / 2
            self.area = self.most_area = (
                width * height * (math.pi / 4 if self.kind == "disc" else 1)
            )
            self.most_depth = min(width, height) / 2
            if self.is_shaped and self.area:
                self._cover(np.array([[left, top]]), np.array([width, height]))

    def _cover(self, corners: Floats, size: Floats) -> None:
        """Covers the room with equal tiles, to measure it and to sample it however thin it is."""
        for _ in range(80):
            half = np.where(np.arange(2) == size.argmax(), size / 2, 0)
            corners, size = np.concatenate([corners, corners + half]), size - half
            gaps, reach = self.walls.gaps(corners + size / 2), math.hypot(*size) / 2
            corners, gaps = corners[gaps > -reach], gaps[gaps > -reach]
            if not 0 < len(corners) < TILES:
                break
        tile_area = float(size.prod())
        self.most_area = min(self.most_area, len(corners) * tile_area)
        self.most_depth = min(self.most_depth, gaps.max(initial=-reach) + reach)
        self.area = max(int(np.count_nonzero(gaps > 0)), 0.5) * tile_area
        if len(corners):
            self.walls.tile(corners[np.lexsort(corners.T)], *size)

    def open_up(self, reach: float) -> None:
        """With no container, says where to look for a spot when the middle is taken."""
        edges = [abs(v) / self.unit for region in self.avoid for v in region.bounds]
        half = min(max(edges, default=0), 1e100) + reach
        self.walls.tile(np.full((1, 2), -half), 2 * half, 2 * half)
