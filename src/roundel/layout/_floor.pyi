from typing import final

from roundel.regions._arrays import Floats

@final
class Floor:
    def span(self, left: float, top: float, width: float, height: float) -> None: ...
    def tile(self, corners: Floats, depths: Floats, width: float, height: float) -> None: ...
