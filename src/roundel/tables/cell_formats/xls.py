"""The number formats of an xls workbook: BIFF8 records [MS-XLS] in a compound file [MS-CFB]."""

from collections.abc import Collection, Iterator
from struct import iter_unpack, unpack_from

from roundel.tables.cell_formats.codes import BUILT_IN, Formats, telling

SIGNATURE = b"\xd0\xcf\x11\xe0"

_BOF, _EOF, _SHEET, _FORMAT, _STYLE = 0x809, 0x0A, 0x85, 0x41E, 0xE0
_ONE_NUMBER = (0x06, 0x203, 0x27E)  # Formula, Number, RK
_MANY_NUMBERS = 0xBD  # MulRk
_SMALL_STREAM, _SMALL_SECTOR = 4096, 64


def read(file: bytes, sheets: Collection[str]) -> dict[str, Formats]:
    stream = _workbook_stream(file)
    codes, styles, starts = dict(BUILT_IN), [], {}
    for kind, data in _records(stream, 0):
        if kind == _FORMAT:
            number, length = unpack_from("<HH", data)
            codes[number] = _text(data[4:], length)
        elif kind == _STYLE:
            styles.append(telling(codes.get(unpack_from("<H", data, 2)[0], "")))
        elif kind == _SHEET:
            starts[_text(data[7:], data[6])] = unpack_from("<I", data)[0]
    return {name: _cells(stream, starts[name], styles) for name in sheets}


def _cells(stream: bytes, start: int, styles: list[str]) -> Formats:
    formats = {}
    for kind, data in _records(stream, start):
        if kind in _ONE_NUMBER or kind == _MANY_NUMBERS:
            row, first = unpack_from("<HH", data)
            cells = data[4:-2] if kind == _MANY_NUMBERS else data[4:10]
            for column, (style,) in enumerate(iter_unpack("<H4x", cells), first):
                if styles[style]:
                    formats[row + 1, column + 1] = styles[style]
    return formats


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """The kind and data of each record from a BOF to its EOF. A chart nests a pair of its own."""
    depth = 0
    while True:
        kind, size = unpack_from("<HH", stream, at)
        depth += (kind == _BOF) - (kind == _EOF)
        if depth <= 0:
            return
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _text(data: bytes, length: int) -> str:
    is_wide = data[0] & 1
    return data[1 : 1 + (length << is_wide)].decode("utf-16-le" if is_wide else "latin-1")


def _workbook_stream(file: bytes) -> bytes:
    shift, directory, small_table, more = unpack_from("<30xH16xI8xI4xI", file)
    sectors = _split(file, 1 << shift)[1:]
    index = file[76:512]  # which sectors hold the table of links; a large file has `more`
    while more < len(sectors) and len(index) < len(file):
        index, more = index + sectors[more][:-4], _links(sectors[more])[-1]
    holders = dict.fromkeys(at for at in _links(index) if at < len(sectors))
    links = _links(b"".join(sectors[at] for at in holders))

    entries = _split(_chain(sectors, links, directory), 128)
    name = "workbook\0".encode("utf-16-le")
    entry = next(entry for entry in entries if entry.lower().startswith(name))
    start, size = unpack_from("<II", entry, 116)
    if size < _SMALL_STREAM:
        small = _chain(sectors, links, unpack_from("<I", entries[0], 116)[0])
        sectors, links = _split(small, _SMALL_SECTOR), _links(_chain(sectors, links, small_table))
    return _chain(sectors, links, start)


def _chain(sectors: list[bytes], links: list[int], at: int) -> bytes:
    found: dict[int, bytes] = {}
    while at < len(sectors) and at not in found:
        found[at], at = sectors[at], links[at]
    return b"".join(found.values())


def _split(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


def _links(data: bytes) -> list[int]:
    return [link for (link,) in iter_unpack("<I", data)]
