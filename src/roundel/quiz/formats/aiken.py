"""Moodle's Aiken format: a question, options `A.` or `A)`, then `ANSWER: B`."""

import re
from collections.abc import Iterator

from roundel.quiz.formats import Entry
from roundel.quiz.formats.keys import letters_in, without_letter
from roundel.quiz.questions import Answer, Question
from roundel.tables import quoted

_OPTION = re.compile(r"[(（]?([A-Za-z])[.)．、）]\s*(.*)")
_KEY = re.compile(
    r"【?(?:(?:correct )?answer|(?:正确|参考)?答案)\s*(?:[:：]|】[:：]?)\s*(.*)", re.IGNORECASE
)
_FEEDBACK = re.compile(
    r"【?(feedback|explanation|rationale|points?|(答案)?解析)\s*[:：】]", re.IGNORECASE
)


def recognises(text: str) -> bool:
    lines = [line.strip() for line in text.split("\n")]
    has_key = any(_KEY.match(line) and "{" not in line for line in lines)  # GIFT has braces
    return has_key and any(map(_OPTION.match, lines))


def read(text: str) -> Iterator[Entry]:
    start, after_gap = 0, False
    stem: list[str] = []
    options: list[str] = []
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        option = _OPTION.match(line)
        if key := _KEY.match(line):
            yield Entry(start if stem else number, _question(stem, options, key[1]))
            stem, options = [], []
        elif option and stem and ord(option[1].upper()) - ord("A") == len(options):
            options.append(option[2])
        elif line and (stem or not _FEEDBACK.match(line)):
            if stem and (options or after_gap):
                yield Entry(start, _unfinished(options))
                stem, options = [], []
            start = start if stem else number
            stem.append(line)
        after_gap = not line
    if stem:
        yield Entry(start, _unfinished(options))


def _unfinished(options: list[str]) -> str:
    return "no ANSWER line follows its options" if options else "it has no options"


def _question(stem: list[str], options: list[str], key: str) -> Question | str:
    if not options:
        return "it has no options that start at A"
    right = {at for at, o in enumerate(options) if without_letter(key, at) == o} or letters_in(key)
    if not right:
        return f"answer key {quoted(key)} is not a letter"
    if max(right) >= len(options):
        return f"answer key {quoted(key)}, but there are {len(options)} options"
    answers = (Answer(option, at in right) for at, option in enumerate(options))
    return Question("\n".join(stem), tuple(answers))
