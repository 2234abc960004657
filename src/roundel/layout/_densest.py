"""Spends a budget on runs of the optimiser, from one start after another."""

import itertools
import math
from collections.abc import Callable

import numpy as np

from roundel.layout._budget import Budget, Deadline
from roundel.layout._problem import Arrangement, Problem
from roundel.layout._results import no_room_at_any_scale
from roundel.layout._search import FEW, Search, unloading
from roundel.layout._starts import count_without_sand, greedy, lattice, rough_scale, scattered
from roundel.regions._threads import core_count, in_parallel

BARE = 0.72  # in a room less full than this, the few largest circles are what limits the scale:
GIANT = 0.4  # those over this share of the largest radius
ALIKE = 0.85  # circles whose radii are within this ratio pack as equal ones do


def usual_work(problem: Problem) -> float:
    """What an effort of 1 buys, beyond a first valid layout."""
    count = problem.count
    return max(min(2e4 * count, 1.2e6), min(2500 * count, 1e8)) * problem.room.cost


def densest(
    problem: Problem, effort: float, end: float | None, rng: "np.random.Generator"
) -> Arrangement:
    """With an `end` on the clock, every core searches on its own until then."""
    if problem.scale_limit() <= 0:
        raise no_room_at_any_scale(problem)
    threads = 1 if end is None else min(core_count(), max(10_000_000 // problem.count, 1))
    generators = [np.random.default_rng(seed) for seed in rng.integers(2**63, size=threads)]

    def run(thread: int, is_stopped: Callable[[], bool]) -> Arrangement | None:
        work = effort * usual_work(problem)
        search = Search(
            problem, Budget(work) if end is None else Deadline(end, is_stopped), generators[thread]
        )
        greedy(search, 3 if problem.count <= FEW else 5)
        search.budget.extend(search.budget.spent)
        explore(search)
        return search.best

    results = [found for found in in_parallel(run, threads) if found]
    if not results:
        raise no_room_at_any_scale(problem)
    return max(results, key=lambda found: found.scale)


def explore(search: Search) -> None:
    problem, budget = search.problem, search.budget
    coarse = count_without_sand(problem, search.record or rough_scale(problem, 0.8))
    giants = int(np.count_nonzero(problem.shape > GIANT * problem.shape[0]))
    giants = giants if giants <= coarse / 3 else coarse
    for run in itertools.count():
        is_bare = 0 < problem.fill(search.record) < BARE * problem.room.area
        count = giants if is_bare and search.best and not search.sand_has_jammed else coarse
        squeezes, steps = unloading(count)
        ending = (
            len(squeezes) * steps * (count + 4) * problem.room.cost * (0.4 if count <= FEW else 1.3)
            + 60 * problem.count
        )
        left = budget.left - ending
        is_perfect = search.record > problem.scale_limit() * (1 - 1e-9)
        if is_perfect or search.must_stop() or (run and left <= 0):
            break
        if left <= 0 and isinstance(budget, Deadline) and search.best:
            break
        is_alike = problem.shape[count - 1] > ALIKE * problem.shape[0]
        # Past some length, a new start is worth more than a longer run.
        length = 100.0 * count**2 if is_alike else 200.0 * count**3
        work = max(left, 0) / max(math.floor(left / length), 1)
        scale = min(search.record or math.inf, rough_scale(problem, 0.7))
        start = lattice(search, count, scale) if is_alike and count >= 20 and run % 3 < 2 else None
        if start is None and run == 0 and search.best:
            start = Arrangement(search.best.centers[:count], search.record)
        search.improve(
            start or scattered(search, count, search.record if count < coarse else scale), work
        )
    while (
        isinstance(budget, Deadline) and search.best and not is_perfect and not search.must_stop()
    ):
        # Too little time is left for a run, but a strategy can be cut short at any moment.
        board = problem.board(search.record * 1.002, search.rng, may_overlap=False)
        if not problem.complete(board, "cluster", search.must_stop).jammed:
            search.best = Arrangement(board.centers, search.record * 1.002)
