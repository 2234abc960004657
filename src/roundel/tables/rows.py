"""Rows and cells, as every format yields them."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

PADDING = " \t\n\r\0\xa0\u3000\u200b\ufeff"


class Number(str):
    """The text of a workbook cell that holds a number, which is never ambiguous."""

    value: float


class Row(NamedTuple):
    """A row's number as a spreadsheet shows it, and its cells as the file has them."""

    number: int
    cells: Sequence[str]

    def text(self, column: int) -> str:
        """One cell without the space around it, and with its accents composed."""
        return unicodedata.normalize("NFC", self.cells[column].strip(PADDING))

    def filled(self) -> list[int]:
        """The columns that are not blank."""
        return [column for column, cell in enumerate(self.cells) if cell.strip(PADDING)]


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip(PADDING)


def name_key(name: str) -> str:
    """What two spellings of one column name share.

    >>> name_key(" Life  Expectancy") == name_key("life_expectancy")
    True
    """
    folded = unicodedata.normalize("NFKC", name.strip(PADDING)).casefold()
    return "".join(folded.replace("_", " ").split())


def quoted(text: str, most: int = 40) -> str:
    """A user's text, short and on one line, for a message."""
    words = "".join(c if c.isprintable() else " " for c in text[: most + 1])
    return f'"{words}"' if len(words) <= most else f'"{words[:most]}…"'
