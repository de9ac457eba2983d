"""Going to a cell by its name."""

import pytest

from tests.support.screen import playing, position


@pytest.mark.parametrize(("keys", "cell"), [("к 2", "K2"), ("п 7", "G7"), ("r 2", "R2")])
async def test_the_cell_is_shown_before_the_cursor_goes_there(keys, cell):
    async with playing(position("R steel-smg-gunner B5", "r empire-rifleman K5")) as game:
        await game.keys(f"g {keys}")
        await game.sees(f"Go to cell {cell}")
        await game.keys("enter")
        assert str(game.controller.cursor.cell) == cell
