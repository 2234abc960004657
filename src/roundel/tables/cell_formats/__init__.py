"""Number formats, which calamine does not report: a workbook stores a typed `50%` as 0.5."""

import zipfile
from collections.abc import Collection
from pathlib import Path

from roundel.tables.cell_formats import ods, xls, xlsx
from roundel.tables.cell_formats.codes import Formats, number_cell

__all__ = ["number_cell", "read_formats"]


def read_formats(path: Path, sheets: Collection[str]) -> dict[str, Formats]:
    """By the name of each of `sheets`, the formats that `number_cell` would heed."""
    try:
        with path.open("rb") as file:
            if file.read(len(xls.SIGNATURE)) == xls.SIGNATURE:
                return xls.read(path.read_bytes(), sheets)
        with zipfile.ZipFile(path) as archive:
            read = ods.read if ods.MEMBER in archive.namelist() else xlsx.read
            return read(archive, sheets)
    except Exception:  # zipfile, zlib and expat each have their own; calamine has judged the file
        return {}
