"""Anyone who owns the book can type its tables in."""

import pytest
from msgspec.structs import replace

from firephase import FileError, load_ruleset, parse_ruleset
from tests.support.drawn import RULES, Drawn, edited_rules

STUB = '"- - - w w w W d D k K", book = [9]'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_as_windows_saves_it(tmp_path, encoding):
    file = tmp_path / "book.toml"
    file.write_bytes(RULES.source.replace("\n", "\r\n").encode(encoding))
    assert load_ruleset(file) == RULES


@pytest.mark.parametrize("row", ["---wwwWdDkK", "  – — − w w w W d D k K ", "-\t-\t-wwwWdDkK"])
def test_spaces_and_the_kind_of_dash_do_not_matter_in_a_row(row):
    assert replace(edited_rules((STUB, f'"{row}"')), source="") == replace(RULES, source="")


def test_its_numbers_are_the_ones_that_count():
    rules = edited_rules(
        (STUB, '"K - - - - - - - - - -"'),
        ("range = 9", "range = 20"),
        ("command = 5", "command = 0"),
        ("standard = 4", "standard = 2"),
    )
    game = Drawn(f"C R {'. ' * 19} r", rules)
    assert game.needs("R stub r") == [2]
    game.attack("R stub r", 2, 1, 1)
    assert game["r"].state == "dead"


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        (STUB, '"- - w w w W d D k K"', "weapons.stub.infantry.row", "10 cells; it needs 11"),
        (STUB, '"- - - w w w W d D к K"', "weapons.stub.infantry.row", "Cyrillic look-alike"),
        (STUB, '"- - - w w w W d D c K"', "weapons.stub.infantry.row", "'c' cannot stand"),
        ('"+ + + + + - -', '"+ + + + w - -', "armour.steel.row", "use + -"),
        ("range = 9", "rnage = 9", "weapons.stub", "did you mean 'range'"),
        ("range = 9", "range = 9.5", "weapons.stub.range", "whole number"),
        ("range = 9", "blast = 1\nrange = 9", "weapons.stub.blast", "only a grenade"),
        ('"machine-gun"', '"machinegun"', "weapons.doll.kind", "did you mean 'machine-gun'"),
        ('armour = "crew"', 'armour = "krew"', "soldiers.empire-crew.armour", "mean 'crew'"),
        ('["doll"]', '["dol"]', "soldiers.empire-machine-gunner.weapons[1]", "mean 'doll'"),
        ('left = "ensar-side", ', "", "vehicles.ensar-shail.armour", "'left' is missing"),
        ('["crusher"]', '["medic"]', "vehicles.ensar-shail.traits[1]", "unknown trait"),
        ("[vehicles.goblin]", "[vehicles.steel-crew]", "vehicles.steel-crew", "has this id"),
        ("diagonal = 1.5", "diagonal = nan", "movement.diagonal", "found nan"),
        ("diagonal = 1.5", "diagonal = 1,5", "column 13", "takes a point"),
        ("dodge = 4", "dodge = 0", "tests.dodge", "1 to 7"),
        ("format = 3", "format = 4", "format", "4 is newer than 3"),
    ],
)
def test_a_wrong_file_gives_the_line_the_place_and_the_cause(old, new, place, cause):
    with pytest.raises(FileError) as caught:
        edited_rules((old, new))
    line = RULES.source[: RULES.source.index(old)].count("\n") + 1
    assert (caught.value.line, caught.value.place) == (line, place)
    assert cause in caught.value.cause


def test_a_scenario_is_no_ruleset():
    with pytest.raises(FileError, match="this is a scenario"):
        parse_ruleset('map = "."\nunits = []')


def test_with_no_crew_type_nobody_bails_out():
    game = Drawn("A . d< .", edited_rules(*[('traits = ["crew"]', "")] * 2))
    game.attack("A at-rifle d", 4, 5)
    assert (game["d"].state, game.battle.choice) == ("damaged", None)
