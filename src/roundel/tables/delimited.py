"""Text as rows: cells between separators, or one label a line."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from roundel.tables import limits
from roundel.tables.header import SAMPLE_ROWS
from roundel.tables.rows import Row, is_blank
from roundel.tables.source import Source

SEPARATORS = "\t;,"  # on a tie the first wins, as text and numbers hold the later ones more often
NO_SEPARATOR = "\x1f"
SAMPLE_CHARACTERS = 2**18
_FENCE = re.compile(r"```\w*\s*")
_SEPARATOR_HINT = re.compile(r"sep=[,;\t]?")  # a first line that is meant for Excel


@dataclass(frozen=True)
class Dialect:
    """One way to split a text file into cells."""

    source: Source
    separator: str = NO_SEPARATOR
    quotes: bool = True
    spaced: bool = False  # a space stands between the separator and a quote

    def records(self) -> Iterator[Row]:
        """The rows that are not blank."""
        reader = csv.reader(
            self.source.lines(),
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quotes else csv.QUOTE_NONE,
            skipinitialspace=self.spaced,
            strict=True,
        )
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                if len(cells) > limits.COLUMNS:
                    raise csv.Error(f"more than the limit of {limits.COLUMNS:,} columns")
                if self.separator == NO_SEPARATOR:
                    cells = [NO_SEPARATOR.join(cells)]
                if number == 1 and _SEPARATOR_HINT.fullmatch("".join(cells)):
                    continue
                if not is_blank(cells) and not (len(cells) == 1 and _FENCE.fullmatch(cells[0])):
                    yield Row(number, cells)
        except csv.Error as error:
            row = number if "columns" in str(error) else number + 1
            raise ValueError(f"{self.source.name}, row {row}: {_cause(error)}") from None

    def sample(self) -> tuple[list[Row], bool]:
        """The first rows, and whether they could all be read."""
        rows: list[Row] = []
        size = 0
        try:
            for row in islice(self.records(), SAMPLE_ROWS):
                rows.append(row)
                size += sum(map(len, row.cells)) + len(row.cells)
                if size > SAMPLE_CHARACTERS and len(rows) > 2:
                    break
        except ValueError:
            return rows, False
        return rows, True


def _cause(error: csv.Error) -> str:
    if "limit" not in str(error):
        return 'a quote is not closed at the end of its cell; write a quote inside a cell as ""'
    if "field" in str(error):
        return f"a cell is over {csv.field_size_limit():,} characters, or a quote is not closed"
    return str(error)


def dialect_for(source: Source, separator: str) -> tuple[Dialect, list[Row]]:
    """How the file reads with this separator, and its first rows."""
    spaced = any(f'{separator} "' in line for line in islice(source.lines(), SAMPLE_ROWS))
    dialect = Dialect(source, separator, spaced=spaced)
    sample, is_sound = dialect.sample()
    if not is_sound and separator in ("\t", NO_SEPARATOR):  # here quotes are often plain text
        dialect = Dialect(source, separator, quotes=False)
        sample, _ = dialect.sample()
    return dialect, sample


def ranked_dialects(source: Source) -> list[tuple[Dialect, list[Row]]]:
    """Each separator that splits some row, the likeliest first, with the first rows under it."""

    def regularity(choice: tuple[Dialect, list[Row]]) -> tuple[int, int]:
        widths = [len(row.cells) for row in choice[1]]
        run = max(len(list(rows)) for split, rows in groupby(widths, lambda w: w > 1) if split)
        return run, max(Counter(width for width in widths if width > 1).values())

    choices = [dialect_for(source, separator) for separator in SEPARATORS]
    splitting = [choice for choice in choices if any(len(row.cells) > 1 for row in choice[1])]
    return sorted(splitting, key=regularity, reverse=True)
