"""Workbooks (xlsx, xls, ods) as rows of text.

calamine allocates the whole rectangle that a sheet's cells span, so that a file of a few kilobytes
can take gigabytes, and it ends the process when memory runs out. It therefore runs in a child
process, under limits on memory and time.
"""

import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from roundel.tables import limits
from roundel.tables.cell_formats import number_cell, read_formats
from roundel.tables.rows import Row, is_blank
from roundel.tables.source import Source

CHILD = Path(__file__).with_name("workbook_child.py")


class Sheet(NamedTuple):
    name: str
    rows: list[Row]

    def records(self, source: Source) -> Iterator[Row]:
        for done, row in enumerate(self.rows, 1):
            source.progress = done / len(self.rows)
            yield row


def read_sheets(source: Source) -> list[Sheet]:
    """The visible sheets that are not empty, each without its blank rows."""
    found = _run_child(source)
    formats = read_formats(source.path, [name for name, _, _ in found])
    sheets = []
    for name, first_column, values in found:
        codes, rows = formats.get(name, {}), []
        for number, cells in values:
            for at, cell in enumerate(cells):
                if not isinstance(cell, str):
                    cells[at] = number_cell(cell, codes.get((number, first_column + at), ""))
            if not is_blank(cells):
                rows.append(Row(number, cells))
        if rows:
            sheets.append(Sheet(name, rows))
    return sheets


def _run_child(source: Source) -> list[tuple[str, int, list[tuple[int, list[Any]]]]]:
    if _unpacked_size(source) > limits.WORKBOOK_BYTES:
        raise ValueError(
            f"{source.name} unpacks to more than the limit of "
            f"{limits.WORKBOOK_BYTES // limits.MB} MB; save the sheet as CSV"
        )
    job = {
        "path": str(source.path),
        "max_cells": limits.WORKBOOK_CELLS,
        "max_memory": limits.WORKBOOK_MEMORY,
        "import_path": [str(folder) for folder in sys.path],
    }
    try:
        child = subprocess.run(
            [sys.executable, "-I", "-S", CHILD],
            input=json.dumps(job).encode(),
            capture_output=True,
            timeout=limits.WORKBOOK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise ValueError(
            f"{source.name} took over {limits.WORKBOOK_SECONDS} s to read; save the sheet as CSV"
        ) from None
    reply: dict[str, Any] = (
        json.loads(child.stdout) if child.returncode == 0 else {"too_large": True}
    )
    if "too_large" in reply:
        raise ValueError(
            f"{source.name} is too large to read: past the limit of {limits.WORKBOOK_CELLS:,} "
            f"cells or of {limits.WORKBOOK_MEMORY // limits.MB:,} MB of memory; "
            "delete any stray cells far from the table, or save the sheet as CSV"
        )
    if "error" in reply:
        raise ValueError(f"{source.name} cannot be read as a workbook: {reply['error']}")
    return list(reply["sheets"])


def _unpacked_size(source: Source) -> int:
    try:
        with zipfile.ZipFile(source.path) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        return source.size  # an xls file, or one whose damage calamine will name
