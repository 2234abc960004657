"""`find_hits` beside SciPy's k-d tree, with everything rebuilt each frame."""

import numpy as np
from harness import agree, best, faster, no_slower
from scipy.spatial import cKDTree

from roundel import Circle, find_hits

RNG = np.random.default_rng(0)


def scene(times: int) -> tuple[list[Circle], np.ndarray]:
    side = 1000 * times**0.5
    circles = [Circle(at, RNG.uniform(6, 15)) for at in RNG.uniform(0, side, (1000 * times, 2))]
    return circles, RNG.uniform(0, side, (100_000 * times, 2))


def frame(circles: list[Circle], points: np.ndarray) -> float:
    return best(lambda: find_hits(circles, points, workers=1), 15)


if __name__ == "__main__":
    circles, points = scene(1)
    centers, radii = np.array([c.center for c in circles]), np.array([c.radius for c in circles])

    def rival() -> np.ndarray:
        tree = cKDTree(points, balanced_tree=False, compact_nodes=False)
        return tree.query_ball_point(centers, radii, return_sorted=False)

    hits = find_hits(circles, points)[1]
    agree(hits.tolist() == [i for found in rival() for i in sorted(found)], "cKDTree")
    base = frame(circles, points)
    faster(f"1,000 circles, 100,000 points, {len(hits):,} hits / cKDTree", base, best(rival, 15), 6)
    no_slower("  with a point 1e9 away", frame(circles, np.r_[points, [(1e9, 1e9)]]), base, 3)
    no_slower("  with a circle 1e9 away", frame([*circles, Circle((1e9, 0), 1)], points), base, 3)
    no_slower("  with ten times as many of both", frame(*scene(10)), base, 15)
