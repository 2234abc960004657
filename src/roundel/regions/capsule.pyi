from typing_extensions import disjoint_base

from roundel.regions.region import Region
from roundel.regions.types import Point

@disjoint_base
class Capsule(Region):
    def __init__(self, start: Point, end: Point, radius: float) -> None: ...
    @property
    def start(self) -> tuple[float, float]: ...
    @property
    def end(self) -> tuple[float, float]: ...
    @property
    def radius(self) -> float: ...
