from typing import final

from roundel.regions import Region
from roundel.regions._arrays import Floats

@final
class Walls:
    def __init__(
        self,
        kind: str,
        within: Region | None,
        avoid: tuple[Region, ...],
        unit: float,
        effort: float,
    ) -> None: ...
    def tile(self, corners: Floats, depths: Floats, width: float, height: float) -> None: ...
    def gaps(self, points: Floats) -> Floats: ...
