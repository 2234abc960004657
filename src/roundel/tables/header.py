"""Which of a table's first rows names its columns, when the caller knows none of the names."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from roundel.tables.notation import is_number
from roundel.tables.rows import Row, name_key

SAMPLE_ROWS = 100
SAMPLE_COLUMNS = 50

_USUAL_NAME = re.compile(
    r"(label|name|text|title|answer|word|term|item|tag|topic|option|value|size|count|group)s?"
    r"|id|category|country|city|x|y|lon|lat|名称|名字|姓名|标签|文本|答案|词语|类别|数值|数量"
)
_MISSING = re.compile(r"#?n/?a|nan|null|none|[-–?]", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d")


class Guess(NamedTuple):
    """The header, and whether more than its place speaks for it.

    A table that starts with data gets a header of blanks, numbered as the row above.
    """

    header: Row
    evident: bool


def guess_header(sample: Sequence[Row]) -> Guess:
    """Pass over titles and export details to the first row that spans the table."""
    counts = Counter(len(row.filled()) for row in sample)
    width = max(counts, key=lambda count: (count > 1 and counts[count] > 1, counts[count], count))
    wide = [row for row in sample if 2 * len(row.filled()) > width]
    if width == 1:
        # A header over a column that is mostly empty, or a title set off by an empty row.
        wide = [row for row in sample[:1] if len(row.filled()) > 1] or _under_title(wide)
    numeric = _number_columns(wide[1:]) if width > 1 else []

    def is_data(row: Row) -> bool:
        return any(_is_value(row, column, wide[-1]) for column in numeric) or (
            row is not wide[0] and any(_MISSING.fullmatch(_cell(row, c)) for c in numeric)
        )

    rows = [row for row in wide if not _is_remark(row)] or wide
    if width > 1 and not numeric:
        rows = _under_details(rows, width)
    first_data = next((at for at, row in enumerate(rows) if is_data(row)), None)
    above = rows[: first_data if first_data is not None else 1]
    if not above and not has_usual_name(rows[0]):
        blanks = [""] * max(len(row.cells) for row in sample)
        return Guess(Row(wide[0].number - 1, blanks), evident=False)
    # Details stand apart from the table, and a row of group names has gaps.
    header = max(
        above or rows[:1],
        key=lambda row: (
            has_usual_name(row),
            len(row.filled()),
            above[-1].number - row.number == len(above) - 1 - above.index(row) if above else True,
        ),
    )
    return Guess(header, evident=bool(numeric) or has_usual_name(header))


def _under_title(rows: list[Row]) -> list[Row]:
    is_titled = len(rows) > 2 and rows[1].number > rows[0].number + 1 and has_usual_name(rows[1])
    return rows[1:] if is_titled else rows


def _under_details(rows: list[Row], width: int) -> list[Row]:
    """In a table of text, details lack some columns or are prose, and are no header.

    A header may be like that too, so an empty row or a usual name must show where the table starts.
    """

    def is_detail(row: Row) -> bool:
        return len(row.filled()) < width or any(cell.startswith(" ") for cell in row.cells[1:])

    full = next((at for at, row in enumerate(rows[:-1]) if not is_detail(row)), 0)
    for at in range(full, 0, -1):
        above, row = rows[at - 1], rows[at]
        if not has_usual_name(above) and (above.number + 1 < row.number or has_usual_name(row)):
            return rows[at:]
    return rows


def _number_columns(rows: Sequence[Row]) -> list[int]:
    columns = range(min(SAMPLE_COLUMNS, max((len(row.cells) for row in rows), default=0)))
    return [c for c in columns if 2 * sum(is_number(_cell(row, c)) for row in rows) >= len(rows)]


def _is_value(row: Row, column: int, last: Row) -> bool:
    """Whether a cell is a number like those below it, and not a year that heads them."""
    cell = _cell(row, column)
    return is_number(cell) and not (
        _YEAR.fullmatch(cell) and not _YEAR.fullmatch(_cell(last, column))
    )


def _is_remark(row: Row) -> bool:
    first = row.text(row.filled()[0])
    return first.startswith("# ") or (first.endswith((":", "：")) and len(row.filled()) <= 2)


def has_usual_name(row: Row) -> bool:
    return any(_USUAL_NAME.fullmatch(name_key(cell)) for cell in row.cells[:SAMPLE_COLUMNS])


def _cell(row: Row, column: int) -> str:
    return row.cells[column].strip() if column < len(row.cells) else ""
