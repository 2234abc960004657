"""The "scatter" strategy: each circle takes a random free spot."""

import cython
from cython import address, bint
from cython.cimports.roundel.layout._board import Strategy
from cython.cimports.roundel.regions._floats import Point


@cython.final
@cython.cclass
class Scatter(Strategy):
    """Give it the largest circles first, while there is still room for them."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def place(self, circle: cython.int) -> bint:
        at = Point(0, 0)
        if not self.board.find_free(self.board.r[circle], address(at)):
            return False
        self.board.put(circle, at)
        return True
