"""Large polygons, beside Shapely and togo. Usage: polygons.py [AREA.geojson ...]"""

import json
import sys
from pathlib import Path

import numpy as np
import shapely
import togo
from harness import agree, best, faster, peak_megabytes, report

from roundel import Polygon

RNG = np.random.default_rng(0)
LONG_EDGES = {
    "comb": "np.column_stack([k // 2, (k + 1) // 2 % 2 * 50_000])",
    "star": "np.column_stack([np.cos(a), np.sin(a)]) * np.where(k % 2, 0.01, 1)[:, None]",
}


def coastline(edges: int) -> Polygon:
    """A closed curve that is rough at every scale."""
    waves = np.arange(1, edges // 2 + 1)
    spectrum = np.exp(2j * np.pi * RNG.random(len(waves))) / (waves + 2) ** 1.3
    noise = np.fft.irfft(np.r_[0, spectrum], edges)
    points = np.exp(0.25 * noise / noise.std() + 2j * np.pi * np.arange(edges) / edges)
    return Polygon(np.column_stack([points.real, points.imag]))


def prepared(polygon: Polygon) -> shapely.Geometry:
    parts = [shapely.Polygon(shell, holes) for shell, *holes in polygon.parts]
    geometry = shapely.MultiPolygon(parts) if len(parts) > 1 else parts[0]
    shapely.prepare(geometry)
    return geometry


def within_bounds(polygon: Polygon, count: int) -> np.ndarray:
    return RNG.uniform(polygon.bounds[:2], polygon.bounds[2:], (count, 2)).T.copy()


def beside_shapely(name: str, polygon: Polygon, points: np.ndarray, times: float) -> None:
    x, y = points
    rival = prepared(polygon)
    hits = polygon.contains_xy(x, y)
    agree(np.array_equal(hits, shapely.intersects_xy(rival, x, y)), name)
    ours = best(lambda: polygon.contains_xy(x, y, workers=1))
    theirs = best(lambda: shapely.intersects_xy(rival, x, y), 2)
    edges = sum(len(ring) for part in polygon.parts for ring in part)
    faster(f"{name}, {edges:,} edges, {hits.sum():,} hits / Shapely", ours, theirs, times)
    if edges >= 1000:
        ours = best(lambda: Polygon.from_parts(polygon.parts).contains_xy(x, y, workers=1))
        theirs = best(lambda: shapely.intersects_xy(prepared(polygon), x, y), 2)
        faster("  with both builds counted", ours, theirs, 8)


def on_edges() -> None:
    vertices = np.rint(coastline(200).parts[0][0] * 1000) * 1000
    edge, step = RNG.integers(200, size=1_000_000), RNG.integers(1000, size=(1_000_000, 1))
    points = vertices[edge] + (vertices[edge - 1] - vertices[edge]) / 1000 * step
    beside_shapely("all on edges", Polygon(vertices), points.T.copy(), 1)


def one_point(polygon: Polygon) -> None:
    rival = togo.Geometry(shapely.to_geojson(prepared(polygon)), fmt="geojson")
    points = list(zip(*within_bounds(polygon, 20_000).tolist(), strict=True))
    theirs = [togo.Point(*point).as_geometry() for point in points]  # made outside the timing
    agree([rival.intersects(p) for p in theirs] == [p in polygon for p in points], "togo")
    ours = best(lambda: [polygon.contains(point) for point in points]) / len(points)
    rivals = best(lambda: [rival.intersects(point) for point in theirs]) / len(points)
    faster("one point a call, 15,000 edges / togo", ours, rivals, 2)


def two_cores(polygon: Polygon) -> None:
    x, y = within_bounds(polygon, 20_000_000)
    one, two = (best(lambda n=n: polygon.contains_xy(x, y, workers=n)) for n in (1, 2))
    faster("20 million points, two cores / one", two, one, 1.5)


def memory() -> None:
    for name, vertices in LONG_EDGES.items():
        peak = peak_megabytes(
            "import numpy as np, roundel; k = np.arange(100_000); a = k * 2 * np.pi / 100_000\n"
            f"roundel.Polygon({vertices}).contains(np.full((20_000, 2), 0.5))"
        )
        report(
            f"{name} of 100,000 long edges, whole process", f"{peak:.0f} MB", "200 MB", peak < 200
        )


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        given = Polygon.from_geojson(json.loads(path.read_bytes()))
        beside_shapely(path.stem, given, within_bounds(given, 1_000_000), 15)
    if len(sys.argv) == 1:
        for count in 8, 1000, 15_000, 70_000:
            coast = coastline(count)
            beside_shapely("coast", coast, within_bounds(coast, 1_000_000), 8 if count == 8 else 15)
        on_edges()
        one_point(coastline(15_000))
        two_cores(coast)
        memory()
