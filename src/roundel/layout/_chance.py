"""Random choices that a seed repeats."""

import os
from functools import cached_property
from reprlib import repr as brief
from typing import TypeAlias

import numpy as np

Seed: TypeAlias = "int | np.random.Generator | None"

WORD = 2**64


class Chance:
    """Seeds for the kernels. A NumPy generator is slow to make, so it waits until needed."""

    def __init__(self, seed: Seed) -> None:
        if seed is None:
            self.state = int.from_bytes(os.urandom(8))
        elif isinstance(seed, int | np.integer) and 0 <= seed < WORD:
            self.state = int(seed)
        else:
            try:
                self.state = int(np.random.default_rng(seed).integers(2**63))
            except (TypeError, ValueError) as error:
                raise type(error)(
                    f"seed must be a whole number from 0, a Generator or None, got {brief(seed)}"
                ) from None

    def seed(self) -> int:
        """The next output of SplitMix64, as in _random.pxd."""
        z = self.state = (self.state + 0x9E3779B97F4A7C15) % WORD
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % WORD
        z = (z ^ z >> 27) * 0x94D049BB133111EB % WORD
        return z ^ z >> 31

    @cached_property
    def generator(self) -> "np.random.Generator":
        return np.random.default_rng(self.seed())
