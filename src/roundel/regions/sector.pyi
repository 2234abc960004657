from typing_extensions import disjoint_base

from roundel.regions.region import Region
from roundel.regions.types import Direction, Point

@disjoint_base
class Sector(Region):
    def __init__(
        self,
        center: Point,
        radius: float,
        direction: Direction,
        half_angle: float,
        *,
        inner: float = 0,
    ) -> None: ...
    @property
    def center(self) -> tuple[float, float]: ...
    @property
    def radius(self) -> float: ...
    @property
    def direction(self) -> float | tuple[float, float]: ...
    @property
    def half_angle(self) -> float: ...
    @property
    def inner(self) -> float: ...
    @property
    def edges(self) -> tuple[tuple[float, float], tuple[float, float]]: ...
