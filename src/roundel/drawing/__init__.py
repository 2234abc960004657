"""Regions, layouts and labels to SVG and PNG."""

from roundel.drawing.files import whole_file

__all__ = ["whole_file"]
