"""Colours, from Paul Tol's schemes for readers who are colour-blind: "muted" and "light"."""

from typing import NamedTuple

_HUES = (
    "#88ccee",  # cyan
    "#cc6677",  # rose
    "#ddcc77",  # sand
    "#44aa99",  # teal
    "#332288",  # indigo
    "#aa4499",  # purple
    "#117733",  # green
    "#882255",  # wine
    "#999933",  # olive
)
_LIGHT_HUES = ("#99ddff", "#ffaabb", "#eedd88", "#44bb99", "#77aadd", "#ee8866")
INK = "#14181f"
_WHITE = "#ffffff"
_RIM = 0.08  # of the radius


class Paint(NamedTuple):
    """The colour of a bubble, that of text on it, and that of its rim if it has one."""

    color: str
    ink: str
    rim: str | None = None

    @property
    def fill(self) -> str:
        """The value of an SVG `fill` attribute."""
        return f"url(#roundel-rim-{self.rim[1:]})" if self.rim else self.color

    @property
    def definition(self) -> str:
        """What `fill` refers to. A stroke would not do for a rim, as half of it lies outside."""
        if not self.rim:
            return ""
        return (
            f'<radialGradient id="roundel-rim-{self.rim[1:]}">'
            f'<stop offset="{1 - _RIM:g}" stop-color="{self.color}"/>'
            f'<stop offset="{1.01 - _RIM:g}" stop-color="{self.rim}"/></radialGradient>'
        )


def _paint(color: str, rim: str | None = None) -> Paint:
    return Paint(color, max(INK, _WHITE, key=lambda ink: _contrast(ink, color)), rim)


def _contrast(a: str, b: str) -> float:
    """The contrast ratio of WCAG 2."""
    darker, lighter = sorted((_luminance(a), _luminance(b)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: str) -> float:
    encoded = (byte / 255 for byte in bytes.fromhex(color[1:]))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in encoded
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _tint(color: str) -> str:
    return "#" + bytes(255 - (255 - byte) // 5 for byte in bytes.fromhex(color[1:])).hex()


SOLID = tuple(map(_paint, _HUES))
# More hues could not be told apart, so further groups differ in form: pale, with a rim.
RIMMED = tuple(_paint(_tint(hue), hue) for hue in _HUES)
LIGHT = tuple(map(_paint, _LIGHT_HUES))
GREY = _paint("#dddddd")
