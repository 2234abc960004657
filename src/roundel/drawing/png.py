"""A scene as a PNG.

resvg draws the shapes, but is given the text as outlines: it does not shape a line script by
script, knows no right-to-left paragraph, and can panic on a line in several fonts. Only colour
emoji, which have no outlines, are left to it, a run in one font at a time.
"""

import math
from functools import cache, partial
from html import escape

import resvg_py

from roundel.drawing.bidi import visual_runs
from roundel.drawing.scene import PAPER, Scene, Text, short
from roundel.drawing.system_fonts import SystemFace, no_font_for, system_face
from roundel.labels import Font
from roundel.labels.face import Face
from roundel.labels.font import split_runs

PIXEL_RATIO = 2
MAX_PIXELS = 64_000_000


def to_png(scene: Scene) -> bytes:
    """The scene at `PIXEL_RATIO` times its size, or as near to that as `MAX_PIXELS` allows."""
    typesetter = _Typesetter(scene.font)
    document = scene.document(typesetter.outline)
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=document,
            background=PAPER,
            zoom=min(PIXEL_RATIO, math.sqrt(MAX_PIXELS / (scene.width * scene.height))),
            skip_system_fonts=True,
            font_files=sorted(typesetter.color_fonts),
        )
    )


class _Typesetter:
    def __init__(self, font: Font) -> None:
        self.color_fonts: set[str] = set()
        self._font = font
        self._face_for = cache(self._find_face)

    def outline(self, text: Text) -> str:
        marks, x = [], 0.0
        for part, direction in visual_runs(text.line, text.direction):
            runs = split_runs(part, partial(self._face_for, text.lang))
            for run, face in runs if direction == "ltr" else reversed(runs):
                path, advance = face.outline(run, text.lang, direction)
                if isinstance(face, SystemFace) and face.in_color:
                    self.color_fonts.add(str(face.path))
                    marks.append(
                        f'<text x="{x + advance / 2:.4f}" font-size="1" '
                        f"font-family=\"'{escape(face.family)}'\">{escape(run)}</text>"
                    )
                elif path:
                    marks.append(f'<path transform="translate({x:.4f})" d="{path}"/>')
                x += advance
        # A system font may be wider than what the label allowed for it.
        allowed = self._font.width(text.line, text.lang)
        across = text.size * (allowed / x if x > allowed > 0 else 1)
        placing = map(short, (across, 0, 0, text.size, text.x - across * x / 2, text.y))
        return (
            f'<g fill="{text.color}" transform="matrix({" ".join(placing)})">{"".join(marks)}</g>'
        )

    def _find_face(self, lang: str | None, grapheme: str) -> Face:
        face = (
            self._font.face_for(grapheme)
            or system_face(grapheme, lang)
            # With no emoji font at hand, the label's own font may have the symbol in black.
            or next((own for own in self._font.faces if own.covers(grapheme)), None)
        )
        if face is None:
            raise no_font_for(grapheme)
        return face
