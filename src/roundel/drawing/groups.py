"""Which colour each group of bubbles gets."""

from collections import Counter
from collections.abc import Sequence

from roundel.drawing.palette import GREY, RIMMED, SOLID, Paint

_PAINTS = SOLID + RIMMED


def paint_groups(groups: Sequence[str]) -> tuple[list[Paint], list[tuple[str, Paint]]]:
    """A paint for each bubble, and the legend's entries, in the order that the groups appear.

    Bubbles with no group are grey. So are the groups with the fewest bubbles, where there are
    more groups than paints.
    """
    counts = Counter(filter(None, groups))
    largest = {name for name, _ in counts.most_common(len(_PAINTS))}
    entries = list(zip((name for name in counts if name in largest), _PAINTS, strict=False))
    paint_of = dict(entries)
    rest = [f"{len(counts) - len(largest):,} more"] if len(counts) > len(largest) else []
    if entries and "" in groups:
        rest.append("no group")
    if rest:
        entries.append((f"({', or '.join(rest)})", GREY))
    return [paint_of.get(name, GREY) for name in groups], entries
