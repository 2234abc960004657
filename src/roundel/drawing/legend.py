"""The key to a picture's colours."""

from collections.abc import Sequence
from typing import NamedTuple

from roundel.drawing.palette import INK, Paint
from roundel.drawing.scene import Scene, Text, short, tooltip
from roundel.labels import Font, clean_text, guess_language, text_direction
from roundel.labels.text import graphemes

# In ems of the legend's text.
_MARGIN = 1.0
_ROW = 1.7
_SWATCH = 1.0
_INDENT = 1.4
_GAP = 1.4
_NARROWEST = 12.0
_LONGEST_NAME = 100  # graphemes


class _Key(NamedTuple):
    name: str
    paint: Paint
    line: str
    width: float


def add_legend(scene: Scene, entries: Sequence[tuple[str, Paint]], lang: str | None = None) -> None:
    """Lengthen the scene by rows of swatches and their names, under what it holds."""
    em = max(12.0, min(scene.width, scene.height) / 60)
    extra = max(0.0, _NARROWEST * em - scene.width)
    scene.left, scene.width = scene.left - extra / 2, scene.width + extra
    room = scene.width / em - 2 * _MARGIN

    keys = []
    for name, paint in entries:
        line = _shortened(name, scene.font, lang, room - _INDENT)
        keys.append(_Key(name, paint, line, scene.font.width(line, lang)))
    rows = _rows(keys, room)
    # The narrowest measure that needs no more rows leaves no key alone on the last.
    while room > 0 and len(narrower := _rows(keys, room - 1)) == len(rows):
        rows, room = narrower, room - 1

    y = scene.top + scene.height + (_MARGIN + _SWATCH / 2) * em
    scene.height += (2 * _MARGIN + _SWATCH + _ROW * (len(rows) - 1)) * em
    scene.items.append('<g class="legend">')
    for row in rows:
        length = sum(_INDENT + key.width + _GAP for key in row) - _GAP
        x = scene.left + (scene.width - length * em) / 2
        for name, paint, line, width in row:
            middle, baseline = x + (_INDENT + width / 2) * em, y + scene.font.middle * em
            language = lang or guess_language(line)
            scene.items += [
                "<g>" + (tooltip(name) if line != name else "") + paint.definition,
                f'<rect x="{short(x)}" y="{short(y - _SWATCH * em / 2)}" width="{short(em)}" '
                f'height="{short(em)}" rx="{short(em / 2)}" fill="{paint.fill}"/>',
                Text(line, middle, baseline, em, INK, text_direction(line), language),
                "</g>",
            ]
            x += (_INDENT + width + _GAP) * em
        y += _ROW * em
    scene.items.append("</g>")


def _rows(keys: Sequence[_Key], room: float) -> list[list[_Key]]:
    rows: list[list[_Key]] = []
    used = room
    for key in keys:
        used += _GAP + _INDENT + key.width
        if used > room:
            rows.append([])
            used = _INDENT + key.width
        rows[-1].append(key)
    return rows


def _shortened(name: str, font: Font, lang: str | None, room: float) -> str:
    """A name on one line of at most `room` ems."""
    line = clean_text(name).replace("\n", " ")
    kept = graphemes(line)[:_LONGEST_NAME]
    while kept and font.width(line, lang) > room:
        kept.pop()
        line = "".join(kept).rstrip() + "…"
    return line
