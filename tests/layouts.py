"""Checks of layouts in rational arithmetic. Nothing here shares code with the product."""

import math
from fractions import Fraction

import numpy as np
import oracles

from roundel import Capsule, Circle, Polygon, Rect, Ring, Sector

PHONE = (390, 844)
STRATEGIES = ["scatter", "chain", "cluster"]


def filling(count, share, seed=0, area=390 * 844):
    """Radii uniform in 1..4, scaled to fill a share of the area."""
    radii = np.random.default_rng(seed).uniform(1, 4, count)
    return radii * math.sqrt(share * area / math.pi / (radii**2).sum())


def gaps(layout):
    """Between every two circles, in doubles; infinite on the diagonal."""
    offsets = layout.centers[:, None] - layout.centers
    result = np.hypot(*offsets.T) - layout.radii[:, None] - layout.radii
    np.fill_diagonal(result, np.inf)
    return result


def is_clear(region, center, reach, side):
    """Whether a disc is wholly on this side of the boundary, which it may touch."""
    p = oracles.exact(center)
    if oracles.locate(region, center) == 2 - side:
        return False
    if isinstance(region, Rect | Polygon):
        clear = [
            oracles.locate_in_part(p, edges) != 2 - side
            and all(oracles.squared_distance(p, *edge) >= reach**2 for edge in edges)
            for edges in oracles.parts_of(region)
        ]
        return any(clear) if side else all(clear)
    if isinstance(region, Sector | Ring):  # ours leave far more room than these doubles can lose
        return abs(oracles.distance(region, center)) >= reach
    ends = [region.center] * 2 if isinstance(region, Circle) else (region.start, region.end)
    assert isinstance(region, Circle | Capsule)
    square, radius = oracles.squared_distance(p, *map(oracles.exact, ends)), Fraction(region.radius)
    if side == oracles.INSIDE:
        return radius >= reach and square <= (radius - reach) ** 2
    return square >= (radius + reach) ** 2


def assert_valid(layout, radii, padding=0, avoid=()):
    assert np.array_equal(layout.radii, np.multiply(radii, layout.scale, dtype=float))
    assert np.isfinite(layout.centers).all()
    exact_radii = list(map(Fraction, layout.radii.tolist()))
    with np.errstate(all="ignore"):
        slack = 1e-12 * (layout.radii[:, None] + layout.radii + padding) + 1e-300
        doubtful = np.argwhere(np.triu(~(gaps(layout) > padding + slack), 1))
    for i, j in doubtful:
        arm = oracles.minus(oracles.exact(layout.centers[i]), oracles.exact(layout.centers[j]))
        assert oracles.dot(arm, arm) >= (exact_radii[i] + exact_radii[j] + Fraction(padding)) ** 2
    for center, radius in zip(layout.centers.tolist(), exact_radii, strict=True):
        assert is_clear(layout.region, center, radius + Fraction(padding), oracles.INSIDE)
        for region in avoid:
            assert is_clear(region, center, radius + Fraction(padding), oracles.OUTSIDE)


def touches(layout, padding=0):
    """Which circles touch, to the promised millionth of their radii."""
    return gaps(layout) - padding <= 1e-6 * (layout.radii[:, None] + layout.radii)
