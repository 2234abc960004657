"""Runs a strategy and, where it jams, does as little as will make room."""

import math

import numpy as np

from roundel.layout._budget import Budget
from roundel.layout._problem import Arrangement, Problem
from roundel.layout._results import no_room_at_any_scale, too_full
from roundel.layout._search import Search
from roundel.layout._starts import greedy, rough_scale
from roundel.layout._updates import Earlier

DENSEST = 0.85  # a strategy is not asked to fill more of the room than this
CLOSE = 0.93  # a search that comes this near to the goal goes on for longer


def make_room(
    problem: Problem,
    strategy: str,
    earlier: Earlier | None,
    shrink: bool,
    rng: "np.random.Generator",
) -> Arrangement:
    """A valid arrangement at true size or, with `shrink`, at the largest size found."""
    goal = problem.true_scale * (earlier.most_scale if earlier else 1)
    limit = problem.scale_limit()
    if goal > limit and not shrink:
        raise too_full(problem, 0)
    if limit <= 0:
        raise no_room_at_any_scale(problem)
    if problem.room.within is None:
        problem.room.open_up(2 + 2 * math.sqrt(problem.fill(goal)))

    def attempt(scale: float) -> tuple[Arrangement, bool]:
        board = problem.board(scale, rng, may_overlap=True)
        if earlier:
            earlier.lay_on(board, problem)
        problem.complete(board, strategy)
        return Arrangement(board.centers, scale), not board.jammed

    work = min(3000 * problem.count + 600 * problem.count**2, 6e6)
    search = Search(problem, Budget(work), rng, goal)
    if goal <= limit:
        start, is_valid = attempt(goal)
        if is_valid:
            return start
        search.ease(start)
    if search.best is None and problem.room.within is not None:
        scale = min(goal, rough_scale(problem, DENSEST))
        if earlier is None and strategy == "cluster" and shrink:
            greedy(search, strategy, 6)
        for round_number in range(64):
            start = search.best if search.best and round_number == 0 else attempt(scale)[0]
            search.improve(start, 0 if round_number == 0 else min(search.budget.left, work / 4))
            patience = 4 * work if search.record > CLOSE * goal and problem.count < 30 else 0
            if search.record >= goal or search.budget.left + patience <= 0:
                break
    if search.best is None and shrink:
        scale = min(goal, limit)
        while search.best is None and (scale := scale / 2) > limit * 1e-9:
            search.ease(attempt(scale)[0])
    if search.best is None or (search.record < goal and not shrink):
        raise no_room_at_any_scale(problem) if shrink else too_full(problem, search.record)
    return search.best
