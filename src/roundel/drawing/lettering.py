"""How the labels of one chart are set."""

from roundel.labels import FontSource, Label, fit_label, load_font
from roundel.labels.label import check_font_size
from roundel.labels.text import check_language

SMALLEST_TEXT = 7.0  # pixels

# Between the corners of a label and the rim of its bubble.
_MARGIN = 0.3  # ems
_MARGIN_SHARE = 0.05  # of the label's radius


class Lettering:
    """A font, a size and a language. Each text is fitted once, however often it comes."""

    def __init__(self, font: FontSource, font_size: float, lang: str | None) -> None:
        self.font = load_font(font)
        self.font_size = check_font_size(font_size)
        self.lang = check_language(lang)
        self._labels: dict[str, Label] = {}

    def label(self, text: str) -> Label:
        """The text's label at `font_size`."""
        if text not in self._labels:
            self._labels[text] = fit_label(
                text, font=self.font, font_size=self.font_size, lang=self.lang
            )
        return self._labels[text]

    def radius(self, text: str) -> float:
        """That of the bubble that the text needs at `font_size`."""
        return self.label(text).radius * (1 + _MARGIN_SHARE) + _MARGIN * self.font_size

    @property
    def smallest_text(self) -> float:
        """The least size that is drawn, in pixels. A smaller `font_size` is taken as meant."""
        return min(SMALLEST_TEXT, self.font_size)

    @property
    def smallest_radius(self) -> float:
        """No bubble under this size has room for the smallest text, as a line is an em high."""
        return (0.5 + _MARGIN) * self.smallest_text
