"""CSV that a spreadsheet can open without running any of it."""

import csv
from collections.abc import Iterable
from typing import TextIO

from roundel.tables.notation import is_number

FORMULA_STARTS = frozenset("=+-@＝＋－＠")


def write_csv(stream: TextIO, rows: Iterable[Iterable[str | float]]) -> None:
    """Write rows to a stream opened with `newline=""`, taking them one at a time.

    Text that a spreadsheet would run gets an apostrophe in front. Numbers are left alone.

    >>> import io
    >>> write_csv(stream := io.StringIO(), [["=1+1", "-73.9", 0.1]])
    >>> stream.getvalue()
    "'=1+1,-73.9,0.1\\r\\n"
    """
    csv.writer(stream).writerows(map(_inert, row) for row in rows)


def _inert(cell: str | float) -> str | float:
    if not isinstance(cell, str) or (text := cell.lstrip())[:1] not in FORMULA_STARTS:
        return cell
    is_plain_negative = text[0] == "-" and text[1:].replace(".", "", 1).isdecimal()
    return cell if is_plain_negative or text == "-" or is_number(text) else "'" + cell
