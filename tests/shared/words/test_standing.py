"""How an objective stands, in words."""

import pytest

from firephase import Side
from firephase.rules.model.objectives import Destroy
from firephase.words.objectives import standing
from tests.support.drawn import Drawn


@pytest.mark.parametrize(
    ("sides", "told"),
    [(tuple(Side), "kills: Steel 0, Empire 2"), ((Side.EMPIRE,), "kills: Empire 2")],
)
def test_each_side_has_its_own_count(sides, told):
    goal = Destroy({"en": "kills"}, sides)
    game = Drawn("R1 R2 R3 . . r", objectives=(goal,))
    game.change("R1", damage=3)
    game.change("R2", damage=3)
    game.end_turn()
    game.end_turn()
    assert standing(game.battle, 0) == told
