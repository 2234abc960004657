"""A reader for each format of question file. Each yields an `Entry` for every question."""

from typing import NamedTuple

from roundel.quiz.questions import Answer, Question


class Entry(NamedTuple):
    """Where a question starts, and the question or else the reason that it cannot be read."""

    row: int
    found: Question | str
    sheet: str | None = None


def true_or_false(text: str, truth: bool, names: tuple[str, str] = ("True", "False")) -> Question:
    return Question(text, (Answer(names[0], truth), Answer(names[1], not truth)))
