"""The CSS under which a browser sets text at the widths that were measured."""

import base64
import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from roundel.labels.font import FontSource, load_font

# Without these, a browser rounds advances to pixels, squeezes CJK punctuation, may add space
# between Chinese and Latin, and takes whatever the surrounding page says of the rest.
_SETTINGS = (
    "font-weight:400;font-style:normal;font-kerning:normal;font-synthesis:none;"
    "letter-spacing:normal;word-spacing:normal;text-rendering:geometricPrecision;"
    "text-spacing-trim:space-all;text-autospace:no-autospace"
)


class WebFont(NamedTuple):
    """CSS for text that was measured. It holds no `<`, `&` or `"`, so it needs no escaping."""

    rules: str
    """The `@font-face` rules, for a style sheet, with the fonts in them as `data:` URLs."""
    declarations: str
    """`font-family` and the text settings, for a rule's body or a `style` attribute."""


def web_font(texts: Iterable[str], font: FontSource = None) -> WebFont:
    """The subset of a font that `texts` need, as CSS.

    A family is named after its content, so that pictures on one page do not take each other's.
    """
    loaded = load_font(font)
    text = "\n".join(texts)
    used = {face for line in set(text.split("\n")) for _, face in loaded.runs(line)}
    rules: list[str] = []
    families: list[str] = []
    for face in loaded.faces:
        # The first face sets the baseline, even if it draws nothing.
        if face in used or not families:
            data = face.subset(text)
            families.append(f"roundel-{hashlib.sha256(data).hexdigest()[:12]}")
            source = f"url(data:font/sfnt;base64,{base64.b64encode(data).decode()})"
            rules.append(f"@font-face{{font-family:{families[-1]};src:{source}}}")
    return WebFont("".join(rules), f"font-family:{','.join(families)},sans-serif;{_SETTINGS}")
