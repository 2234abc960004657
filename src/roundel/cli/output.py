"""The file that a command writes."""

import codecs
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from roundel.tables import write_csv


def check_output(path: Path, kinds: Sequence[str], inputs: Iterable[str | Path | None]) -> str:
    """Which of `kinds` the name of the output asks for, provided that it is not an input."""
    kind = path.suffix.lower().lstrip(".")
    if kind not in kinds:
        *others, last = (f".{known}" for known in kinds)
        raise ValueError(f"{path}: the output's name must end in {', '.join(others)} or {last}")
    if path.exists() and any(s and os.path.exists(s) and path.samefile(s) for s in inputs):
        raise ValueError(f"{path} is an input too; give the output another name")
    return kind


def write_rows(file: BinaryIO, rows: Iterable[Iterable[str | float]]) -> None:
    """Write CSV in UTF-8, whatever the encoding of the terminal or the machine."""
    write_csv(cast(TextIO, codecs.getwriter("utf-8")(file)), rows)
