"""The one perfect fit that is promised: a row of equal circles that fills a rectangle."""

import numpy as np

from roundel.layout._room import Room
from roundel.regions._arrays import Floats

SNUG = 1e-5  # with more than this share to spare, the strategies and the optimiser have room


def snug_row(radii: Floats, room: Room, padding: float) -> Floats | None:
    """The centres of such a row, if the circles are one and it is valid."""
    if room.kind != "box" or room.within is None or radii[0] != radii[-1]:
        return None
    low, high = room.within.bounds[:2], room.within.bounds[2:]
    radius, count = float(radii[0]), len(radii)
    sides = [high[0] - low[0], high[1] - low[1]]
    along = int(sides[1] > sides[0])
    needs = [2 * (radius + padding), count * (2 * radius + padding) + padding]
    spares = [sides[1 - along] - needs[0], sides[along] - needs[1]]
    is_one_row = sides[1 - along] < needs[0] * (1 + SNUG) or spares[1] < SNUG * needs[1]
    if not is_one_row or min(spares) < -SNUG * radius or (radii != radius).any():
        return None
    from roundel.layout._validity import first_fault  # slow to import

    centers = np.empty((count, 2))
    centers[:, 1 - along] = low[1 - along] / 2 + high[1 - along] / 2
    gap = min(max(spares[1], 0) / (count + 1), 1e-7 * radius)
    margin = (max(spares[1], 0) - gap * (count - 1)) / 2 + padding + radius
    centers[:, along] = low[along] + margin + np.arange(count) * (2 * radius + padding + gap)
    is_valid = np.isfinite(centers).all() and not first_fault(
        centers, radii, room.within, room.avoid, padding
    )
    return centers if is_valid else None
