"""The number formats of an ods workbook, whose cells hold the text that they show."""

import re
import zipfile
from collections.abc import Collection
from itertools import product
from xml.etree.ElementTree import Element, iterparse

from roundel.tables.cell_formats.codes import Formats, telling

MEMBER = "content.xml"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def read(archive: zipfile.ZipFile, sheets: Collection[str]) -> dict[str, Formats]:
    found: dict[str, Formats] = {name: {} for name in sheets}
    formats, rows = None, range(1)
    with archive.open(MEMBER) as content:
        for event, element in iterparse(content, ("start", "end")):
            if (event, element.tag) == ("start", _TABLE + "table"):
                formats, rows = found.get(element.get(_TABLE + "name")), range(1)
            elif (event, element.tag) == ("end", _TABLE + "table-row"):
                rows, columns = _after(rows, element, "rows"), range(1)
                for cell in element:
                    columns = _after(columns, cell, "columns")
                    if formats is not None and (code := _code(cell)):
                        formats.update(dict.fromkeys(product(rows, columns), code))
                element.clear()
    return found


def _after(previous: range, element: Element, axis: str) -> range:
    """The rows or columns that an element stands for."""
    count = int(element.get(f"{_TABLE}number-{axis}-repeated", 1))
    return range(previous.stop, previous.stop + count)


def _code(cell: Element) -> str:
    kind = cell.get(_VALUE_TYPE)
    if kind not in ("float", "currency"):
        return "0%" if kind == "percentage" else ""
    shown = "".join(text for line in cell.iterfind("{*}p") for text in line.itertext())
    if shown.isdecimal() and not shown.startswith("0"):
        return ""
    return telling(re.sub("[0-9]", "0", shown).replace("%", '"%"'))
