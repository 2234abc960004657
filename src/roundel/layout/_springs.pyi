from typing import final

import numpy as np
from numpy.typing import NDArray

from roundel.layout._walls import Walls
from roundel.regions._arrays import Floats

@final
class Springs:
    def __init__(
        self, walls: Walls, shape: Floats, padding: float, pinned: NDArray[np.bool_], scale: float
    ) -> None: ...
    def tie(self, homes: Floats, stiffness: float) -> None: ...
    @property
    def count(self) -> int: ...
    @property
    def work(self) -> float: ...
