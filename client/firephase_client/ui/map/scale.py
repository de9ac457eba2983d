"""The sizes of a cell."""

from enum import Enum


class Scale(Enum):
    """The columns and rows of text that a cell takes, from the least to the most."""

    SMALL = 1, 1
    NORMAL = 2, 1
    WIDE = 3, 1
    MEDIUM = 3, 2
    LARGE = 4, 2
    LARGER = 5, 2
    HUGE = 6, 3

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.left, self.top = (columns - 1) // 2, (rows - 1) // 2  # The cell's sign goes here.
