"""The script that reads a workbook for `workbook.py`: a JSON job in, the sheets as JSON out.

It imports nothing of roundel, so that it starts quickly.
"""

import contextlib
import datetime
import json
import math
import sys
from typing import Any


def limit_memory(max_bytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_AS, (max_bytes, max_bytes))


def plain(cell: Any) -> str | float:
    """A cell as text, or as a number if it is one."""
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, str) or (isinstance(cell, int | float) and math.isfinite(cell)):
        return cell
    if isinstance(cell, datetime.time) and not cell.second:
        return cell.isoformat("minutes")
    return str(getattr(cell, "value", cell))  # an error such as #N/A has a `value`


def read(path: str, max_cells: int) -> dict[str, Any]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with open(path, "rb") as file:  # given a path, calamine would trust its extension
        workbook = CalamineWorkbook.from_filelike(file)
    sheets = []
    for index, about in enumerate(workbook.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_index(index, load_merged_cells=False)
        max_cells -= sheet.height * sheet.width
        if max_cells < 0:
            return {"too_large": True}
        top, left = sheet.start or (0, 0)
        grid: list[list[Any]] = sheet.to_python(preserve_errors=True)
        rows = [
            (number, [plain(cell) for cell in cells])
            for number, cells in enumerate(grid, top + 1)
            if cells.count("") < len(cells)
        ]
        sheets.append((about.name, left + 1, rows))
    return {"sheets": sheets}


def main() -> None:
    job = json.load(sys.stdin)
    sys.path[:] = job["import_path"]
    limit_memory(job["max_memory"])
    try:
        reply = read(job["path"], job["max_cells"])
    except MemoryError:
        reply = {"too_large": True}
    except BaseException as error:  # a panic in Rust is no Exception
        cause = " ".join(str(error).split())[:200]
        reply = {"too_large": True} if "limit exceeded" in cause else {"error": cause}
    sys.stdout.write(json.dumps(reply))


if __name__ == "__main__":
    main()
