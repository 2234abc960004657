"""From a file to its table: which sheet or separator, and which row is the header."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from roundel.tables.delimited import NO_SEPARATOR, Dialect, dialect_for, ranked_dialects
from roundel.tables.header import SAMPLE_ROWS, Guess, guess_header, has_usual_name
from roundel.tables.rows import Row, name_key, quoted
from roundel.tables.source import Source
from roundel.tables.table import Table
from roundel.tables.workbook import Sheet, read_sheets

TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".ods")
DOCUMENT_SUFFIXES = (".json", ".geojson", ".html", ".htm", ".xml")
DOCUMENT_STARTS = ("%PDF-", "{\\rtf")

HeaderScore = Callable[[Sequence[str]], int]


def read_table(path: str | os.PathLike[str], names: Iterable[str | None] = ()) -> Table:
    """Open a CSV, TSV, workbook or list; `"-"` is standard input.

    `names` are columns that the caller will look for: the row that has most of them is the header.
    A list is a table of one column with no name. Bad content raises `ValueError`.
    """
    source = Source(path)
    keys = {name_key(name) for name in names if name and not name.isdecimal()}

    def score(cells: Sequence[str]) -> int:
        return len(keys.intersection(map(name_key, cells))) if keys else 0

    if not source.is_workbook:
        _refuse_documents(source)
        return _named_text_table(source, score) or _guessed_text_table(source)
    sheets = read_sheets(source)
    if not sheets:
        raise ValueError(f"{source.name} is empty")
    sheet, guess = max(
        ((sheet, _sheet_header(sheet, score)) for sheet in sheets),
        key=lambda pair: (score(pair[1].header.cells), pair[1].evident, len(pair[0].rows) > 5),
    )
    table = _sheet_table(source, sheets, sheet, guess.header)
    if len(sheets) > 1:
        table.notes.append(f"{source.name} has {len(sheets)} sheets; read {quoted(sheet.name)}")
    return _noting_doubt(table, guess)


def find_tables(source: Source, score: HeaderScore) -> tuple[list[Table], list[str]]:
    """The tables whose header has a `score` above 0, and the names of the sheets with none."""
    if not source.is_workbook:
        table = _named_text_table(source, score)
        return [table] if table else [], []
    sheets = read_sheets(source)
    headers = [(sheet, _best_row(sheet.rows[:SAMPLE_ROWS], score)) for sheet in sheets]
    tables = [_sheet_table(source, sheets, sheet, header) for sheet, header in headers if header]
    return tables, [sheet.name for sheet, header in headers if not header]


def _refuse_documents(source: Source) -> None:
    """Any text reads as a list, so a document would give a bubble for each line of its markup."""
    if source.size and source.suffix in WORKBOOK_SUFFIXES:
        raise ValueError(f"{source.name} is named as a workbook, but is not one")
    start = next(source.lines(), "").lstrip()
    is_web_export = source.suffix == ".xls" and start.startswith("<")
    if is_web_export or source.suffix in DOCUMENT_SUFFIXES or start.startswith(DOCUMENT_STARTS):
        raise ValueError(f"{source.name} is not a table or plain text; save it as CSV or xlsx")


def _best_row(sample: Sequence[Row], score: HeaderScore) -> Row | None:
    """The first row with the top score. A title may be a column's name too, but stands alone."""
    scored = [row for row in sample if score(row.cells)]
    return max(scored, key=lambda row: (score(row.cells), len(row.filled()) > 1), default=None)


def _sheet_header(sheet: Sheet, score: HeaderScore) -> Guess:
    sample = sheet.rows[:SAMPLE_ROWS]
    named = _best_row(sample, score)
    return Guess(named, evident=True) if named else guess_header(sample)


def _sheet_table(source: Source, sheets: list[Sheet], sheet: Sheet, header: Row) -> Table:
    name = sheet.name if len(sheets) > 1 else None
    return Table(source, partial(sheet.records, source), header, sheet=name)


def _text_table(dialect: Dialect, header: Row) -> Table:
    return Table(dialect.source, dialect.records, header, separator=dialect.separator)


def _named_text_table(source: Source, score: HeaderScore) -> Table | None:
    choices = [*ranked_dialects(source), dialect_for(source, NO_SEPARATOR)]
    found = [(dialect, row) for dialect, sample in choices if (row := _best_row(sample, score))]
    if not found:
        return None
    dialect, header = max(found, key=lambda pair: (score(pair[1].cells), len(pair[1].cells) > 1))
    if len(header.cells) == 1:
        dialect = choices[-1][0]
    return _text_table(dialect, header)


def _guessed_text_table(source: Source) -> Table:
    for dialect, sample in ranked_dialects(source)[:1]:
        guess = guess_header(sample)
        if _is_table(dialect, sample, guess):
            return _noting_doubt(_text_table(dialect, guess.header), guess)
    is_list = source.suffix not in TABLE_SUFFIXES
    dialect = Dialect(source, quotes=False) if is_list else dialect_for(source, NO_SEPARATOR)[0]
    if next(dialect.records(), None) is None:
        raise ValueError(f"{source.name} is empty")
    if is_list:
        return _text_table(dialect, Row(0, [""]))
    guess = guess_header(dialect.sample()[0])
    return _noting_doubt(_text_table(dialect, guess.header), guess)


def _is_table(dialect: Dialect, sample: Sequence[Row], guess: Guess) -> bool:
    """Whether the separators divide cells, and are not the punctuation of a list."""
    header, suffix = guess.header, dialect.source.suffix
    body = [row for row in sample if row.number > header.number]
    if len(header.cells) == 1:
        return False
    if suffix in TABLE_SUFFIXES and len(sample[0].cells) > 1:
        return True
    even = sum(len(row.cells) == len(header.cells) for row in body)
    if 2 * even <= len(body):
        return False
    if dialect.separator == "\t":
        return True
    # Prose has a space after its commas, except in a number such as 1,000.
    is_spaced = any(cell.startswith(" ") for cell in header.cells)
    if suffix in TABLE_SUFFIXES:
        return guess.evident or (not is_spaced and bool(header.filled()))
    if is_spaced:
        return has_usual_name(header) and even == len(body) and header == sample[0]
    return guess.evident or (suffix != ".txt" and even == len(body) and header == sample[0])


def _noting_doubt(table: Table, guess: Guess) -> Table:
    if not guess.evident and any(table.columns):
        names = quoted(", ".join(table.columns))
        table.notes.append(f"{table.name}: took row {guess.header.number}, {names}, as the header")
    return table
