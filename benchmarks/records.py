"""How near the optimiser comes to the best known packings. Usage: records.py [SECONDS]

Without SECONDS it uses the limits that the targets are set for.
"""

import sys
import time

import numpy as np
from harness import report

from roundel import enclose, fit

# The radius of a circle round the radii 1..n: Ye, Huang and Lü (arXiv:1306.0694) and André Müller.
CIRCLES = {10: 22.00019301, 20: 58.40056747, 30: 104.54036376, 40: 159.05323691, 50: 220.56540026}
# The side of a square round n unit circles: Packomania, as of 2023.
SQUARES = {10: 6.747441523, 20: 8.978083353, 30: 10.908568331, 40: 12.628374926, 50: 14.010094916}


def above(
    work: str, found: dict[int, float], known: dict[int, float], mean: float, worst: float
) -> None:
    excess = [100 * (found[n] / known[n] - 1) for n in known]
    each = " ".join(f"{abs(value):.2f}" if value > -0.005 else f"{value:.2f}" for value in excess)
    met = np.mean(excess) <= mean and max(excess) <= worst
    report(work, f"{np.mean(excess):.3f}% above ({each})", f"{mean}%", met)


def filled(count: int, seed: int) -> float:
    radii = np.random.default_rng(seed).uniform(1, 4, count)
    return np.pi * (fit(radii, (390, 844), time_limit=1).radii ** 2).sum() / 390 / 844


def phone() -> None:
    few, many = (np.mean([filled(count, seed) for seed in range(5)]) for count in (30, 100))
    mean = (few + many) / 2
    figure = f"{mean:.1%} filled ({few:.1%} {many:.1%})"
    report("fit, 30 and 100 circles in a phone, 1 s", figure, "85%", mean >= 0.85)


def punctuality() -> None:
    worst = 0.0
    for count, limit in (8, 0.05), (100, 0.02), (1000, 0.3), (10_000, 0.5), (100_000, 2):
        radii, start = np.random.default_rng(0).uniform(1, 4, count), time.perf_counter()
        fit(radii, (390, 844), time_limit=limit)
        worst = max(worst, abs(time.perf_counter() - start - limit) / max(limit / 10, 0.05))
    figure = f"{worst:.0%} of what is allowed"
    report("the worst miss of time_limit, 8 to 100,000 circles", figure, "10% or 50 ms", worst <= 1)


if __name__ == "__main__":
    limit = float(sys.argv[1]) if sys.argv[1:] else 2
    radii = {n: enclose(range(1, n + 1), time_limit=limit).region.radius for n in CIRCLES}
    above(f"enclose, radii 1..n for n = 10, 20, … 50, {limit:g} s", radii, CIRCLES, 0.45, 0.9)
    sides = {n: 1 / fit([1] * n, (1, 1), time_limit=limit).scale for n in SQUARES}
    above(f"fit, n equal circles in a square, {limit:g} s", sides, SQUARES, 0.1, np.inf)
    if not sys.argv[1:]:
        phone()
        punctuality()
