"""Places circles so that they never overlap."""

from roundel.layout.fitting import enclose, fit
from roundel.layout.packing import pack
from roundel.layout.result import DoesNotFit, Layout

__all__ = ["DoesNotFit", "Layout", "enclose", "fit", "pack"]
