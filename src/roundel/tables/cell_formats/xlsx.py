"""The number formats of an xlsx workbook."""

import re
import zipfile
from collections.abc import Collection
from xml.etree import ElementTree
from xml.parsers import expat

from roundel.tables.cell_formats.codes import BUILT_IN, Formats, telling

_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")


def read(archive: zipfile.ZipFile, sheets: Collection[str]) -> dict[str, Formats]:
    styles = _telling_styles(archive)
    members = _sheet_members(archive) if styles else {}
    return {name: _cells(archive, members[name], styles) for name in sheets if name in members}


def _telling_styles(archive: zipfile.ZipFile) -> dict[str, str]:
    root = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = BUILT_IN | {
        int(entry.attrib["numFmtId"]): entry.attrib["formatCode"]
        for entry in root.iterfind("{*}numFmts/{*}numFmt")
    }
    styles = (codes.get(int(xf.get("numFmtId", 0)), "") for xf in root.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): code for index, code in enumerate(map(telling, styles)) if code}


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
