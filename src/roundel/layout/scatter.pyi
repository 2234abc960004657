from typing import final

from roundel.layout._board import Strategy

@final
class Scatter(Strategy): ...
