from typing import final

from roundel.layout._floor import Floor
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
    @property
    def floor(self) -> Floor: ...
    def gaps(self, points: Floats) -> Floats: ...
