"""Cases that the textbook formulas and other libraries get wrong."""

import json
import math

import numpy as np
import pytest

from roundel import (
    Capsule,
    Circle,
    Location,
    Polygon,
    Rect,
    Ring,
    Sector,
    circle_intersections,
)

OUTSIDE, BOUNDARY, INSIDE = Location
SQUARE = [(0, 0), (3, 0), (3, 3), (0, 3)]
SQUARE_RIM = [*SQUARE, (1, 0), (3, 1), (2, 3), (0, 2)]
TRIANGLE = [(0, 0), (4, 0), (2, 2)]
SKEWED = [(0, 1), (3, 3), (4, 2), (1, 0)]


def cases(s):
    def at(*points):
        return np.array(points) * s

    (origin, apex) = at((0, 0), (1, 3))
    return [
        (Sector(apex, 3 * s, (1, -1), 60), at((1, 3)), BOUNDARY),
        (Sector(apex, 3 * s, (s, -s), 60), at((2, 1)), INSIDE),
        (Sector(origin, 5 * s, (1, 0), 90), at((0, 2), (0, -5)), BOUNDARY),
        (Sector(origin, 5 * s, (1, 0), 45), at((3, 3)), BOUNDARY),
        (Sector(origin, 5 * s, 15, 30), at((3, 3)), BOUNDARY),
        (Sector(origin, 5 * s, (2, 1), 45), at((1, 3), (3, -1)), BOUNDARY),
        (Sector(origin, 5 * s, (1, 0), 135), at((-1, 1)), BOUNDARY),
        (Sector(origin, 5 * s, (1, 0), 135), at((-2, 1)), OUTSIDE),
        (Sector(origin, 5 * s, (1, 0), 0), at((-1, 0)), OUTSIDE),
        (Sector(origin, 5 * s, (1, 0), 180), at((-1, 0), (0, 0)), INSIDE),
        (Rect(0, 0, 3 * s, 3 * s), at(*SQUARE_RIM), BOUNDARY),
        (Polygon(at(*SQUARE)), at(*SQUARE_RIM), BOUNDARY),
        (Polygon(at(*SQUARE[::-1])), at(*SQUARE_RIM), BOUNDARY),
        (Polygon(at((0, 2), (2, 0), (0, -2), (-2, 0))), at((0, 0)), INSIDE),
        (Polygon(at(*TRIANGLE)), at((5, 2), (-1, 0)), OUTSIDE),
        (Rect(0, 0, 4 * s, 4 * s), at((-0.9, 2)), OUTSIDE),
        (Rect(0, 0, 4 * s, 0), at((100, 0), (-1, 0)), OUTSIDE),
        (Rect.from_corners(at((0, 0), (2, 2), (2, 2), (0, 0))), at((9, 9)), OUTSIDE),
        (Rect.from_corners(at(*SKEWED)), at((2, 1)), INSIDE),
        (Rect.from_corners(at(*SKEWED)), at((3, 1)), OUTSIDE),
        (Circle(apex, 2 * s), at((2, 1)), OUTSIDE),
        (Ring(apex, 2 * s, 3 * s), at((2, 1)), INSIDE),
        (Rect(0, 0, 3 * s, 3 * s), at((2, 1)), INSIDE),
        (Polygon(at((0, 0), (1, 3), (1, 0))), at((2, 1)), OUTSIDE),
        (Ring(origin, 0, s), at((0, 0)), INSIDE),
        (Capsule(origin, (8 * s, 6 * s), 5 * s), at((1, 7), (11, 10)), BOUNDARY),
    ]


@pytest.mark.parametrize("scale", [1.0, 2.0**-600, 2.0**600])
def test_known_cases(scale):
    for region, points, expected in cases(scale):
        assert set(region.locate(points)) == {expected}, region
        for point in points:
            assert region.locate(point) is expected, (region, point)
            assert (point in region) is region.contains(point) is (expected != OUTSIDE)


def test_cases_from_other_libraries(shared):
    found = json.loads((shared / "point_location_cases.json").read_text())
    assert len(found) == 153
    for case in found:
        polygon = Polygon.from_geojson(case["geometry"])
        expected = Location[case["expected"].upper()]
        assert polygon.locate(case["point"]) is expected, case
        assert set(polygon.locate([case["point"]] * 5000)) == {expected}, case


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_a_point_that_is_not_finite_is_outside_everything(bad):
    huge = [Circle((1e308, 0), 1.7e308), Capsule((0, 0), (1, 1), 1.7e308)]
    for region in [case[0] for case in cases(1.0)] + huge:
        points = [(bad, 1.0), (1.0, bad), (bad, bad)]
        assert not any(point in region for point in points)
        assert not region.contains(points * 500).any()
        assert not region.hits(points, 1e308).any()
        assert (region.distance(points) == math.inf).all()
        assert region.sweep(points[0], (1, 1)) is None


def test_rounding_never_turns_a_sector_inside_out():
    for x, y in np.random.default_rng(1).normal(size=(500, 2)):
        assert (-x, -y) not in Sector((0, 0), 9, (x, y), 3e-15)
        assert (x, y) in Sector((0, 0), 9, (x, y), 180 - 3e-14)


def test_no_point_falls_between_tiles():
    left = Polygon([(0, 0), (0.1, 0), (0.7, 1.3), (0, 1.3)])
    right = Polygon([(0.1, 0), (1, 0), (1, 1.3), (0.7, 1.3)])
    t = np.linspace(0, 1, 5001)
    seam = np.column_stack([0.1 + 0.6 * t, 1.3 * t])
    assert (left.locate(seam) + right.locate(seam) == 2).all()


@pytest.mark.parametrize("s", [1.0, 2.0**-600, 2.0**600])
def test_circle_intersections(s):
    def meet(x, radius):
        return circle_intersections(Circle((0, 0), 5 * s), Circle((x * s, 0), radius * s))

    assert meet(7, 2) == meet(3, 2) == ((5 * s, 0),)
    assert meet(-2, 7) == ((5 * s, 0),)
    assert set(meet(6, 5)) == {(3 * s, 4 * s), (3 * s, -4 * s)}
    assert meet(0, 2) == meet(math.nextafter(7, 8), 2) == meet(math.nextafter(3, 0), 2) == ()
    assert len(meet(math.nextafter(7, 0), 2)) == 2
    with pytest.raises(ValueError, match="identical"):
        meet(0, 5)
