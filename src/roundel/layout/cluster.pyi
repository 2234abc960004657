from typing import final

from roundel.layout._board import Board, Strategy

@final
class Cluster(Strategy):
    def __init__(self, board: Board, middle: tuple[float, float]) -> None: ...
