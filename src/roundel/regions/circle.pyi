from typing_extensions import disjoint_base

from roundel.regions.region import Region
from roundel.regions.types import Point

@disjoint_base
class Circle(Region):
    def __init__(self, center: Point, radius: float) -> None: ...
    @property
    def center(self) -> tuple[float, float]: ...
    @property
    def radius(self) -> float: ...
