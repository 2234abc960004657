"""A table: named columns over rows that are read on demand."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from roundel.tables import limits
from roundel.tables.footer import split_footer
from roundel.tables.header import SAMPLE_ROWS
from roundel.tables.notation import is_number
from roundel.tables.rows import Row, is_blank, name_key, quoted
from roundel.tables.source import Source

_DATE_OR_TIME = re.compile(r"(\d{1,4}([-/.])\d\d?\2\d{1,4}[ T]?)?(\d\d?:\d\d[\d:.+Z-]*)?")
COLUMNS_LISTED = 30


class Table:
    """The rows under a header. Empty rows, empty columns and repeats of the header are left out.

    `columns` holds the names, which are `""` where the file gives none. `notes` tells of choices
    that the user should hear of, such as which sheet was read.
    """

    def __init__(
        self,
        source: Source,
        records: Callable[[], Iterator[Row]],
        header: Row,
        *,
        separator: str | None = None,
        sheet: str | None = None,
    ) -> None:
        self.name = source.name if sheet is None else f"{source.name}, sheet {quoted(sheet)}"
        self.sheet = sheet
        self.separator = separator
        self.notes: list[str] = []
        self._source, self._records, self._header = source, records, header
        empty = set(range(len(header.cells))).difference(header.filled())
        for row in self._body():
            empty.difference_update(row.filled())
            if not empty:
                break
        self._kept = [column for column in range(len(header.cells)) if column not in empty]
        self.columns = tuple(header.text(column) for column in self._kept)

    @property
    def progress(self) -> float:
        """How much of the file `rows` has got through, from 0 to 1."""
        return self._source.progress

    def rows(self) -> Iterator[Row]:
        """Stream the rows, each with one cell for each column. Every call starts again."""
        width = len(self._header.cells)
        drops_columns = len(self._kept) < width
        for row in self._body():
            if len(row.cells) != width:
                if not is_blank(row.cells[width:]):
                    raise ValueError(
                        f"{self.name}, row {row.number}: {row.filled()[-1] + 1} cells under a "
                        f"header of {width}; put quotes round a cell that holds {self.separator!r}"
                    )
                row = Row(row.number, [*row.cells, *[""] * width][:width])
            yield Row(row.number, [row.cells[c] for c in self._kept]) if drops_columns else row

    def _body(self) -> Iterator[Row]:
        start, names = self._header
        for row in self._records():
            # Pages and pasted files repeat their header. In one column it may well be a label.
            if row.number > start and (row.cells != names or len(names) == 1):
                yield row

    def read(self, max_rows: int = limits.ROWS_IN_MEMORY) -> Sequence[Row]:
        """All the rows, but for a total and notes at the foot. There is at least one."""
        rows = self.all_rows(max_rows)
        if not rows:
            raise ValueError(f"{self.name} has no rows under its header")
        data, footer = split_footer(rows)
        self.notes += (f"{self.name}, row {r.number}: left out, as it is {it}" for r, it in footer)
        return data

    def all_rows(self, max_rows: int) -> list[Row]:
        """Every row, whatever it holds."""
        rows = list(islice(self.rows(), max_rows + 1))
        if len(rows) > max_rows:
            raise ValueError(f"{self.name} has more than the limit of {max_rows:,} rows")
        return rows

    def find(self, *names: str) -> int | None:
        """The column with the first of `names` that is present, in any case and spacing."""
        for name in names:
            alike = [c for c, own in enumerate(self.columns) if name_key(own) == name_key(name)]
            found = [c for c in alike if self.columns[c] == name] or alike
            if len(found) > 1:
                raise ValueError(f"{self.name} has {len(found)} columns named {quoted(name)}")
            if found:
                return found[0]
        return None

    def column(self, *names: str) -> int:
        """As `find`, but a column may be given by its number from 1, and must be there."""
        found = self.find(*names)
        if found is not None:
            return found
        positions = [str(column + 1) for column in range(len(self.columns))]
        if names[0] in positions:
            return positions.index(names[0])
        listed = [self._title(column) for column in range(len(self.columns))]
        if len(listed) > COLUMNS_LISTED:
            listed[COLUMNS_LISTED:] = ["…"]
        raise ValueError(
            f"{self.name} has no column {' or '.join(map(quoted, names))}; "
            f"its columns are {', '.join(listed)}"
        )

    def text_column(self, exclude: Sequence[int | None] = ()) -> int:
        """The first column that is mostly text; or else of dates; or else that has anything."""
        head = list(islice(self.rows(), SAMPLE_ROWS))

        def rank(column: int) -> tuple[bool, ...]:
            cells = [row.cells[column] for row in head if row.text(column)]
            others = [cell for cell in cells if not is_number(cell)]
            texts = [cell for cell in others if not _DATE_OR_TIME.fullmatch(cell.strip())]
            mostly = (2 * len(kind) > len(cells) for kind in (texts, others))
            return column not in exclude, *mostly, bool(cells)

        return max(range(len(self.columns)), key=rank)

    def error(self, row: Row, column: int, cause: str) -> ValueError:
        """An error that names the file, the row and the column."""
        return ValueError(f"{self.name}, row {row.number}, column {self._title(column)}: {cause}")

    def _title(self, column: int) -> str:
        return quoted(self.columns[column]) if self.columns[column] else str(column + 1)
