"""A user's CSV, workbook or list, as rows of text; and CSV that is safe to open."""

from roundel.tables.notation import is_number
from roundel.tables.numbers import coordinate_reader, read_sizes
from roundel.tables.reader import find_tables, read_table
from roundel.tables.rows import Row, name_key, quoted
from roundel.tables.source import Source
from roundel.tables.table import Table
from roundel.tables.writer import write_csv

__all__ = [
    "Row",
    "Source",
    "Table",
    "coordinate_reader",
    "find_tables",
    "is_number",
    "name_key",
    "quoted",
    "read_sizes",
    "read_table",
    "write_csv",
]
