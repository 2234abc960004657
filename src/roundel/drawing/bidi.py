"""The order in which a line that mixes directions is drawn.

These are the implicit rules of the Unicode Bidirectional Algorithm (UAX #9), under its names,
applied to a string with one letter for the class of each grapheme. Explicit embeddings and
overrides are ignored.
"""

import re
import unicodedata
from itertools import groupby

from roundel.labels.text import Direction, graphemes

# The letters of the classes that are not neutral; a neutral one is ".".
_LETTERS = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "9", "ES": "+", "ET": "$", "CS": ","}
_BRACKETS = dict(zip(")]}）］｝〉》」』】", "([{（［｛〈《「『【", strict=True))


def visual_runs(line: str, direction: Direction) -> list[tuple[str, Direction]]:
    """The parts of a line that run one way, from left to right.

    >>> visual_runs("שלום abc!", "rtl")
    [('!', 'rtl'), ('abc', 'ltr'), ('שלום ', 'rtl')]
    """
    units = graphemes(line)
    base = "L" if direction == "ltr" else "R"
    classes = "".join(_LETTERS.get(unicodedata.bidirectional(unit[0]), ".") for unit in units)
    classes = _resolve_neutrals(_resolve_brackets(_resolve_numbers(classes, base), units, base))
    level_of = {"L": 0 if base == "L" else 2, "R": 1, "1": 2, "9": 2}  # I1, I2
    levels = (level_of[base if letter == "." else letter] for letter in classes[1:-1])  # N2
    runs = [
        (level, "".join(unit for _, unit in run))
        for level, run in groupby(zip(levels, units, strict=True), key=lambda pair: pair[0])
    ]
    # L2. The runs of level 2 are never neighbours, so only the reversal at level 1 moves any.
    ordered: list[tuple[int, str]] = []
    for backward, span in groupby(runs, key=lambda run: run[0] > 0):
        ordered += list(span)[:: -1 if backward else 1]
    return [(text, "rtl" if level == 1 else "ltr") for level, text in ordered]


def _resolve_numbers(classes: str, base: str) -> str:
    """W2 to W7. The result has the paragraph's direction added at each end."""
    classes = re.sub("A[^LRA]*", lambda m: "R" + m[0][1:].replace("1", "9"), base + classes)
    classes = re.sub("(?<=9),(?=9)", "9", re.sub("(?<=1)[+,](?=1)", "1", classes))
    classes = re.sub("[$1]+", lambda m: "1" * len(m[0]) if "1" in m[0] else m[0], classes)
    classes = re.sub("L[^LR]*", lambda m: m[0].replace("1", "L"), classes)
    return re.sub("[+$,]", ".", classes) + base


def _resolve_brackets(classes: str, units: list[str], base: str) -> str:
    """N0: a pair of brackets runs as its content does, if what comes before it agrees."""
    opened: list[int] = []
    pairs = []
    for at, unit in enumerate(units):
        if unit in _BRACKETS.values():
            opened.append(at)
        elif partners := [start for start in opened if units[start] == _BRACKETS.get(unit)]:
            pairs.append((partners[-1] + 1, at + 1))
            del opened[opened.index(partners[-1]) :]
    letters = list(classes)
    for start, end in sorted(pairs):
        strong = re.sub("[19]", "R", "".join(letters[:end]))
        if inside := strong[start:].replace(".", ""):
            before = strong[:start].rstrip(".")[-1]
            letters[start] = letters[end] = base if base in inside else before
    return "".join(letters)


def _resolve_neutrals(classes: str) -> str:
    """N1: neutrals between two of one direction take it, and a number counts as right-to-left."""
    classes = re.sub(r"(?<=L)\.+(?=L)", lambda m: "L" * len(m[0]), classes)
    return re.sub(r"(?<=[R19])\.+(?=[R19])", lambda m: "R" * len(m[0]), classes)
