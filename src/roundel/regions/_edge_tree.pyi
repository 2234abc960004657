from typing import final

from roundel.regions._arrays import Floats

@final
class EdgeTree:
    def __init__(self, vertices: Floats, parts: list[list[tuple[int, int]]]) -> None: ...
