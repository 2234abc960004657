from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from roundel.regions._arrays import Floats
from roundel.regions.region import Region

_Chunks: TypeAlias = list[tuple[int, NDArray[np.intc]]]

@final
class Targets:
    def __init__(self, regions: tuple[Region, ...], points: int) -> None: ...
    def usual_size(self) -> float: ...

@final
class Finder:
    def __init__(self, targets: Targets, first_reach: float) -> None: ...
    def __call__(self, first: int, x: Floats, y: Floats, radius: Floats) -> None: ...
    @property
    def chunks(self) -> _Chunks: ...

def by_region(chunks: _Chunks, region_count: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]: ...
