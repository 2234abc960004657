"""Shapes, and exact tests of points against them."""

from roundel.regions.capsule import Capsule
from roundel.regions.circle import Circle
from roundel.regions.intersections import circle_intersections
from roundel.regions.location import Location
from roundel.regions.many import find_hits
from roundel.regions.polygon import Polygon
from roundel.regions.rect import Rect
from roundel.regions.region import Region
from roundel.regions.ring import Ring
from roundel.regions.sector import Sector
from roundel.regions.serial import region_from_dict

__all__ = [
    "Capsule",
    "Circle",
    "Location",
    "Polygon",
    "Rect",
    "Region",
    "Ring",
    "Sector",
    "circle_intersections",
    "find_hits",
    "region_from_dict",
]
