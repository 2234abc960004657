"""`build`: questions, labels, layouts and the files in web/ become one HTML page."""

import html
import json
import math
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from importlib import resources
from numbers import Integral, Real
from string import Template

import numpy as np

from roundel.labels import (
    FontSource,
    clean_text,
    guess_language,
    load_font,
    web_font,
)
from roundel.labels.text import check_language
from roundel.quiz.arrange import FONT_SIZE
from roundel.quiz.cards import CardMaker
from roundel.quiz.questions import Question, QuizWarning, check_questions
from roundel.tables import quoted

# They share one scope, in this order.
SCRIPTS = ("helpers", "sound", "effects", "host", "rules", "arena", "input", "game")
TIMER_SECONDS = (1, 3600)


def build(
    questions: Iterable[Question],
    *,
    title: str | None = None,
    lang: str | None = None,
    font: FontSource = None,
    strategy: str = "scatter",
    timer: float | None = None,
    rounds: int | None = None,
    seed: int | np.random.Generator | None = None,
) -> str:
    """The game as one HTML page that needs no network.

    `lang` is the questions' language, guessed if not given; the interface is in Chinese for
    Chinese, and otherwise in English. `timer` is seconds for each question. A game draws `rounds`
    questions, or has them all. `seed` fixes the page; every play of it is shuffled anew.
    A `QuizWarning` names each question that will be hard to read on a phone.

    >>> from roundel.quiz import Answer
    >>> page = build([Question("2 + 2?", (Answer("4", True), Answer("5", False)))], title="Sums")
    >>> "<title>Sums</title>" in page
    True
    """
    checked = check_questions(questions)
    _check_options(title, timer, rounds, seed)
    lang = check_language(lang) or _language_of(checked)
    interface = "zh" if (lang or "").lower().startswith("zh") else "en"
    strings = json.loads(_web_file("strings.json"))[interface]
    title = clean_text(title or "") or strings["title"]
    loaded = load_font(font)

    maker = CardMaker(loaded, lang, strategy, np.random.default_rng(seed))
    cards = []
    for number, question in enumerate(checked, 1):
        card, cause = maker.make(question)
        cards.append(card)
        if cause:
            message = f"question {number}, {quoted(question.text)}, is hard to read: {cause}"
            warnings.warn(message, QuizWarning, stacklevel=2)

    data = {
        "title": title,
        "lang": lang,
        "strings": strings,
        "timer": None if timer is None else float(timer),
        "rounds": min(int(rounds or len(cards)), len(cards)),
        "fontSize": FONT_SIZE,
        "spreads": strategy == "scatter",
        "questions": cards,
        "arrangements": maker.arrangements,
    }
    shown = [text for q in checked for text in (q.text, *(answer.text for answer in q.answers))]
    css = web_font([*shown, title, *strings.values(), "0123456789+-×/,"], loaded)
    script = "\n".join(_web_file(f"{name}.js") for name in SCRIPTS)
    return Template(_web_file("index.html")).substitute(
        {name: html.escape(text) for name, text in strings.items()},
        interface=interface,
        title=html.escape(title),
        style=f"<style>{css.rules}body{{{css.declarations}}}\n{_web_file('style.css')}</style>",
        # With no "<", the data can neither end its element nor open a comment.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=f'<script type="module">\n{script}</script>',
    )


def _web_file(name: str) -> str:
    return (resources.files("roundel.quiz") / "web" / name).read_text(encoding="utf-8")


def _check_options(title: object, timer: object, rounds: object, seed: object) -> None:
    least, most = TIMER_SECONDS
    if not isinstance(title, str | None):
        raise TypeError(f"title must be a string, got {title!r:.60}")
    if timer is not None and not (isinstance(timer, Real) and least <= float(timer) <= most):
        raise ValueError(f"timer must be from {least} to {most} seconds, got {timer!r:.60}")
    if rounds is not None and not (isinstance(rounds, Integral) and int(rounds) >= 1):
        raise ValueError(f"rounds must be a whole number, 1 or more, got {rounds!r:.60}")
    if not isinstance(seed, np.random.Generator | None) and not (
        isinstance(seed, Integral) and int(seed) >= 0
    ):
        raise ValueError(
            f"seed must be a whole number, 0 or more, or a Generator, got {seed!r:.60}"
        )


def _language_of(questions: Sequence[Question]) -> str | None:
    """Chinese, Japanese or Korean, if most questions are. One quoted word does not count."""

    def language(text: str) -> str | None:
        wide = len(re.findall("[\u3040-\u9fff\uac00-\ud7af]", text))
        return guess_language(text) if wide > len(re.findall("[A-Za-z]{2,}", text)) else None

    votes = Counter(language(question.text) for question in questions)
    del votes[None]
    return votes.most_common(1)[0][0] if votes.total() >= math.ceil(len(questions) / 2) else None
