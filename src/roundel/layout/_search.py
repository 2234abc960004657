"""The optimiser's plan: from some start, to the largest valid scale that a budget can find."""

import math

import numpy as np

from roundel.layout._budget import SLICE, Budget
from roundel.layout._descent import Descent
from roundel.layout._hops import Hops
from roundel.layout._problem import Arrangement, Problem, draw_seed

P = dict(
    sq=0.02, heat=3e-4, cool=0.1, run=300.0, sand=0.2, sandarea=0.02, sq2=0.3, late=0.15, eq=0.05
)
STATS = []


class Search:
    """Keeps the best valid arrangement so far. It stops early on reaching the scale `goal`."""

    def __init__(
        self, problem: Problem, budget: Budget, rng: "np.random.Generator", goal: float = math.inf
    ) -> None:
        self.problem, self.budget, self.rng, self.goal = problem, budget, rng, goal
        self.best: Arrangement | None = None

    @property
    def record(self) -> float:
        return self.best.scale if self.best else 0

    def is_over(self) -> bool:
        return self.record >= self.goal or self.budget.left <= 0

    def coarse_count(self, scale: float) -> int:
        """How many circles to optimise. The rest are sand, which fits in the holes afterwards."""
        radii = self.problem.shape * scale + self.problem.room.padding / 2
        areas = np.cumsum(np.square(radii[::-1]))[::-1]
        typical = radii[np.count_nonzero(areas > areas[0] / 2) - 1]
        is_sand = (radii < P["sand"] * typical) & (areas < P["sandarea"] * areas[0])
        return int(np.flatnonzero(~is_sand | self.problem.pinned)[-1]) + 1

    def descend(
        self, descent: Descent, steps: float, tolerance: float, goal: float = math.inf
    ) -> None:
        springs = descent.springs
        stop = springs.work + steps * descent.step_work
        is_done = False
        while not is_done and springs.work < stop and not (self.best and self.budget.is_overdue()):
            before = springs.work
            is_done = descent.run(min(SLICE, stop - before), tolerance, goal)
            self.budget.spend(springs.work - before)

    def hop(self, descent: Descent, work: float, heat: float, cool: float) -> None:
        hops, springs = Hops(descent, draw_seed(self.rng)), descent.springs
        first = springs.work
        while (done := springs.work - first) < work and not self.budget.is_overdue():
            before = springs.work
            hops.run(min(SLICE, work / 8), heat * cool ** (done / work))
            self.budget.spend(springs.work - before)
        hops.recall()
        STATS.append(hops.count)

    def unload(self, descent: Descent, squeeze: float, steps: float) -> Arrangement | None:
        """Takes the pressure off by stages. None if that cannot beat the record."""
        best = None
        while squeeze > 1e-10:
            squeeze /= 8
            descent.press(squeeze, 8 * squeeze)
            self.descend(descent, steps, 1e-3, self.goal)
            scale = descent.valid_scale
            if scale > (best.scale if best else self.record):
                best = Arrangement(descent.centers, min(scale, self.goal))
            hope = max(descent.scale, scale) * (1 + squeeze)
            if scale >= self.goal or hope < self.record or self.budget.is_overdue():
                break
        return best

    def offer(self, found: Arrangement | None, steps: float) -> None:
        """Adds the sand to an arrangement, checks it exactly, and keeps it."""
        if found is None:
            return
        board = self.problem.mend(found, self.rng, may_overlap=True)
        if board.jammed and len(found.centers) < self.problem.count:
            descent = self.problem.descent(Arrangement(board.centers, found.scale))
            self.offer(self.unload(descent, P["sq"], steps), steps)
        elif not board.jammed:
            self.best = Arrangement(board.centers, found.scale)

    def improve(self, start: Arrangement, work: float) -> None:
        """One run: press the circles together, hop for this much work, and let go."""
        count = self.coarse_count(start.scale)
        descent = self.problem.descent(Arrangement(start.centers[:count], start.scale))
        squeeze = P["sq"]
        descent.press(squeeze, 0)
        self.descend(descent, 300, 0.02)
        if work > 0:
            descent.press(squeeze, 0)
            self.hop(descent, work * (1 - P["late"]), P["heat"], P["cool"])
            squeeze *= P["sq2"]
            descent.press(squeeze, 0)
            self.descend(descent, 300, 0.02)
            self.hop(descent, work * P["late"], P["heat"] * P["cool"], 0.3)
        self.offer(self.unload(descent, squeeze, 400), 400)

    def ease(self, start: Arrangement) -> None:
        """Pushes overlapping circles apart at a fixed scale, moving them little."""
        descent = self.problem.descent(start)
        for cushion in 2e-3, 2e-5, 2e-7:
            descent.start(descent.centers, start.scale * (1 + cushion))
            descent.press(0, cushion)
            self.descend(descent, 600, 0, start.scale)
            if descent.valid_scale >= start.scale or descent.valid_scale < start.scale * (
                1 - 2 * cushion
            ):
                break
        board = self.problem.mend(Arrangement(descent.centers, start.scale), self.rng)
        if not board.jammed:
            self.best = Arrangement(board.centers, start.scale)
