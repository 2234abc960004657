"""Number formats, which calamine does not report: Excel stores a typed `50%` as 0.5."""

import re
import zipfile
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat

from roundel.tables.rows import Number

BUILT_IN = {"5": "$0", "6": "$0", "7": "$0.00", "8": "$0.00", "9": "0%", "10": "0.00%"}
_TELLING = re.compile(r"[%$£¥€₹₩￥]|^00+$")
_LOCALE = re.compile(r"\[(?:\$([^\]-]*))?[^\]]*\]")  # [$€-407] shows €; [Red] shows nothing
_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")

Formats = dict[tuple[int, int], str]


def number_cell(value: float, code: str = "") -> Number:
    """A number as it was typed. Its format may add a sign or zeros, but never rounds it.

    >>> number_cell(3.0), number_cell(0.1 + 0.2), number_cell(0.07, "0%"), number_cell(7, "000")
    ('3', '0.3', '7%', '007')
    """
    sign = match[0] if (match := _TELLING.search(code)) else ""
    if sign == "%" and '"%"' not in code and "\\%" not in code:
        value = float(Decimal(repr(value)).scaleb(2))
    rounded = f"{value:.15g}"
    text = rounded if rounded == f"{value:.12g}" else repr(value).removesuffix(".0")
    if "e" in text and 1e-10 < abs(value) < 1e21:
        text = f"{Decimal(text):f}"
    if sign.isdecimal():
        text = text.zfill(len(sign))
    elif sign:
        text += "0" if sign != "%" and text[-2:-1] == "." else ""
        text = sign + text if code.find(sign) < code.find("0") else text + sign
    number = Number(text)
    number.value = value
    return number


def read_formats(path: Path) -> dict[str, Formats]:
    """By sheet name, the format of each (row, column), from 1, that `number_cell` would heed.

    Only xlsx is understood. Other workbooks give no formats.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            styles = _telling_styles(archive)
            sheets = _sheet_members(archive) if styles else {}
            return {name: _cells(archive, member, styles) for name, member in sheets.items()}
    except Exception:  # zipfile, zlib and expat each have their own; calamine has judged the file
        return {}


def _telling_styles(archive: zipfile.ZipFile) -> dict[str, str]:
    root = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = BUILT_IN | {
        entry.attrib["numFmtId"]: _LOCALE.sub(r"\1", entry.attrib["formatCode"].split(";")[0])
        for entry in root.iterfind("{*}numFmts/{*}numFmt")
    }
    styles = (codes.get(xf.get("numFmtId", ""), "") for xf in root.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): code for index, code in enumerate(styles) if _TELLING.search(code)}


def _sheet_members(archive: zipfile.ZipFile) -> dict[str, str]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    workbook = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    return {
        sheet.attrib["name"]: "xl/" + targets[value].removeprefix("/xl/")
        for sheet in workbook.iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.attrib.items()
        if key.endswith("}id")
    }


def _cells(archive: zipfile.ZipFile, member: str, styles: dict[str, str]) -> Formats:
    formats: Formats = {}

    def element(tag: str, attributes: dict[str, str]) -> None:
        code = styles.get(attributes.get("s", ""))
        if code and (reference := _REFERENCE.fullmatch(attributes.get("r", ""))):
            letters = enumerate(reversed(reference[1]))
            column = sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in letters)
            formats[int(reference[2]), column] = code

    parser = expat.ParserCreate()
    parser.StartElementHandler = element
    with archive.open(member) as sheet:
        parser.ParseFile(sheet)
    return formats
