"""First arrangements for the optimiser."""

import numpy as np

from roundel.layout._problem import Arrangement, Problem
from roundel.layout._search import Search


def rough_scale(problem: Problem, share: float) -> float:
    """A scale that fills about this share of the room, or a small one if padding fills that."""
    limit = problem.scale_limit()
    return max(min(problem.scale_to_fill(share), limit * share), limit / 100)


def greedy(search: Search, strategy: str, rounds: int) -> None:
    """Bisects for the largest scale at which a strategy places every circle, as the first record."""
    problem = search.problem
    low, high = 0.0, min(problem.scale_limit(), search.goal)
    scale = min(rough_scale(problem, 0.7), high)
    for attempt in range(rounds + 12):
        is_stopped = search.budget.is_overdue if search.best else None
        board = problem.board(scale, search.rng, may_overlap=False)
        if problem.complete(board, strategy, is_stopped).jammed:
            high = scale
        else:
            low, search.best = scale, Arrangement(board.centers, scale)
        if low and (attempt + 1 >= rounds or search.budget.is_overdue()):
            return
        scale = (low + high) / 2 if low else scale * 0.8 ** (attempt + 1)


def loose(problem: Problem, rng: "np.random.Generator") -> Arrangement:
    """Random places, with overlaps where they jam."""
    scale = rough_scale(problem, 0.6)
    return Arrangement(
        problem.complete(problem.board(scale, rng, may_overlap=True), "scatter").centers, scale
    )
