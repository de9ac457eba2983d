"""TOML 1.1, in every reader and in everything that rewrites a file."""

import pytest
from msgspec.structs import replace

from firephase import Battle, Cell, parse_ruleset, parse_scenario
from firephase.files.armies import parse_army
from firephase.files.house_rules import with_house_rules
from firephase.files.rewriting import position_after, rewritten
from firephase.files.text import FileError
from firephase.files.toml.nodes import Node
from firephase.files.toml.scanning import MAX_PARTS
from firephase.files.toml.tables import written
from firephase_client.user.own_types import save_type, table_of

SCENARIO = """\
name = { en = "Farm\\x21", }
map = "......"
units = [
  { id = "a", type = "empire-rifleman", side = "empire", at = "A1", ammo = { at-grenade = 1, }, },
  {
    id = "b",  # the officer
    type = "steel-commander",
    side = "steel",
    at = "D1",  # by the gate
  },
  { id = "c", type = "steel-medic",
    side = "steel", at = "E1"  # with no comma
  },
]
"""
RULESET = """\
extends = "built-in"
soldiers.scout = {
  armour = "crew",  # none to speak of
  move = 7,
  move_wounded = 4,
  weapons = ["pistol"],
}
"""


def test_inline_tables_may_span_lines_and_end_in_a_comma():
    scenario = parse_scenario(SCENARIO)
    assert (scenario.name, [unit.id for unit in scenario.units]) == ({"en": "Farm!"}, [*"abc"])
    assert parse_ruleset(RULESET).types["scout"].weapons
    assert parse_army('side = "steel"\nunits = {\n khshal = 2,\n}').units == {"khshal": 2}
    assert parse_scenario(with_house_rules(scenario, ["cover"]).source).units == scenario.units


def test_a_fault_inside_one_is_given_its_own_line():
    with pytest.raises(FileError, match="unknown side") as error:
        parse_scenario(SCENARIO.replace('"steel",\n', '"stele",\n'))
    assert error.value.line == 8


def test_a_position_is_written_back_into_them():
    before = Battle.start(parse_scenario(SCENARIO))
    units = {key: unit.but(damage=1) for key, unit in before.units.items()}
    units["a"] = units["a"].but(ammo={**units["a"].ammo, "frag-grenade": 0})
    text = position_after(before.scenario, replace(before, units=units))
    assert parse_scenario(text).units == tuple(units.values())
    assert text.count("#") == SCENARIO.count("#")


@pytest.mark.parametrize("change", [{"damage": 1}, {"at": Cell(5, 0)}])
@pytest.mark.parametrize("index", range(3))
def test_the_editor_keeps_their_layout(index, change):
    old = parse_scenario(SCENARIO)
    units = [unit.but(**change) if n == index else unit for n, unit in enumerate(old.units)]
    text = rewritten(old, replace(old, units=tuple(units)))
    assert parse_scenario(text).units == tuple(units)
    assert text.count("#") == SCENARIO.count("#")


@pytest.mark.parametrize("change", [{"move": 8}, {"cost": 5}])
def test_a_type_is_changed_inside_one(tmp_path, change):
    (file := tmp_path / "scouts.toml").write_text(RULESET)
    rules = parse_ruleset(RULESET)
    table = table_of(rules, scout := rules.types["scout"]) | change
    assert table_of(save_type(file, "scout", scout, table), scout) == table
    assert "# none to speak of" in file.read_text()


def test_ammunition_is_changed_under_the_key_as_it_is_spelt():
    old = parse_scenario(SCENARIO.replace("at-grenade = 1", "AT-Grenade = 3"))
    spent = old.units[0].but(ammo=old.units[0].ammo | {"at-grenade": 2})
    text = rewritten(old, replace(old, units=(spent, *old.units[1:])))
    assert text == old.source.replace("AT-Grenade = 3", "AT-Grenade = 2")


def test_the_limits_hold_for_a_written_table():
    with pytest.raises(FileError, match="more keys and values"):
        Node.parse(written({"a": [1] * MAX_PARTS}), "new.toml", 1)
