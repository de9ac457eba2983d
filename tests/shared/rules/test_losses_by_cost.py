"""Losses that count by their cost, and the scenarios and rulesets in which they do not."""

import pytest

from firephase import Battle, EndPhase, Side, load_ruleset, parse_scenario, resolve
from firephase.analysis.estimates.worth import PRICES, worths
from firephase.files.dumping import scenario_text
from firephase.rules.model.events import Ended, Ending
from firephase.rules.victory import bounty
from firephase.words.objectives import bounty_words
from tests.support.drawn import RULES
from tests.support.formats import FORMATS

FIELD = """
turns = 1
map = "............"
units = [
  { id = "s", type = "steel-smg-gunner", side = "steel", at = "A1" },
  { id = "tank", type = "ensar-shail", side = "steel", at = "B1" },
  { id = "e", type = "empire-rifleman", side = "empire", at = "J1" },
  { id = "medic", type = "empire-medic", side = "empire", at = "K1" },
  { id = "crew", type = "empire-crew", side = "empire", at = "L1" },
]
"""
BY_COST, KILLS = "losses_by_cost = true\n", 'objectives = [{ kind = "destroy", points = 2 }]\n'
OLD_RULES = load_ruleset(FORMATS / "format-2" / "ruleset.toml")


def ended(text, rules=None):
    """Steel loses a tank, and the Empire two soldiers."""
    battle = Battle.start(parse_scenario(text, rules))
    lost = {name: battle.units[name].but(damage=3) for name in ("tank", "medic", "crew")}
    battle = battle.but(units=battle.units | lost)
    while not battle.result:
        battle = resolve(battle, battle.to_act, EndPhase()).battle
    return battle


@pytest.mark.parametrize(
    ("key", "rules", "for_the_tank", "winner"),
    [
        (BY_COST, RULES, 10, Side.EMPIRE),
        ("", None, 2, Side.STEEL),
        (BY_COST, OLD_RULES, 2, Side.STEEL),
    ],
    ids=["by cost", "a player's scenario", "a player's ruleset"],
)
def test_a_tank_outweighs_two_soldiers_only_by_cost(key, rules, for_the_tank, winner):
    battle = ended(key + KILLS + FIELD, rules)
    assert (battle.points(Side.EMPIRE), battle.points(Side.STEEL)) == (for_the_tank, 4)
    assert ended(key + FIELD, rules).result == Ended(winner, Ending.LOSSES)


def test_the_panel_and_the_bots_see_what_a_target_would_score():
    battle = Battle.start(parse_scenario(BY_COST + KILLS + FIELD, RULES))
    assert bounty_words(battle, battle.units["tank"]) == ["worth 10 points"]
    worth = worths(battle, dict.fromkeys(battle.rules.types, 0))
    for unit in battle.units.values():
        assert worth[unit.id] == PRICES.destroyed_point * bounty(battle, unit) > 0


def test_a_target_has_no_worth_where_kills_do_not_score():
    battle = Battle.start(parse_scenario(BY_COST + FIELD))
    assert not bounty_words(battle, battle.units["tank"])


def test_the_key_is_written_back():
    assert parse_scenario(scenario_text(parse_scenario(BY_COST + FIELD))).losses_by_cost
