"""Letters on the map."""

from firephase import load_ruleset
from firephase.words.units import type_letter
from firephase_client.glyphs import WRECK, unit_glyph
from tests.support.drawn import Drawn, edited_rules


def letters(rules, *, vehicles):
    return [type_letter(k, rules) for k in rules.types.values() if k.is_vehicle is vehicles]


def test_no_two_vehicles_share_a_letter_nor_one_with_a_soldier():
    renamed = (("[vehicles.khara]", "[vehicles.tortoise]"), ("[vehicles.osh-23]", "[vehicles.t-2]"))
    for rules in (load_ruleset(), edited_rules(*renamed)):
        vehicles = letters(rules, vehicles=True)
        assert len(set(vehicles)) == len(vehicles)
        assert set(vehicles).isdisjoint(letters(rules, vehicles=False))


def test_a_dead_soldier_is_no_wreck():
    game = Drawn("r!!! T!!! R")
    assert [unit_glyph(game[unit], game.battle.rules) for unit in "rT"] == ["r†", WRECK]
