"""The container and the obstacles, as the layout kernels see them.

Lengths are in the kernels' `unit`, a power of two, so converting them does not round.
"""

import cython
import numpy as np
from cython import bint, double, p_void, pointer
from cython.cimports.libc.math import INFINITY, fabs
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.roundel.layout._random import uniform
from cython.cimports.roundel.regions._exact import INSIDE, OUTSIDE
from cython.cimports.roundel.regions._floats import (
    EPSILON,
    Box,
    Point,
    is_finite,
    least,
    length,
    most,
)
from cython.cimports.roundel.regions._memory import data_of, doubles_of
from cython.cimports.roundel.regions._pieces import Contact
from cython.cimports.roundel.regions.region import Region

CONTACTS_PER_SHAPE = cython.declare(cython.int, 6)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_far(box: Box, x: double, y: double, reach: double) -> bint:
    return most(most(box.xmin - x, x - box.xmax), most(box.ymin - y, y - box.ymax)) > reach


@cython.cclass
class Walls:
    def __init__(self, kind: str, within: Region | None, avoid: tuple, unit: double):
        """`kind` is "box" for an upright rectangle, "disc", "shape" or "none"."""
        self.container = {"none": NONE, "box": BOX, "disc": DISC, "shape": SHAPE}[kind]
        self.unit = unit
        if within is not None:
            box = within._box
            self.box = Box(box.xmin / unit, box.ymin / unit, box.xmax / unit, box.ymax / unit)
            self.tile_size = Point(self.box.xmax - self.box.xmin, self.box.ymax - self.box.ymin)
        if self.container == DISC:
            self.middle = Point(within.center[0] / unit, within.center[1] / unit)
            self.radius = within.radius / unit
            self.error = 4 * EPSILON * self.radius
        self.regions = (within, *avoid) if self.container == SHAPE else avoid
        self.shape_count = len(self.regions)
        self.pointers = np.empty(self.shape_count, np.uintp)
        self.shapes = cython.cast(pointer[p_void], data_of(self.pointers))
        for i in range(self.shape_count):
            region: Region = self.regions[i]
            region._prepare(1 << 30)
            self.shapes[i] = cython.cast(p_void, region)
            box = region._box
            size = most(most(fabs(box.xmin), fabs(box.xmax)), most(fabs(box.ymin), fabs(box.ymax)))
            self.error = most(self.error, 32 * EPSILON * size / unit)

    def tile(self, corners, width: double, height: double):
        """Sets the equal boxes from which random points are drawn. There must be at least one."""
        self.corners = corners
        self.tiles, self.tile_count = cython.cast(pointer[Point], data_of(corners)), len(corners)
        self.tile_size = Point(width, height)

    def gaps(self, points):
        """`gap` for each row of a contiguous (n, 2) array."""
        result = np.empty(len(points))
        xy, out = doubles_of(points), doubles_of(result)
        for i in range(len(points)):
            out[i] = self.gap(xy[2 * i], xy[2 * i + 1], INFINITY)
        return result

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def gap(self, x: double, y: double, limit: double) -> double:
        """The distance to the nearest wall, or `limit` if less; negative on the wrong side.

        It is right to within `error`, and a few roundings of its own size.
        """
        if self.container == BOX:
            across = least(x - self.box.xmin, self.box.xmax - x)
            limit = least(limit, least(across, least(y - self.box.ymin, self.box.ymax - y)))
        elif self.container == DISC:
            limit = least(limit, self.radius - length(x - self.middle.x, y - self.middle.y))
        x, y = x * self.unit, y * self.unit
        for i in range(self.shape_count):
            shape = self.shapes[i]
            if i == 0 and self.container == SHAPE:
                limit = least(limit, -cython.cast(Region, shape)._distance(x, y) / self.unit)
            elif not is_far(cython.cast(Region, shape)._box, x, y, most(limit, 0) * self.unit):
                limit = least(limit, cython.cast(Region, shape)._distance(x, y) / self.unit)
        return limit

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_shapes(
        self, x: double, y: double, reach: double, found: pointer[Contact], count: cython.int
    ) -> cython.int:
        """The part of `walls_within` that deals with general regions."""
        x, y, reach = x * self.unit, y * self.unit, reach * self.unit
        for i in range(self.shape_count if is_finite(x, y) else 0):
            shape = self.shapes[i]
            is_container: bint = i == 0 and self.container == SHAPE
            room: cython.int = min(CONTACTS_PER_SHAPE, MOST_CONTACTS - count)
            if room == 0 or (
                not is_container and is_far(cython.cast(Region, shape)._box, x, y, reach)
            ):
                continue
            place = cython.cast(Region, shape)._place(x, y)
            is_astray: bint = place == (OUTSIDE if is_container else INSIDE)
            added = cython.cast(Region, shape)._contacts(
                x, y, INFINITY if is_astray else reach, found + count, room
            )
            if is_astray and added:  # the way back is through the nearest wall alone
                way = found[count]
                for k in range(count + 1, count + added):
                    if found[k].distance < way.distance:
                        way = found[k]
                for k in range(count, count + added):  # as stiff as any walls on the right side
                    found[k] = Contact(-way.distance, -way.nx, -way.ny)
            for k in range(count, count + added):
                found[k].distance /= self.unit
            count += added
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def nearest(self, x: double, y: double, reach: double) -> Contact:
        """The nearest wall within `reach`. With none, its normal is zero."""
        found = cython.declare(Contact[MOST_CONTACTS])
        best = Contact(reach, 0, 0)
        for i in range(walls_within(self, x, y, reach, found)):
            if found[i].distance < best.distance:
                best = found[i]
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sample(self, state: pointer[uint64_t], inset: double) -> Point:
        """A uniform point from an area that holds every point at least `inset` from the walls."""
        return self.sample_at(uniform(state), state, inset)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sample_at(self, share: double, state: pointer[uint64_t], inset: double) -> Point:
        """The same, from this share of the way through the area. Near shares give near points."""
        size = self.tile_size
        u: double = uniform(state)
        v: double = share
        if self.tile_count:
            tile = cython.cast(cython.int, least(share * self.tile_count, self.tile_count - 1))
            corner = self.tiles[tile]
            return Point(corner.x + size.x * u, corner.y + size.y * uniform(state))
        if size.x > size.y:
            u, v = v, u
        dx, dy = least(inset, size.x / 2), least(inset, size.y / 2)
        return Point(
            self.box.xmin + dx + (size.x - 2 * dx) * u, self.box.ymin + dy + (size.y - 2 * dy) * v
        )
