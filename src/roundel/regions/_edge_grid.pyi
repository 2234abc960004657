from typing import final

from roundel.regions._edge_tree import EdgeTree

@final
class EdgeGrid:
    def __init__(self, tree: EdgeTree) -> None: ...
