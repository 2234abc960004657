"""Streams points past a grid of regions, and collects the hits in the points' order."""

from reprlib import repr as brief

import cython
import numpy as np
from cython import Py_ssize_t, bint, double, p_int, p_void, pointer
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.roundel.regions._box_grid import (
    CROWD,
    BoxGrid,
    column_at,
    free_grid,
    new_grid,
    note_misses,
    row_at,
)
from cython.cimports.roundel.regions._floats import Box, is_finite, least, reaches
from cython.cimports.roundel.regions._memory import Column, column_of, data_of, ints_of, item
from cython.cimports.roundel.regions.region import Region

Pair = cython.struct(region=cython.int, point=cython.int)  # the point's number within its chunk

BANDS = cython.declare(cython.int, 32)
BLOCK = cython.declare(cython.int, 256)


@cython.final
@cython.cclass
class Targets:
    """The regions and their bounds, shared by all threads."""

    regions: tuple
    arrays: tuple
    boxes: pointer[Box]
    numbers: p_int
    shapes: pointer[p_void]
    count: cython.int

    def __init__(self, regions: tuple, points: Py_ssize_t):
        self.regions, self.count = regions, len(regions)
        boxes, numbers = np.empty((self.count, 4)), np.arange(self.count, dtype=np.intc)
        shapes = np.empty(self.count, np.uintp)
        self.arrays = boxes, numbers, shapes
        self.boxes, self.numbers = cython.cast(pointer[Box], data_of(boxes)), ints_of(numbers)
        self.shapes = cython.cast(pointer[p_void], data_of(shapes))
        for i in range(self.count):
            if not isinstance(regions[i], Region):
                raise TypeError(f"regions[{i}] must be a region, got {brief(regions[i])}")
            region: Region = regions[i]
            if not region._is_ready:
                region._prepare(points // self.count)
            self.boxes[i], self.shapes[i] = region._box, cython.cast(p_void, region)

    def usual_size(self):
        """Half the median width and height, judged from a sample."""
        sample = self.arrays[0][:: self.count // 64 + 1] / 8
        sizes = np.sort(sample[:, 2] - sample[:, 0] + (sample[:, 3] - sample[:, 1]))
        return 2 * float(sizes[len(sizes) // 2])


@cython.final
@cython.cclass
class Finder:
    """One thread's search.

    A target's body is allowed for by growing the regions' boxes. So that one giant does not slow
    the rest, each band of radii, four times the last, has its own grid, built when first needed.
    """

    targets: Targets
    first_reach: double
    grids: pointer[BoxGrid][32]
    pairs: pointer[Pair]
    size: Py_ssize_t
    room: Py_ssize_t
    chunks = cython.declare(list, visibility="readonly")  # (first point, array of pairs)

    def __init__(self, targets: Targets, first_reach: double):
        self.targets, self.first_reach, self.chunks = targets, first_reach, []

    def __dealloc__(self):
        free(self.pairs)
        for band in range(BANDS):
            free_grid(self.grids[band])

    def __call__(self, first, x, y, radius):
        xs, ys, radii = column_of(x), column_of(y), column_of(radius)
        count: cython.int = len(x)
        start: cython.int = 0
        self.size = 0
        with cython.nogil:
            while start < count and self.search(xs, ys, radii, start, min(start + BLOCK, count)):
                start += BLOCK
        if start < count:
            raise MemoryError
        found = np.empty((self.size, 2), np.intc)
        copy = cython.cast(pointer[Pair], data_of(found))
        for i in range(self.size):
            copy[i] = self.pairs[i]
        self.chunks.append((first, found))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def grid_for(self, radius: double) -> pointer[BoxGrid]:
        band: cython.int = 0
        reach = self.first_reach
        while radius > reach:
            band += 1
            reach = 4 * reach if band < BANDS - 1 else INFINITY
        if not self.grids[band]:
            limit = Box(-1e300, -1e300, 1e300, 1e300)
            self.grids[band] = new_grid(
                self.targets.boxes, self.targets.numbers, self.targets.count, limit, reach
            )
        return self.grids[band]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reserve(self, needed: Py_ssize_t) -> bint:
        larger = realloc(self.pairs, 2 * needed * cython.sizeof(Pair))
        if larger:
            self.pairs, self.room = cython.cast(pointer[Pair], larger), 2 * needed
        return larger != cython.NULL

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def search(
        self, xs: Column, ys: Column, radii: Column, start: cython.int, stop: cython.int
    ) -> bint:
        """Lists the pairs whose boxes meet, then keeps the hits. False if memory runs out."""
        boxes, size = self.targets.boxes, self.size
        usual = self.grid_for(least(item(radii, start), self.first_reach))
        for point in range(start, stop):
            x, y, radius = item(xs, point), item(ys, point), item(radii, point)
            grid = usual if radius <= self.first_reach else self.grid_for(radius)
            if not grid:
                return False
            cell = row_at(grid, y) * grid.columns + column_at(grid, x)
            while grid.children and grid.children[cell]:
                grid = grid.children[cell]
                cell = row_at(grid, y) * grid.columns + column_at(grid, x)
            members, count = (
                grid.members + grid.starts[cell],
                grid.starts[cell + 1] - grid.starts[cell],
            )
            if size + count > self.room and not self.reserve(size + count):
                return False
            before, pairs = size, self.pairs
            for i in range(count):
                pairs[size] = Pair(members[i], point)
                size += reaches(boxes + members[i], x, y, radius)
            if count > CROWD:
                note_misses(grid, cell, count - (size - before), boxes)
        kept, pairs, shapes = self.size, self.pairs, self.targets.shapes
        for k in range(self.size, size):
            pair = pairs[kept] = pairs[k]
            x, y, radius = item(xs, pair.point), item(ys, pair.point), item(radii, pair.point)
            kept += is_finite(x, y) and cython.cast(Region, shapes[pair.region])._touches(
                x, y, radius
            )
        self.size = kept
        return True


def by_region(chunks: list, region_count: Py_ssize_t):
    """The hits as two arrays. A counting sort by region keeps the order of the points."""
    first: Py_ssize_t
    tally = np.zeros(region_count + 1, np.intp)
    starts = cython.cast(pointer[Py_ssize_t], data_of(tally))
    for _, found in chunks:
        pairs = cython.cast(pointer[Pair], data_of(found))
        for i in range(len(found)):
            starts[pairs[i].region + 1] += 1
    regions = np.repeat(np.arange(region_count), tally[1:])
    np.cumsum(tally, out=tally)
    points = np.empty_like(regions)
    out = cython.cast(pointer[Py_ssize_t], data_of(points))
    for first, found in chunks:
        pairs = cython.cast(pointer[Pair], data_of(found))
        for i in range(len(found)):
            out[starts[pairs[i].region]] = first + pairs[i].point
            starts[pairs[i].region] += 1
    return regions, points
