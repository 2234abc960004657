"""What a picture holds, before its text is written for a browser or drawn for a PNG."""

from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from roundel.labels import Font, clean_text, web_font
from roundel.labels.text import Direction

PAPER = "#ffffff"


class Text(NamedTuple):
    """One line of clean text, by the middle of its baseline."""

    line: str
    x: float
    y: float
    size: float
    color: str
    direction: Direction
    lang: str | None


@dataclass
class Scene:
    """SVG markup and lines of text, in the order that they are drawn. Lengths are in pixels."""

    left: float
    top: float
    width: float
    height: float
    font: Font
    items: list[str | Text] = field(default_factory=list)

    def document(self, write_text: Callable[[Text], str], head: str = "", style: str = "") -> str:
        """An SVG document, in which `write_text` gives the markup of each line of text."""
        left, top, width, height = map(short, (self.left, self.top, self.width, self.height))
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
                f'viewBox="{left} {top} {width} {height}">{head}',
                f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{PAPER}"/>',
                f'<g text-anchor="middle" style="{style}">',
                *(item if isinstance(item, str) else write_text(item) for item in self.items),
                "</g>\n</svg>\n",
            ]
        )


def to_svg(scene: Scene) -> str:
    """A document with live text, and in it the part of the font that the text needs."""
    lines = [item.line for item in scene.items if isinstance(item, Text)]
    if not lines:
        return scene.document(_live_text)
    css = web_font(lines, scene.font)
    return scene.document(_live_text, f"\n<style>{css.rules}</style>", css.declarations)


def tooltip(text: str) -> str:
    """The element that gives its parent a tooltip."""
    return f"<title>{escape(clean_text(text), quote=False)}</title>"


def short(length: float) -> str:
    """A length in pixels, to a thousandth.

    >>> short(390.0), short(2 / 3)
    ('390', '0.667')
    """
    return f"{length:z.3f}".rstrip("0").rstrip(".")


def _live_text(text: Text) -> str:
    # An element for each line: renderers disagree on a tspan's place in right-to-left text.
    lang = f' xml:lang="{text.lang}"' if text.lang else ""
    return (
        f'<text x="{short(text.x)}" y="{short(text.y)}" font-size="{short(text.size)}" '
        f'fill="{text.color}" direction="{text.direction}"{lang}>'
        f"{escape(text.line, quote=False)}</text>"
    )
