"""A grid that lists, for any point, the boxes that may hold it.

Cells at the border reach to infinity, so the extent affects only speed. Where boxes clump, or a
far one stretches the grid, a cell gets a grid of its own, but only once the tests wasted in it
have paid for that.
"""

import cython
from cython import address, double, p_int, pointer
from cython.cimports.libc.math import fabs, sqrt
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.roundel.regions._floats import (
    EPSILON,
    Box,
    Point,
    clamp,
    empty_box,
    joined,
    reaches,
)

CELLS_PER_BOX = cython.declare(double, 5)
MOST_CELLS = cython.declare(double, 1 << 22)
ENTRIES_PER_BOX = cython.declare(double, 32)
MISSES_PER_BOX = cython.declare(cython.int, 128)  # about what a split costs
MOST_DEPTH = cython.declare(cython.int, 12)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def grown(box: Box, reach: double) -> Box:
    """Holds every point for which `reaches` is true, with its rounding."""
    x = reach + 4 * EPSILON * (reach + fabs(box.xmin) + fabs(box.xmax))
    y = reach + 4 * EPSILON * (reach + fabs(box.ymin) + fabs(box.ymax))
    return Box(box.xmin - x, box.ymin - y, box.xmax + x, box.ymax + y)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def clipped(box: Box, limit: Box) -> Box:
    return Box(
        clamp(box.xmin, limit.xmin, limit.xmax),
        clamp(box.ymin, limit.ymin, limit.ymax),
        clamp(box.xmax, limit.xmin, limit.xmax),
        clamp(box.ymax, limit.ymin, limit.ymax),
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def choose_size(
    grid: pointer[BoxGrid], boxes: pointer[Box], members: p_int, count: cython.int
) -> double:
    """Takes the finest square cells that boxes do not span too many of. Returns the entries."""
    width, height = grid.extent.xmax - grid.extent.xmin, grid.extent.ymax - grid.extent.ymin
    cells = clamp(CELLS_PER_BOX * count, 1, MOST_CELLS)
    while True:
        columns = clamp(sqrt(cells * (width / height)), 1, cells) if width > 1e-290 else 1.0
        grid.columns = cython.cast(cython.int, columns)
        grid.rows = cython.cast(cython.int, cells / grid.columns) if height > 1e-290 else 1
        grid.scale = Point(
            grid.columns / width if grid.columns > 1 else 0.0,
            grid.rows / height if grid.rows > 1 else 0.0,
        )
        entries: double = 0
        for i in range(count):
            box = grown(boxes[members[i]], grid.reach)
            across: double = column_at(grid, box.xmax) - column_at(grid, box.xmin) + 1
            entries += across * (row_at(grid, box.ymax) - row_at(grid, box.ymin) + 1)
        if entries <= ENTRIES_PER_BOX * count or cells < 4:
            return entries
        cells /= 4


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def new_grid(
    boxes: pointer[Box], members: p_int, count: cython.int, limit: Box, reach: double
) -> pointer[BoxGrid]:
    """A grid over the part of these boxes within `limit`. NULL if memory runs out."""
    grid = cython.cast(pointer[BoxGrid], calloc(1, cython.sizeof(BoxGrid)))
    if not grid:
        return grid
    grid.reach, grid.extent = reach, empty_box()
    for i in range(count):
        grid.extent = joined(grid.extent, clipped(grown(boxes[members[i]], reach), limit))
    entries = cython.cast(cython.size_t, choose_size(grid, boxes, members, count))
    cells: cython.int = grid.columns * grid.rows
    grid.starts = cython.cast(p_int, calloc(cells + 2, cython.sizeof(cython.int)))
    grid.wasted = cython.cast(p_int, calloc(cells, cython.sizeof(cython.int)))
    grid.members = cython.cast(p_int, calloc(entries + 2, cython.sizeof(cython.int)))
    if not (grid.starts and grid.wasted and grid.members):
        free_grid(grid)
        return cython.NULL
    for ahead in range(2, 0, -1):  # a counting sort: count two places ahead, then fill one ahead
        for i in range(count):
            box = grown(boxes[members[i]], reach)
            left, right = column_at(grid, box.xmin), column_at(grid, box.xmax)
            for row in range(row_at(grid, box.ymin), row_at(grid, box.ymax) + 1):
                starts = grid.starts + row * grid.columns + ahead
                for column in range(left, right + 1):
                    if ahead == 1:
                        grid.members[starts[column]] = members[i]
                    starts[column] += 1
        for i in range(cells if ahead == 2 else 0):
            grid.starts[i + 2] += grid.starts[i + 1]
    return grid


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_visit(
    grid: pointer[BoxGrid],
    cell: cython.int,
    x: double,
    y: double,
    radius: double,
    boxes: pointer[Box],
) -> cython.void:
    """Splits a crowded cell once it has wasted enough work. Short of memory, it stays whole."""
    if grid.wasted[cell] < 0 or grid.depth == MOST_DEPTH:
        return
    count = grid.starts[cell + 1] - grid.starts[cell]
    for i in range(grid.starts[cell], grid.starts[cell + 1]):
        grid.wasted[cell] += not reaches(boxes + grid.members[i], x, y, radius)
    if grid.wasted[cell] // MISSES_PER_BOX < count:
        return
    grid.wasted[cell] = -1
    if not grid.children:
        children = calloc(grid.columns * grid.rows, cython.sizeof(cython.p_void))
        grid.children = cython.cast(pointer[pointer[BoxGrid]], children)
    if not grid.children:
        return
    width = (grid.extent.xmax - grid.extent.xmin) / grid.columns
    height = (grid.extent.ymax - grid.extent.ymin) / grid.rows
    x = grid.extent.xmin + width * (cell % grid.columns)
    y = grid.extent.ymin + height * (cell // grid.columns)
    # The margin covers the rounding of x and y, which can dwarf the boxes in a huge cell.
    limit = grown(Box(x, y, x + width, y + height), 4 * EPSILON * extent_size(address(grid.extent)))
    child = new_grid(boxes, grid.members + grid.starts[cell], count, limit, grid.reach)
    if child:
        child.depth = grid.depth + 1
        grid.children[cell] = child


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def extent_size(box: pointer[Box]) -> double:
    return fabs(box.xmin) + fabs(box.ymin) + fabs(box.xmax) + fabs(box.ymax)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def free_grid(grid: pointer[BoxGrid]) -> cython.void:
    if not grid:
        return
    for cell in range(grid.columns * grid.rows if grid.children else 0):
        free_grid(grid.children[cell])
    free(grid.children)
    free(grid.starts)
    free(grid.members)
    free(grid.wasted)
    free(grid)
