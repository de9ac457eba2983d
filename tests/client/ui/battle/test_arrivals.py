"""Reinforcements and own-turn scoring, on the battle screen."""

from tests.support.screen import playing

RELIEF = """
scoring = "own-turn"
map = '''
..........
..........
'''
units = [
  { id = "guard", type = "empire-medic", side = "empire", at = "A1" },
  { id = "tank", type = "khshal", side = "steel", at = "J2", facing = "W", arrives = 2 },
]
objectives = [{ kind = "hold", name = "gate", cells = ["E1"], points = 2 }]
"""


async def test_a_side_with_nobody_yet_sees_who_comes_and_plays_on():
    async with playing(RELIEF, size=(120, 40)) as game:
        assert "@2" in game.text and "Steel: 1 unit in turn 2" in game.text
        await game.point("J2")
        assert "Khshal tank: arrives in turn 2" in game.text
        await game.point("E1")
        assert "◆ gate: 2 points" in game.text
        for _ in range(12):
            if "tank" not in game.controller.battle.units:
                await game.keys("space enter")
        await game.sees("Reinforcement:")
        assert "@2" not in game.text
