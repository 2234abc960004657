"""Moodle's GIFT format: `Question {=right ~wrong}`, with a blank line between questions."""

import re
from collections.abc import Iterator

from roundel.quiz.formats import Entry, true_or_false
from roundel.quiz.formats.markup import from_html, from_markdown
from roundel.quiz.questions import Answer, Question

BLANK = "_____"
MAX_LENGTH = 20_000  # of a question with its markup; html.parser is quadratic on broken tags

# While a question is taken apart, its escaped characters are lone surrogates, which no decoded
# text can hold.
_HIDDEN = {escaped: chr(0xD800 + at) for at, escaped in enumerate("~=#{}:\\n")}
_SHOWN = {ord(hidden): escaped.replace("n", "\n") for escaped, hidden in _HIDDEN.items()}
_ESCAPE = re.compile(r"\\([~=#{}:\\n])")

_PARTS = re.compile(r"([^{}]*)\{([^{}]*)\}([^{}]*)")
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_WEIGHT = re.compile(r"\s*%(-?[0-9]+(?:[.,][0-9]+)?)%")
_TRUTHS = {"T": True, "TRUE": True, "F": False, "FALSE": False}
_MEDIA = re.compile(r"<(img|audio|video)\s[^<>]*src|@@PLUGINFILE@@", re.IGNORECASE)


def recognises(text: str) -> bool:
    return bool(re.search(r"\{\s*([~=#}]|(T|F|TRUE|FALSE)\s*[#}])|^\$CATEGORY:", text, re.I | re.M))


def read(text: str) -> Iterator[Entry]:
    hidden = _ESCAPE.sub(lambda escape: _HIDDEN[escape[1]], text)
    for number, block in _blocks(hidden):
        yield Entry(number, _question(block))


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each question and its first line. A blank line among the answers does not end it."""
    start, depth, after_gap = 0, 0, False
    lines: list[str] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith(("//", "$CATEGORY:")):
            continue
        if line:
            goes_on = line[0] in "~=#}" if depth > 0 else line[0] == "{"
            if lines and after_gap and not goes_on:
                yield start, "\n".join(lines)
                lines, depth = [], 0
            start = start if lines else number
            lines.append(line)
            depth += line.count("{") - line.count("}")
        after_gap = not line
    if lines:
        yield start, "\n".join(lines)


def _question(block: str) -> Question | str:
    if block.startswith("::") and "::" in block[2:]:
        block = block.split("::", 2)[2]
    if "{" not in block:
        return "it has no answers in { }"
    parts = _PARTS.fullmatch(block)
    if not parts:
        return r"it needs one pair of { }: write \{ and \} in text, and a blank line after it"
    before, body, after = parts.groups()
    after = re.sub(r"(?m)(^|\s)//.*", "", after)
    markup = match[1] if (match := _FORMAT.match(before)) else "moodle"
    stem = before + BLANK + after if after.strip() else before
    body = body.partition("####")[0].strip()
    if not body:
        return "it is an essay question"
    if body.startswith("#"):
        return "it is a numerical question"
    if _needs_media(stem):
        return "it needs a picture or a recording"
    if len(stem) + len(body) > MAX_LENGTH:
        return f"it is over the limit of {MAX_LENGTH:,} characters"
    if (truth := _TRUTHS.get(body.partition("#")[0].strip().upper())) is not None:
        return true_or_false(_plain(stem, markup), truth)
    answers = _answers(body, markup)
    return answers if isinstance(answers, str) else Question(_plain(stem, markup), answers)


def _answers(body: str, markup: str) -> tuple[Answer, ...] | str:
    """Any answer that earns credit is right: to pop it would be to call it wrong."""
    if "~" not in body:
        return f"it is a {'matching' if '->' in body else 'short-answer'} question"
    leading, *pieces = re.split("([~=])", body)
    if leading:
        return "its first answer starts with neither = nor ~"
    if _has_stray_equals(body):
        # Moodle would take it for the start of one more right answer.
        return r"an = stands inside an answer or its feedback; write \="
    answers = []
    for mark, piece in zip(pieces[::2], pieces[1::2], strict=True):
        text = piece.partition("#")[0]
        if _needs_media(text):
            return "it needs a picture or a recording"
        if weight := _WEIGHT.match(text):
            earns_credit = float(weight[1].replace(",", ".")) > 0
            answers.append(Answer(_plain(text[weight.end() :], markup), earns_credit))
        else:
            answers.append(Answer(_plain(text, markup), mark == "="))
    return tuple(answers)


def _has_stray_equals(body: str) -> bool:
    """Whether, beside a right answer, an = is not set like the marks that start the answers."""
    if body.count("=") + len(re.findall(r"~\s*%[1-9]", body)) < 2:
        return False
    lines = body.split("\n")
    if not any("~" in line[1:] for line in lines):
        return any("=" in line[1:] for line in lines)
    is_glued = re.search(r"\s~", body) and re.search(r"\S=", body)
    return bool(is_glued or (" = " in body and not body[1].isspace()))


def _needs_media(text: str) -> bool:
    return bool(_MEDIA.search(text))


def _plain(text: str, markup: str) -> str:
    """A line break in the file is a space; only `\\n` is a line break."""
    if own := _FORMAT.match(text):
        text, markup = text[own.end() :], own[1]
    text = text.replace("\n", " ").translate(_SHOWN)
    if markup == "html":
        return from_html(text)
    return from_markdown(text) if markup == "markdown" else text
