from collections.abc import Callable
from typing import Literal, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from roundel.layout._neighbours import Neighbours
from roundel.layout._walls import Walls
from roundel.regions._arrays import Floats

@final
class Board:
    def __init__(
        self,
        walls: Walls,
        placed: Neighbours,
        radii: Floats,
        padding: float,
        seed: int,
        may_overlap: bool,
    ) -> None: ...
    @property
    def centers(self) -> Floats: ...
    @property
    def jammed(self) -> int: ...
    @property
    def is_full(self) -> bool: ...
    def resume(self, may_overlap: bool) -> None: ...
    def keep(
        self, centers: Floats, circles: NDArray[np.intp], rule: Literal["all", "free", "loose"]
    ) -> None: ...

@disjoint_base
class Strategy:
    def __init__(self, board: Board) -> None: ...
    def fill(
        self, circles: NDArray[np.intp], is_stopped: Callable[[], bool] | None = None
    ) -> None: ...
