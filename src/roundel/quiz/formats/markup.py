"""The words of a text that says it is HTML or Markdown."""

import re
from html.parser import HTMLParser

_BLOCKS = frozenset(["br", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "pre", "tr"])
_SCRIPTS = {
    "sup": ("^", str.maketrans("0123456789+-−()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿ")),
    "sub": ("_", str.maketrans("0123456789+-−()n", "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎ₙ")),
}


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.inside = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.pieces.append("\n" if tag in _BLOCKS else " " if tag == "td" else "")
        if tag in ("sup", "sub", "script", "style"):
            self.inside = tag

    def handle_endtag(self, tag: str) -> None:
        self.pieces.append("\n" if tag in _BLOCKS else "")
        if tag == self.inside:
            self.inside = ""

    def handle_data(self, data: str) -> None:
        if self.inside in _SCRIPTS and data.strip():
            sign, small = _SCRIPTS[self.inside]
            has_small_forms = all(ord(character) in small for character in data)
            self.pieces.append(data.translate(small) if has_small_forms else f"{sign}({data})")
        elif not self.inside:
            self.pieces.append(data.replace("\n", " "))


def from_html(markup: str) -> str:
    """Drop the tags, but keep what they mean to a formula.

    >>> from_html("<p>10<sup>2</sup> &lt; e<sup>x</sup></p>")
    '10² < e^(x)'
    """
    words = _Words()
    words.feed(markup.replace("<![", "<!-["))  # html.parser asserts on a bad marked section
    words.close()
    lines = (" ".join(line.split()) for line in "".join(words.pieces).split("\n"))
    return "\n".join(filter(None, lines))


def from_markdown(markup: str) -> str:
    """Drop the marks of code and strong emphasis.

    >>> from_markdown("What is **not** `2**3`?")
    'What is not 2**3?'
    """
    marked = r"`([^`]+)`|(?<!\w)\*\*([^*]+)\*\*"
    return re.sub(marked, lambda match: match[1] or match[2], markup)
