"""Earlier centres, which an updated layout stays near."""

import numpy as np
from numpy.typing import NDArray

from roundel.layout._board import Board
from roundel.layout._problem import Problem
from roundel.layout._room import Room
from roundel.layout.result import DoesNotFit
from roundel.regions._arrays import Floats

FAR = 1e6  # in the room's units: a start past this is as good as none


class Earlier:
    """`most_scale` is the largest share of their size, up to 1, that the pinned circles allow."""

    def __init__(
        self,
        centers: Floats,
        pinned: NDArray[np.bool_] | None,
        radii: Floats,
        room: Room,
        padding: float,
        shrink: bool,
    ) -> None:
        self.centers, self.radii, self.room, self.padding = centers, radii, room, padding
        self.known = np.flatnonzero(~np.isnan(centers[:, 0]))
        self.is_valid = self._fault(self.known, 1) is None
        self.most_scale = 1.0
        if pinned is not None and not self.is_valid:
            self._check_pins(np.flatnonzero(pinned), shrink)

    def _fault(self, circles: NDArray[np.intp], scale: float) -> str | None:
        from roundel.layout._validity import first_fault  # slow to import

        centers, radii, room = self.centers[circles], self.radii[circles] * scale, self.room
        return first_fault(centers, radii, room.within, room.avoid, self.padding, circles)

    def _check_pins(self, pins: NDArray[np.intp], shrink: bool) -> None:
        fault = self._fault(pins, 1)
        if fault is None:
            return
        low, high = 2.0**-500, 1.0
        if not shrink or (fault := self._fault(pins, low)):
            padded = ", counting padding" if self.padding else ""
            raise DoesNotFit(f"pinned {fault}{padded}; move, shrink or unpin one")
        for _ in range(32):
            middle = (low * high) ** 0.5
            low, high = (low, middle) if self._fault(pins, middle) else (middle, high)
        self.most_scale = low

    def unchanged(self) -> Floats | None:
        """The centres, if they are all there and valid already."""
        return self.centers if self.is_valid and len(self.known) == len(self.radii) else None

    def lay_on(self, board: Board, problem: Problem) -> None:
        with np.errstate(over="ignore"):
            centers = np.clip(self.centers[problem.order] / self.room.unit, -FAR, FAR)
        board.keep(centers, problem.ranks[problem.pinned], "all")
        board.keep(centers, problem.ranks, "all" if self.is_valid else "loose")
