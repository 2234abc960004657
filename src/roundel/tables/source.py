"""A file or standard input that can be read more than once, as bytes or as text."""

import io
import os
import re
import sys
import tempfile
import weakref
from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import BinaryIO

import chardet

from roundel.tables import limits

# Left to choose among all that it knows, chardet garbles short Western text such as "Søren".
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
# Offered these for any text, it takes a short one with a stray NUL for UTF-16.
UNMARKED_UTF_16 = ("utf-16-le", "utf-16-be")
_WIDE_LINE_END = re.compile(rb"\0[\r\n]|[\r\n]\0[^\0]")
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
BLOCK = 2**17
_NOT_TEXT = re.compile(r"\0[^\0]\0[^\0]\0")  # as in UTF-32, or in binary data


class Source:
    """The file at `path`, or standard input for `"-"`. A pipe is copied to a temporary file.

    `progress` is the share of the file that the latest reading has got through.
    """

    def __init__(self, path: str | os.PathLike[str], *, max_bytes: int = limits.FILE_BYTES) -> None:
        self.path = Path(path)
        self.name = "standard input" if path == "-" else os.fspath(path)
        self.suffix = self.path.suffix.lower()
        self.progress = 0.0
        if path == "-":
            self._spool(sys.stdin.buffer, max_bytes)
        elif not self.path.is_file():
            with self.path.open("rb") as pipe:
                self._spool(pipe, max_bytes)
        self.size = self.path.stat().st_size
        if self.size > max_bytes:
            raise ValueError(f"{self.name} is larger than the limit of {max_bytes // limits.MB} MB")

    def _spool(self, pipe: BinaryIO, max_bytes: int) -> None:
        with tempfile.NamedTemporaryFile(prefix="roundel-", delete=False) as copy:
            self.path = Path(copy.name)
            weakref.finalize(self, self.path.unlink, missing_ok=True)
            while copy.tell() <= max_bytes and (block := pipe.read(BLOCK)):
                copy.write(block)

    @cached_property
    def is_workbook(self) -> bool:
        with self.path.open("rb") as file:
            return file.read(4) in WORKBOOK_SIGNATURES

    @cached_property
    def encoding(self) -> str:
        with self.path.open("rb") as file:
            # ASCII says nothing of an encoding, and a long file may have its first accent late.
            head = file.read(BLOCK)
            blocks = iter(partial(file.read, BLOCK), b"")
            telling = next((b for b in blocks if not b.isascii()), head) if head.isascii() else head
        encodings = ENCODINGS + (UNMARKED_UTF_16 if _WIDE_LINE_END.search(head) else ())
        # chardet names no encoding for text that holds control characters.
        return chardet.detect(telling, include_encodings=encodings)["encoding"] or "utf-8"

    def lines(self, max_length: int = limits.LINE_CHARACTERS) -> Iterator[str]:
        """Each line, ending in `\\n` whatever the file uses."""
        with self.path.open("rb") as raw, io.TextIOWrapper(raw, self.encoding) as file:
            try:
                for number, line in enumerate(iter(partial(file.readline, max_length + 1), ""), 1):
                    if len(line) > max_length:
                        raise ValueError(
                            f"{self.name}, line {number}: "
                            f"longer than the limit of {max_length:,} characters"
                        )
                    if number == 1 and _NOT_TEXT.search(line):
                        raise UnicodeError
                    if number % 1024 == 0:
                        self.progress = raw.tell() / self.size
                    yield line
            except UnicodeError:
                raise ValueError(
                    f"{self.name} is neither a workbook nor text in one encoding "
                    "(UTF-8, UTF-16, GB18030 or Windows-1252); save it as UTF-8"
                ) from None
        self.progress = 1.0
