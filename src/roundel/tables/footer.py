"""The rows at the foot of a table that are not data: a total, and notes on the source."""

import math
import re
from collections.abc import Sequence

from roundel.tables.notation import readings
from roundel.tables.rows import Row, name_key

_TOTAL = re.compile(r"((grand)?totals?|sum|summe|gesamt|totale|totaal|合计|总计|合計|總計):?")
_NOTE = re.compile(r"((data)?sources?|notes?|quelle|fuente|(数据|资料)?来源|备?注):")


def split_footer(rows: Sequence[Row]) -> tuple[Sequence[Row], list[tuple[Row, str]]]:
    """The rows of data; and the rest, each with what it is."""
    notes = _notes_start(rows)
    total = notes - _ends_in_total(rows[:notes])
    footer = [(row, "a total") for row in rows[total:notes]]
    return rows[:total], footer + [(row, "a note") for row in rows[notes:]]


def _notes_start(rows: Sequence[Row]) -> int:
    """Notes are last, open with a word such as `Source:`, and stand alone in a wider table."""
    start = len(rows)
    for at in range(len(rows) - 1, 0, -1):
        if len(filled := rows[at].filled()) > 1:
            return start
        if _NOTE.match(name_key(rows[at].cells[filled[0]])):
            start = at
    return start if len(rows[0].filled()) > 1 else len(rows)


def _ends_in_total(rows: Sequence[Row]) -> bool:
    """Whether the last row is called a total, and one of its numbers is the sum of its column."""
    *others, last = rows
    if len(others) < 2 or not any(_TOTAL.fullmatch(name_key(cell)) for cell in last.cells):
        return False
    return any(
        math.isclose(total, sum(readings(r.cells[column])[way] or 0 for r in others), rel_tol=0.005)
        for column, cell in enumerate(last.cells)
        for way, total in enumerate(readings(cell))
        if total
    )
