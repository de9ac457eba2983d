"""The keys under which caches file a unit."""

import pytest

from firephase import Cell, Facing, Side, Unit
from firephase.rules.model.ruleset import Skill
from firephase.rules.model.units import unit_key
from tests.support.drawn import Drawn


@pytest.mark.parametrize("field", sorted(set(Unit.__struct_fields__) - {"name"}))
def test_every_field_counts_unless_it_is_left_out(field):
    game = Drawn("R . r")
    others = {
        "type": game["r"].type,
        "side": Side.EMPIRE,
        "at": Cell(1, 0),
        "facing": Facing.S,
        "ammo": dict.fromkeys(game["R"].ammo, 0),
        "skills": (Skill("lucky", {}, dodge=2),),
    }
    pair = game["R"], game["R"].but(**{field: others.get(field, "changed")})
    assert len(set(map(unit_key(without=()), pair))) == 2
    assert len(set(map(unit_key(without=[field]), pair))) == 1


def test_a_misspelt_field_is_refused():
    with pytest.raises(ValueError, match="not in list"):
        unit_key(without=["amo"])
