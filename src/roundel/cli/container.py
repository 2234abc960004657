"""The region that `--within` names."""

import os
import re

import numpy as np

from roundel.cli.region_files import read_regions
from roundel.drawing.frame import CHART_SIZE, Frame
from roundel.regions import Circle, Polygon, Rect, Region

_SIZE = re.compile(r"\s*(\d+(?:\.\d+)?)\s*[xX×]\s*(\d+(?:\.\d+)?)\s*")


def read_container(within: str) -> Region:
    """A rectangle such as `390x844`, `circle`, a map scaled to a picture, or a stored region."""
    if size := _SIZE.fullmatch(within):
        width, height = map(float, size.groups())
        if not width or not height:
            raise ValueError(f"--within needs a width and a height above 0, got {within}")
        return Rect(0, 0, width, height)
    if within.lower() == "circle":
        return Circle((CHART_SIZE / 2, CHART_SIZE / 2), CHART_SIZE / 2)
    if not os.path.exists(within) and not within.lower().endswith("json"):
        raise ValueError(
            f"--within must be a size such as 390x844, circle, or a GeoJSON file, got {within!r}"
        )
    entries = read_regions(within)
    polygons = [entry.region for entry in entries if isinstance(entry.region, Polygon)]
    if all(entry.is_geojson for entry in entries):
        return _as_picture(Polygon.from_parts(part for each in polygons for part in each.parts))
    if len(entries) > 1:
        raise ValueError(f"{within} must hold one region, or GeoJSON; it has {len(entries):,}")
    return entries[0].region


def _as_picture(area: Polygon) -> Polygon:
    """A map in pixels, north up."""
    west, _, east, _ = area.bounds
    if west >= -180 and east <= 180 and east - west > 180:
        # GeoJSON cuts Fiji and Russia at the 180th meridian, which would put them at both edges.
        joined = Polygon.from_parts(
            [ring + np.array([360 * (part[0][:, 0].max() < 0), 0]) for ring in part]
            for part in area.parts
        )
        if joined.bounds[2] - joined.bounds[0] < 180:
            area = joined
    frame = Frame.fitting(area.bounds, CHART_SIZE, north_up=True)
    return Polygon.from_parts(map(frame.place, part) for part in area.parts)
