from typing_extensions import disjoint_base

from roundel.regions.region import Region
from roundel.regions.types import Point

@disjoint_base
class Ring(Region):
    def __init__(self, center: Point, inner: float, outer: float) -> None: ...
    @property
    def center(self) -> tuple[float, float]: ...
    @property
    def inner(self) -> float: ...
    @property
    def outer(self) -> float: ...
