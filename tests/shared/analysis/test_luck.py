from fractions import Fraction
from itertools import product

from firephase import Attack, Battle, EndPhase, Side, fold, parse_scenario, resolve
from firephase.analysis.luck import luck

CROWD = parse_scenario("""
map = "......."
units = [
  { id = "thrower", type = "steel-smg-gunner", side = "steel", at = "A1" },
  { id = "enemy", type = "empire-rifleman", side = "empire", at = "D1", damage = 1 },
  { id = "far", type = "empire-medic", side = "empire", at = "G1" },
]
""")


def test_over_every_throw_the_damage_dealt_is_the_damage_expected():
    start = Battle.start(CROWD)
    to_fire = tuple(resolve(start, Side.STEEL, EndPhase()).events)
    surplus = Fraction()
    for dice in product(range(1, 7), repeat=4):
        shot = resolve(
            fold(start, to_fire), Side.STEEL, Attack("thrower", "stub", ("enemy",)), dice
        )
        (record,) = luck(start, [to_fire, tuple(shot.events)])
        assert (record.turn, record.side) == (1, Side.STEEL)
        assert record.dealt == shot.battle.units["enemy"].damage - 1
        surplus += record.dealt - record.expected
    assert surplus == 0
