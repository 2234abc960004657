from collections.abc import Iterable
from typing import Self

from typing_extensions import disjoint_base

from roundel.regions._arrays import Floats
from roundel.regions.region import Region
from roundel.regions.types import Points

@disjoint_base
class Polygon(Region):
    def __init__(self, vertices: Points, holes: Iterable[Points] = ()) -> None: ...
    @classmethod
    def from_parts(cls, parts: Iterable[Iterable[Points]]) -> Self: ...
    @classmethod
    def from_geojson(cls, obj: object) -> Self: ...
    @property
    def parts(self) -> tuple[tuple[Floats, ...], ...]: ...
