"""A ruleset that holds only additions and changes, and a type's own letter."""

import pytest

from firephase import FileError, load_ruleset, parse_ruleset
from firephase.files.differences import differences
from tests.support.own_files import SCOUTS

EXTENDS = 'extends = "built-in"\n'


def test_a_new_type_takes_a_few_lines():
    rules = parse_ruleset(SCOUTS)
    assert differences(rules) == ("types.scout",)
    assert (rules.types["scout"].move, rules.types["scout"].letter) == (7, "Z")


def test_a_change_keeps_the_rest_of_its_table():
    rules = parse_ruleset(EXTENDS + "weapons.stub.range = 11\n[movement.vehicle]\nforest = 3")
    assert differences(rules) == ("movement.vehicle.forest", "weapons.stub.range")


def test_a_name_a_row_and_a_vehicles_weapons_are_replaced_whole():
    rules = parse_ruleset(
        EXTENDS
        + 'armour.steel.row = "+++++++++++"\n'
        + '[vehicles.goblin]\nname = { en = "Imp" }\nmounts = { stub = "open" }'
    )
    assert rules.types["goblin"].name == {"en": "Imp"}
    assert list(rules.types["goblin"].weapons) == ["stub"]
    assert '[armour.steel]\nrow = "+++++++++++"\n\n' in rules.source


def test_its_source_stands_alone():
    rules = parse_ruleset(SCOUTS)
    assert "extends" not in rules.source
    assert parse_ruleset(rules.source) == rules
    assert "scout" not in load_ruleset().types


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"built-in"', '"builtin"', 1, "did you mean 'built-in'"),
        ('extends = "built-in"', "", None, 'begins with extends = "built-in"'),
        ("move = 7", "move = -7", 8, "from 0 to 200"),
        ('["pistol"]', '["pistl"]', 10, "did you mean 'pistol'"),
        ('armour = "crew"', "", 4, "'armour' is missing"),
        ('"z"', '"x"', 6, "marks a wreck"),
        ('"z"', '"ZZ"', 6, "one Latin letter"),
        ('"z"', '""', 6, "one Latin letter"),
        ('"z"', '"ſ"', 6, "one Latin letter"),
        ('"z"', '"Р"', 6, "Cyrillic look-alike"),
        ("[soldiers.scout]", "[[soldiers]]", 4, "expected a table"),
    ],
)
def test_an_error_names_a_line_of_the_authors_own_file(old, new, line, cause):
    with pytest.raises(FileError) as caught:
        parse_ruleset(SCOUTS.replace(old, new), "scouts.toml")
    assert (caught.value.file, caught.value.line) == ("scouts.toml", line)
    assert cause in caught.value.cause
