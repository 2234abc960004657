"""What a table's header says: which columns hold the question, the answers and the key."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from roundel.quiz.formats.keys import Kind
from roundel.tables import name_key

# A name may have a remark after it, as in "Answer 3 (Optional)" or "Question - max 120 characters".
_REMARK = re.compile(r"\(s\)|(?<=.)[(\[:*].*|[-–—](?=[a-z]{2}|[0-9]{2}).*")
# These belong to the name: "Answer (wrong)", "Option (A)", "Wrong #2", "A." and "Wrong two".
_VERDICT = re.compile(r"(.+?)\((correct|right|wrong|incorrect)\)")
_PLACE = re.compile(r"(?:[#.]|\((?!s\)))([a-z]|[0-9]+)\)?(?=$|[(\[:*])|^([a-z])[.)、]$")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
_NUMBER_WORD = re.compile(rf"({'|'.join(_NUMBER_WORDS)})$")
# A column about the question or an answer, and not the thing itself.
_ASIDE = re.compile(r"[(\[:-](explanation|feedback|comments?|image|%|解析|图片)[)\]]?$")
_QUESTION_NAMES = (
    re.compile(r"question(text|title|stem)|题干|題幹|(题目|问题|试题)(内容|描述|名称)"),
    re.compile(r"questions?|题目|問題|问题|題目|试题"),
)
_KEY = re.compile(
    r"((correct|right)-?(answer|option|choice)?s?|(正确|正確|参考|标准)(答案|选项))-?[0-9]*"
    r"|answers?|(answer)?key|答案"
)
_WRONG = re.compile(
    r"((wrong|incorrect)-?(answer|option|choice)?s?|distractors?|错误(答案|选项)|干扰项)-?([0-9]*|[a-z])"
)
_OPTION = re.compile(
    r"(?:answer|option|choice|选项|選項|答案)?-?(?P<place>[a-z]|[1-9][0-9]?)(?:选项|選項)?"
)
_TYPE = re.compile(r"(question)?type|题型|題型|题目类型|类型")


@dataclass(frozen=True)
class Columns:
    """A table has `wrong` columns beside the right answers' text, or else `options` and a key."""

    question: int
    keys: tuple[int, ...]
    wrong: tuple[int, ...]
    options: tuple[tuple[int, int], ...]  # (position from 0, column)
    wrong_are_listed: bool  # in one column, such as "Incorrect answers"
    type: int | None
    key_kind: Kind | None  # what the format says that its keys are


def find_columns(header: Sequence[str]) -> Columns | None:
    """The columns of a header, or None if this row is not one."""
    full = [name_key(cell[:200]) for cell in header]
    names = [_bare_name(name) for name in full]

    def matching(pattern: re.Pattern[str]) -> list[int]:
        return [column for column, name in enumerate(names) if pattern.fullmatch(name)]

    questions = [column for pattern in _QUESTION_NAMES for column in matching(pattern)]
    keys = matching(_KEY)
    if not questions or not keys:
        return None
    # Beside "Correct", several columns called "Answer" are options, and one only repeats the key.
    bare = [column for column in keys if names[column] == "answer"]
    wrong = matching(_WRONG)
    if bare == keys:
        if len(bare) > 1 and not wrong:
            return None
        bare = []
    keys = [column for column in keys if column not in bare]
    places = {c: m["place"] for c, name in enumerate(names) if (m := _OPTION.fullmatch(name))}
    if worded := {c: place for c, place in places.items() if names[c] not in (place, "-" + place)}:
        places = worded
    elif not {"a", "1"}.intersection(places.values()):
        places = {}
    options = sorted((_position(place), column) for column, place in places.items())

    is_kahoot_or_blooket = re.search("chooseatleast|includeanswer#", full[keys[0]])
    is_quizizz = {"questiontext", "option1", "correctanswer"}.issubset(names)
    is_lettered = places and all(place.isalpha() for place in places.values())
    return Columns(
        question=questions[0],
        keys=tuple(keys),
        wrong=tuple(wrong),
        options=tuple(options or enumerate(bare if len(bare) > 1 else [])),
        wrong_are_listed=len(wrong) == 1 and names[wrong[0]].endswith("s"),
        type=next(iter(matching(_TYPE)), None),
        key_kind="number"
        if is_kahoot_or_blooket or is_quizizz
        else "letter"
        if is_lettered
        else None,
    )


def _bare_name(name: str) -> str:
    if _ASIDE.search(name):
        return ""
    name = _REMARK.sub("", _PLACE.sub(r"\1\2", _VERDICT.sub(r"\2\1", name)))
    return _NUMBER_WORD.sub(lambda word: str(_NUMBER_WORDS.index(word[0]) + 1), name)


def _position(place: str) -> int:
    return ord(place) - ord("a") if place.isalpha() else int(place) - 1
