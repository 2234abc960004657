"""Basin hopping: disturb a jammed layout, let it settle, and keep it if it is not much worse."""

import cython
import numpy as np
from cython import address, bint, double, p_double
from cython.cimports.libc.math import INFINITY, log, sqrt
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.roundel.layout._descent import Descent
from cython.cimports.roundel.layout._random import below, uniform
from cython.cimports.roundel.layout._springs import Springs
from cython.cimports.roundel.regions._floats import Point, least
from cython.cimports.roundel.regions._memory import doubles_of

KNOBS = np.array([0.8, 0.15, 0.2, 6, 3, 0.02, 2, 0.5, 0, 0, 0, 0], float)
K = cython.declare(p_double, doubles_of(KNOBS))


@cython.final
@cython.cclass
class Hops:
    """Works on a descent that is under pressure, and whose radii fall."""

    descent: Descent
    springs: Springs
    state: uint64_t
    array: object
    current: p_double
    best: p_double
    current_value: double
    best_value: double
    count = cython.declare(cython.long, visibility="readonly")

    def __init__(self, descent: Descent, seed: uint64_t):
        self.descent, self.springs, self.state = descent, descent.springs, seed
        self.array = np.empty(2 * descent.size)
        self.current = doubles_of(self.array)
        self.best = self.current + descent.size
        self.copy(self.current, descent.x)
        self.copy(self.best, descent.x)
        self.current_value = self.best_value = descent.value

    def run(self, work: double, heat: double):
        """Hops for about this much work. A loss of the share `heat` of the scale is often kept."""
        work += self.springs.work
        temperature = heat * self.springs.pressure * self.springs.base_scale
        with cython.nogil:
            while self.springs.work < work:
                self.count += 1
                self.copy(self.descent.x, self.current)
                self.disturb()
                bound = self.current_value - temperature * log(1 - uniform(address(self.state)))
                if self.settles_under(bound):
                    self.copy(self.current, self.descent.x)
                    self.current_value = self.descent.value
                    if self.current_value < self.best_value:
                        self.copy(self.best, self.current)
                        self.best_value = self.current_value

    def recall(self):
        """Sets the descent to the best layout seen."""
        self.copy(self.descent.x, self.best)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def copy(self, target: p_double, source: p_double) -> cython.void:
        memcpy(target, source, self.descent.size * cython.sizeof(double))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def settles_under(self, bound: double) -> bint:
        """Descends, but gives up as soon as the trend cannot reach the bound."""
        self.descent.restart()
        for _ in range(100):
            before = self.descent.value
            for _ in range(cython.cast(cython.int, K[3])):
                if not self.descent.step():
                    break
            value = self.descent.value
            if value - K[4] * (before - value) > bound:
                return False
            if value == before or self.descent.is_at_rest(K[5]):
                break
        return self.descent.value < bound

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def disturb(self) -> cython.void:
        choice = uniform(address(self.state))
        if choice < K[0] and self.swap():
            return
        if uniform(address(self.state)) < K[7]:
            self.jiggle()
        else:
            self.move_to_hole()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def swap(self) -> bint:
        """Exchanges two circles that are near in size. False if they are all alike."""
        n, shape, state = self.springs.count, self.springs.shape, address(self.state)
        a = below(state, n)
        way: cython.int = 2 * below(state, 2) - 1
        b = a + way
        while 0 <= b < n and shape[b] == shape[a]:
            b += way
        if not 0 <= b < n:
            return False
        b += way * cython.cast(cython.int, uniform(state) * uniform(state) * K[2] * n)
        b = min(max(b, 0), n - 1)
        if self.springs.pinned[a] or self.springs.pinned[b]:
            return False
        points = cython.cast(cython.pointer[Point], self.descent.x)
        points[a], points[b] = points[b], points[a]
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def jiggle(self) -> cython.void:
        x, state = self.descent.x, address(self.state)
        reach = self.springs.typical * (0.3 + 1.5 * uniform(state))
        for i in range(2 * self.springs.count):
            x[i] += reach * (uniform(state) - 0.5) * (not self.springs.pinned[i // 2])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def move_to_hole(self) -> cython.void:
        """Sends a circle, more often a small one, to the roomiest of some random points."""
        n, radii, state = self.springs.count, self.springs.radii, address(self.state)
        points = cython.cast(cython.pointer[Point], self.descent.x)
        mover = n - 1 - cython.cast(cython.int, uniform(state) * uniform(state) * n)
        if self.springs.pinned[mover]:
            return
        best, widest = points[mover], -INFINITY
        for _ in range(cython.cast(cython.int, K[6] * n)):
            at = self.springs.walls.sample(state, radii[mover] / 2)
            room: double = INFINITY
            for i in range(n):
                dx, dy, reach = points[i].x - at.x, points[i].y - at.y, least(room, 1) + radii[i]
                if dx * dx + dy * dy < reach * reach:
                    room = least(sqrt(dx * dx + dy * dy) - radii[i], room)
                    if room <= widest:
                        break
            if room > widest:
                room = self.springs.walls.gap(at.x, at.y, room)
            if room > widest:
                best, widest = at, room
        points[mover] = best
        self.springs.work += K[6] * n * n / 20
