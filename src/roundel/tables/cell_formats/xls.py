"""The number formats of an xls workbook."""

import io
from collections.abc import Collection

import xlrd

from roundel.tables.cell_formats.codes import Formats, telling

SIGNATURE = b"\xd0\xcf\x11\xe0"


def read(file: bytes, sheets: Collection[str]) -> dict[str, Formats]:
    with xlrd.open_workbook(
        file_contents=file,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        logfile=io.StringIO(),
    ) as book:
        codes = {key: style.format_str or "" for key, style in book.format_map.items()}
        styles = [telling(codes.get(style.format_key, "")) for style in book.xf_list]
        return {name: _cells(book.sheet_by_name(name), styles) for name in sheets}


def _cells(sheet: xlrd.sheet.Sheet, styles: list[str]) -> Formats:
    return {
        (row + 1, column + 1): code
        for row in range(sheet.nrows)
        for column, kind in enumerate(sheet.row_types(row))
        if kind == xlrd.XL_CELL_NUMBER and (code := styles[sheet.cell_xf_index(row, column)])
    }
