"""What was stored before our tables, prices and limits moved."""

import pytest

from firephase import Battle, ChooseArmy, Side, default_order, load_ruleset, parse_ruleset, why_not
from firephase.files.differences import differences
from firephase.files.scenarios import parse_scenario
from firephase.protocol.records import verify_record
from firephase_client.user.shelf import open_ruleset
from tests.support.armies import FIELD
from tests.support.drawn import RULES as THIRD
from tests.support.formats import FORMATS

RELEASED = load_ruleset(FORMATS / "format-2" / "released" / "missions" / "book.toml")
RECORDS = ["format-1/yard.jsonl", "format-2/yard.jsonl", "format-2/released/over.jsonl"]


@pytest.mark.parametrize("record", RECORDS)
def test_an_old_log_keeps_its_prices_and_scoring_and_has_no_edited_tables(record):
    scenario = verify_record(FORMATS / record).battle.scenario
    assert scenario.ruleset.types["steel-medic"].cost != load_ruleset().types["steel-medic"].cost
    assert not scenario.losses_by_cost
    assert differences(scenario.ruleset) == ()


@pytest.mark.parametrize(
    "rules", [RELEASED, THIRD, load_ruleset()], ids=["second", "third", "today"]
)
def test_a_price_that_a_player_changed_is_still_named(rules):
    edited = rules.source.replace(f"cost = {rules.types['ensar-shail'].cost}\n", "cost = 1\n")
    assert differences(parse_ruleset(edited)) == ("types.ensar-shail.cost",)


def test_the_third_releases_tables_go_by_its_number_and_are_no_edit():
    named = open_ruleset("0.1.0")
    assert differences(THIRD) == differences(named) == ()
    assert differences(named, from_today=True) == differences(THIRD, from_today=True) != ()
    assert (named.weapons, named.dodge) == (THIRD.weapons, THIRD.dodge)
    assert [kind.cost for kind in named.types.values()] == [k.cost for k in THIRD.types.values()]


def test_a_ruleset_can_extend_the_third_releases_tables():
    rules = parse_ruleset('extends = "0.1.0"\nweapons.pistol.range = 6')
    assert (rules.dodge, differences(rules)) == (4, ("weapons.pistol.range",))


def test_a_battle_under_the_released_tables_keeps_their_limits():
    battle = Battle.start(parse_scenario(FIELD, RELEASED))
    assert why_not(battle, Side.STEEL, ChooseArmy({"steel-medic": 15})) is None


def test_the_clock_draws_the_army_that_the_release_drew_so_that_its_logs_verify():
    drawn = default_order(Battle.start(parse_scenario(FIELD, RELEASED)))
    assert drawn.units == {
        "steel-flamer": 1,
        "steel-at-gunner": 1,
        "steel-machine-gunner": 2,
        "steel-smg-gunner": 3,
        "steel-crew": 1,
        "steel-commander": 1,
        "goblin": 1,
    }
