"""Where a point lies in relation to a region."""

from enum import IntEnum


class Location(IntEnum):
    """The answer of `Region.locate`. Only OUTSIDE is false."""

    OUTSIDE = 0
    BOUNDARY = 1
    INSIDE = 2
