from typing import Self

from typing_extensions import disjoint_base

from roundel.regions.region import Region
from roundel.regions.types import Points

@disjoint_base
class Rect(Region):
    def __init__(self, x: float, y: float, width: float, height: float) -> None: ...
    @classmethod
    def from_corners(cls, corners: Points) -> Self: ...
    @property
    def corners(self) -> tuple[tuple[float, float], ...]: ...
