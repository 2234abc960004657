from typing import final

from roundel.regions._arrays import Floats

@final
class Neighbours:
    def __init__(
        self, radii: Floats, gap: float, extent: tuple[float, float] = ..., is_even: bool = False
    ) -> None: ...

def first_overlap(centers: Floats, radii: Floats, gap: float) -> tuple[int, int] | None: ...
