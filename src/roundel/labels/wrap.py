"""The line breaks that give the smallest circle.

The lines are centred and stacked about the circle's centre, so of `count` lines, line `i`
reaches `max(|i - count/2|, |i + 1 - count/2|)` line heights from it, and its outer corners lie
on the circle if half its width and that reach are the legs of the radius.

For each count, dynamic programming finds the breaks whose farthest corner is nearest. To keep
that near to linear time, it looks only for circles within a trial radius, which confines each
break to a few places. The trial grows from a lower bound, and the first to succeed has seen
every smaller circle, so the result is the true minimum.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

# All in line heights.
_TRIAL_STEP = 0.25
_TIE = 1e-6  # A further line must make the circle smaller by this much.
# Words are cut long before this width. A piece that cannot be, such as a row of full stops, is
# planned as if it had this width: the room round it would give the search too many choices.
_WIDEST_PIECE = 25.0


class _Plan(NamedTuple):
    """Some first lines. Plans order by their farthest corner (squared), then by evenness."""

    worst: float
    unevenness: float
    ends: tuple[int, ...]


def reach(line: int, count: int) -> float:
    """How far the outer edge of a line lies from the centre, in line heights."""
    return abs(line - (count - 1) / 2) + 0.5


def best_breaks(widths: Sequence[float], gaps: Sequence[float | None]) -> tuple[int, ...]:
    """For each line, how many pieces have been set by its end.

    `gaps[i]` is the room between pieces `i` and `i + 1` where they share a line, or None where
    they may not. Lengths are in line heights.

    >>> best_breaks([2, 2, 2, 2], [0.2, 0.2, 0.2])
    (1, 3, 4)
    """
    widths = [min(width, _WIDEST_PIECE) for width in widths]
    # A forced break is a gap too wide for any trial.
    impassable = 2 * (sum(widths) + sum(abs(gap or 0) for gap in gaps) + len(widths))
    steps = (w + (impassable if g is None else g) for w, g in zip(widths, gaps, strict=False))
    # Kerning can make a step negative; the search needs both lists in order.
    lefts = list(accumulate((max(step, 0) for step in steps), initial=0.0))
    rights = list(accumulate((x + w for x, w in zip(lefts, widths, strict=True)), max))

    fewest = gaps.count(None) + 1
    trial = max(fewest / 2, max(widths) / 2, math.sqrt(max(sum(widths), 0) / math.pi))
    best = None
    while best is None:
        trial += _TRIAL_STEP
        for count in range(fewest, len(widths) + 1):
            if count > 2 * trial:
                break
            if plan := _best_within(trial, count, lefts, rights):
                best, trial = plan, math.sqrt(plan.worst) - _TIE
    return best.ends


def _best_within(
    radius: float, count: int, lefts: list[float], rights: list[float]
) -> _Plan | None:
    """The best plan of `count` lines, if there is one that fits within `radius`."""
    total = len(lefts)
    reaches = [reach(line, count) for line in range(count)]
    chords = [2 * math.sqrt(radius * radius - y * y) for y in reaches]

    # Filling lines greedily from the last one up shows how early each line may end.
    earliest = [total]
    for chord in reversed(chords):
        end = earliest[-1]
        earliest.append(min(end, bisect_left(lefts, rights[end - 1] - chord)) if end else 0)
    if earliest.pop() > 0:
        return None

    plans = {0: _Plan(0.0, 0.0, ())}
    for line, (y, chord) in enumerate(zip(reaches, chords, strict=True)):
        first, last = earliest.pop(), total - (count - 1 - line)
        longer: dict[int, _Plan] = {}
        for start, plan in plans.items():
            latest = min(bisect_right(rights, lefts[start] + chord), last)
            for end in range(max(start + 1, first), latest + 1):
                corner = ((rights[end - 1] - lefts[start]) / 2) ** 2 + y * y
                cost = (max(plan.worst, corner), plan.unevenness + corner * corner)
                if end not in longer or cost < longer[end][:2]:
                    longer[end] = _Plan(*cost, (*plan.ends, end))
        plans = longer
    return plans.get(total)
