"""`Chart`: a layout with its labels, colours and legend."""

from functools import cached_property
from itertools import cycle, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roundel.drawing.frame import Frame
from roundel.drawing.groups import paint_groups
from roundel.drawing.legend import add_legend
from roundel.drawing.lettering import Lettering
from roundel.drawing.palette import LIGHT, Paint
from roundel.drawing.picture import Picture
from roundel.drawing.scene import Scene, Text, tooltip
from roundel.labels import Label
from roundel.layout import Layout
from roundel.regions import Rect

_LARGEST_TEXT = 0.36  # of the radius, for text that is over `font_size`
_BACKDROP = "#e9ecf0"


class Chart(Picture):
    """A picture of labelled bubbles, made by `bubbles`.

    `layout`, `labels`, `texts`, `values` and `groups` are in the order given; the last two may be
    None. `unlabelled` has the indices of the bubbles whose text is too small to be drawn.
    """

    def __init__(
        self,
        layout: Layout,
        texts: tuple[str, ...],
        values: NDArray[np.float64] | None,
        groups: tuple[str, ...] | None,
        lettering: Lettering,
    ) -> None:
        self.layout, self.texts, self.values, self.groups = layout, texts, values, groups
        self._lettering = lettering
        legend: list[tuple[str, Paint]] = []
        if groups is not None and any(groups):
            self._paints, legend = paint_groups(groups)
        else:
            # Beside areas that mean something, colours would be read as meaning something too.
            colors = LIGHT if values is None else LIGHT[:1]
            self._paints = list(islice(cycle(colors), len(texts)))

        self._frame = frame = Frame.of_chart(layout.region)
        left, top, right, bottom = frame.box
        scene = Scene(left, top, max(right - left, 1), max(bottom - top, 1), lettering.font)
        if layout.region != Rect(left, top, right - left, bottom - top):
            scene.items.append(f'<g fill="{_BACKDROP}">{frame.paths(layout.region)}</g>')
        self.unlabelled = self._add_bubbles(scene)
        if legend:
            add_legend(scene, legend, lettering.lang)
        super().__init__(scene)

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """Each bubble's label, at the size that it has there, in the layout's units."""
        return tuple(map(self._label, self.texts, self.layout.radii.tolist()))

    def to_dict(self) -> dict[str, Any]:
        """The layout's JSON, with what an app needs to draw each bubble for itself."""
        result = self.layout.to_dict()
        for index, (label, paint) in enumerate(zip(self.labels, self._paints, strict=True)):
            result["bubbles"][index] = {
                "label": self.texts[index],
                **result["bubbles"][index],
                **({} if self.values is None else {"value": float(self.values[index])}),
                **({} if self.groups is None else {"group": self.groups[index]}),
                "lines": list(label.lines),
                "font_size": label.font_size,
                "line_height": label.line_height,
                "direction": label.direction,
                "color": paint.color,
                "text_color": paint.ink,
            }
        return result

    def _label(self, text: str, radius: float) -> Label:
        label = self._lettering.label(text)
        factor = radius / self._lettering.radius(text)
        if self.values is not None:
            usual = 1 / self._frame.zoom
            factor = min(factor, max(usual, _LARGEST_TEXT * radius / label.font_size))
        return label.scaled(factor)

    def _add_bubbles(self, scene: Scene) -> tuple[int, ...]:
        centers, zoom = self._frame.place(self.layout.centers).tolist(), self._frame.zoom
        unlabelled = []
        for index, radius in enumerate(self.layout.radii.tolist()):
            (x, y), paint = centers[index], self._paints[index]
            # In full precision, so that the circles of the file do not overlap either.
            circle = f'<circle cx="{x}" cy="{y}" r="{radius * zoom}" fill="{paint.fill}"/>'
            scene.items.append(f'<g class="bubble">{tooltip(self._caption(index))}{circle}')
            # Among thousands, most labels need not even be measured.
            has_room = radius * zoom >= self._lettering.smallest_radius
            label = self._label(self.texts[index], radius).scaled(zoom) if has_room else None
            if label and label.font_size >= self._lettering.smallest_text:
                scene.items += (
                    Text(line, x, y + down, label.font_size, paint.ink, label.direction, label.lang)
                    for line, down in zip(label.lines, label.baselines, strict=True)
                    if line
                )
            else:
                unlabelled.append(index)
            scene.items.append("</g>")
        return tuple(unlabelled)

    def _caption(self, index: int) -> str:
        caption = self.texts[index]
        if self.values is not None:
            caption += f"{': ' if caption else ''}{self.values[index]:,.15g}"
        return caption if self.groups is None else f"{caption}\n{self.groups[index]}"
