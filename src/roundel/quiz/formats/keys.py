"""Answer keys: `B`, `ABD`, `A,C`, `2`, `1,3`, the answer's text, or true and false."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Literal

Kind = Literal["letter", "number", "text"]
Choice = frozenset[int]  # positions among the options, from 0

_BETWEEN = re.compile(r"(?:[\s,;、|/&+.()]|\band\b|和)+")
_BETWEEN_TEXTS = ",;，；、|\n"
_LETTER_AND_TEXT = re.compile(r"\(?([A-Za-z])(?:[.)、:．）：]| [-–] )\s*(.+)", re.DOTALL)
_COLUMN_WORD = re.compile(r"(?:\b(?:option|answer|choice)|选项) ?(?=[a-z1-9]\b)", re.IGNORECASE)
_TRUTHS = dict.fromkeys(["true", "t", "yes", "对", "對", "正确", "正確", "是", "√", "✓", "✔"], True)
_TRUTHS |= dict.fromkeys(
    ["false", "f", "no", "错", "錯", "错误", "錯誤", "不对", "不正确", "否", "×", "✗", "✘"], False
)
_SIGNS = {"y": True, "1": True, "n": False, "x": False, "0": False}


def truth_of(text: str, *, expected: bool = False) -> bool | None:
    """What a text says, if true or false. `Y`, `X` and the like count only where `expected`."""
    return (_TRUTHS | _SIGNS if expected else _TRUTHS).get(_folded(text))


def letters_in(key: str) -> Choice:
    """The positions that a key of letters names. A word is not a key, unless it is in capitals.

    >>> [sorted(letters_in(key)) for key in ("b", "DA", "A, c", "Ace", "cab")]
    [[1], [0, 3], [0, 2], [], []]
    """
    pieces = _pieces(key)
    letters = "".join(pieces)
    is_word = any(
        not (piece.isupper() or (piece.islower() and list(piece) == sorted(piece)))
        for piece in pieces
    )
    if is_word or not re.fullmatch("[A-Za-z]+", letters) or len(set(letters)) < len(letters):
        return Choice()
    return Choice(ord(letter) - ord("A") for letter in letters.upper())


def without_letter(option: str, position: int) -> str | None:
    """`"Paris"` from `"B. Paris"`, if B is the letter for this position."""
    match = _LETTER_AND_TEXT.fullmatch(option)
    return match[2] if match and letters_in(match[1]) == {position} else None


def meanings(key: str, options: Mapping[int, str]) -> dict[Kind, Choice]:
    """Each way to read a key that picks from `options`, and what it picks.

    >>> meanings("2", {0: "2", 1: "4"})
    {'number': frozenset({1}), 'text': frozenset({0})}
    """
    found: dict[Kind, Choice] = {
        "letter": letters_in(key),
        "number": _numbers_in(key),
        "text": _texts_in(key, options),
    }
    return {kind: choice for kind, choice in found.items() if choice and choice <= options.keys()}


def is_positional(key: str) -> bool:
    return bool(letters_in(key) or _numbers_in(key))


def _pieces(key: str) -> list[str]:
    places = _COLUMN_WORD.sub("", unicodedata.normalize("NFKC", key))
    return [piece for piece in _BETWEEN.split(places) if piece]


def _numbers_in(key: str) -> Choice:
    # A spreadsheet with decimal commas turns 1,3 into 1.3, and some exports turn 2 into 2.0.
    pieces = _pieces(key.removesuffix(".0"))
    if len(set(pieces)) < len(pieces) or not all(re.fullmatch("[0-9]{1,2}", p) for p in pieces):
        return Choice()
    return Choice(int(piece) - 1 for piece in pieces)


def _texts_in(key: str, options: Mapping[int, str]) -> Choice:
    if whole := _text_in(key, options):
        return whole
    for separator in _BETWEEN_TEXTS:
        if separator in key:
            parts = [_text_in(part.strip(), options) for part in key.split(separator)]
            if all(parts):
                return Choice().union(*parts)
    return Choice()


def _text_in(key: str, options: Mapping[int, str]) -> Choice:
    """The options that say what the key says: to the letter, or failing that more loosely."""
    if exact := Choice(at for at, option in options.items() if option == key):
        return exact
    folded, truth = _folded(key), truth_of(key)
    alike = [at for at, option in options.items() if _folded(option) == folded]
    alike = alike or [at for at, option in options.items() if without_letter(key, at) == option]
    if not alike and truth is not None:
        alike = [at for at, option in options.items() if truth_of(option) is truth]
    return Choice(alike if len(alike) == 1 else ())


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())
