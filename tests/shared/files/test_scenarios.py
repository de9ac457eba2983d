"""A scenario reads the same however it was saved, and a wrong one says where and why."""

import unicodedata
from pathlib import Path

import pytest
from msgspec.structs import replace

from firephase import FileError, load_scenario, parse_ruleset, parse_scenario
from tests.support.drawn import RULES, at

FARM = (Path(__file__).parents[2] / "data" / "farm-gate.toml").read_text("utf-8")
RUSSIAN = FARM.replace('"gunner"', '"Первый"').replace("Farm gate", "Хутор")


def read(text: str):
    return replace(parse_scenario(text, RULES), source="")


def error_in(text: str) -> FileError:
    with pytest.raises(FileError) as caught:
        parse_scenario(text, RULES, "farm.toml")
    return caught.value


def test_the_sample_is_read_in_full():
    units = {unit.id: unit for unit in read(FARM).units}
    assert (units["prize"].at, units["prize"].facing) == (at("H2"), "SE")
    assert units["prize"].state == "damaged+crewless"
    assert units["rifleman"].ammo == {"frag-grenade": 2, "at-grenade": 0}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"]
)
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    file = tmp_path / "хутор.toml"
    file.write_bytes(RUSSIAN.replace("\n", line_end).encode(encoding))
    assert load_scenario(file, RULES) == parse_scenario(RUSSIAN, RULES)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# Scenario", "\ufeff# Scenario"),
        ("\n", "\r\n"),
        ("\n", "  \t\n"),
        ("\n", "\n    "),
        ('map = """\n', 'map = """\n\n  \n'),
        ('\n"""', '\n\n\t"""'),
        ('"B4"', '" b4 "'),
        ('"steel"', '"STEEL"'),
        ('"SE"', '"se"'),
        ('"khshal"', '"Khshal"'),
        ("frag-grenade", "Frag-Grenade"),
        ("format = 1\n", ""),
        ("Первый", unicodedata.normalize("NFD", "Первый")),
    ],
)
def test_ways_of_typing_that_mean_the_same(old, new):
    assert old in RUSSIAN
    assert read(RUSSIAN.replace(old, new)) == read(RUSSIAN)


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ('at = "B4"', 'at = "В4"', "units[1] (gunner).at", "В is a Cyrillic look-alike"),
        ('at = "B4"', 'at = "4B"', "units[1] (gunner).at", "not a cell"),
        ('at = "B4"', 'at = "Q4"', "units[1] (gunner).at", "off the map, which ends at P7"),
        ('at = "B4"', 'at = "K2"', "units[1] (gunner).at", "K2 is a wall"),
        ('at = "M5"', 'at = "b4"', "units[3] (officer).at", "taken by 'gunner'"),
        ('at = "B4"', "at = B4", "column 6", "text goes in quotes"),
        ('at = "B4"', "at = “B4”", "column 6", "straight quotes"),
        ('facing = "W"', 'fasing = "W"', "units[4]", "unknown key 'fasing'; did you mean 'facing'"),
        ('facing = "W"', 'facing = "Е"', "units[4] (tank).facing", "Cyrillic look-alike"),
        ('"khshal"', '"kshal"', "units[4] (tank).type", "did you mean 'khshal'"),
        ('"steel-commander"', '"flamer"', "units[3] (officer).type", "mean 'steel-flamer'"),
        ('side = "empire"', 'side = "x"', "units[1] (gunner).side", "choices are empire, steel"),
        ('id = "tank"', "id = 'gunner'", "units[4].id", "two units have the id"),
        ('id = "tank"', 'id = "a\\u001b[2J"', "units[4].id", "printable"),
        ("damage = 1", "damage = 4", "units[2] (rifleman).damage", "0 to 3, found 4"),
        ("damage = 1", "damage = true", "units[2] (rifleman).damage", "found true"),
        ("crewed = false", 'crewed = "no"', "units[5] (prize).crewed", "true or false"),
        ("at-grenade = 0", "doll = 1", "units[2] (rifleman).ammo.doll", "does not carry"),
        ("================", "===============", "map", "row 4 has 15 cells, and others have 16"),
        ("................\n", "........,,,\n", "map", "row 1 has 11 cells"),
        ("......~~...%%...", "......~~...%o...", "map", "unknown terrain 'o' at M6"),
        ("format = 1", "format = 5\nweather = 1", "format", "format 5 is newer than 4"),
        ("name =", "turns = 0\nname =", "turns", "1 to 999"),
    ],
)
def test_a_wrong_file_gives_the_line_the_place_and_the_cause(old, new, place, cause):
    error = error_in(FARM.replace(old, new, 1))
    line = FARM[: FARM.index(old)].count("\n") + 1
    assert (error.line, error.place) == (line, place)
    assert cause in error.cause
    assert str(error).startswith(f"farm.toml, line {line}: {place}: ")


def test_a_missing_key_points_at_its_table():
    error = error_in(FARM.replace('at = "N4"\n', ""))
    assert error.cause == "the key 'at' is missing"
    assert FARM.split("\n")[error.line - 1 :][:2] == ["[[units]]", 'id = "tank"']


def soldiers(count: int, side: int = 128) -> str:
    rows = "\n".join(["." * side] * side)
    cells = (f"{chr(65 + n % 20)}{n // 20 + 1}" for n in range(count))
    units = "".join(f'{{id="{c}",type="steel-medic",side="steel",at="{c}"}},\n' for c in cells)
    return f'map = """\n{rows}\n"""\nunits = [\n{units}]\n'


def test_the_limits_are_inclusive():
    assert len(read(soldiers(400)).units) == 400


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (soldiers(401), "401 units are more than the limit of 400"),
        (soldiers(1, 129), "129×129 is larger than the limit of 128×128"),
        (FARM + "#" * 2**20, "limit of 1 MB"),
        (FARM.replace("Farm gate", "x" * 201), "limit of 200"),
        (soldiers(1) + 'objectives = [{kind="hold", cells=["A1:DX128", "A1"]}]', "16384 cells"),
        ("a" + ".a" * 40_000 + " = 1", "nest more than 12 deep"),
        ('"a"' + ' . "a"' * 40_000 + " = 1", "nest more than 12 deep"),
        ("a = " + "[" * 40_000, "nest more than 12 deep"),
        ("[[units]]\n" * 100_000, "limit of 50000"),
        ("format = 0x" + "f" * 9000, "a huge number"),
        ("format = " + "9" * 9000, "not valid TOML"),
        ("# nothing\n", "the file is empty"),
        (RULES.source, "this is a ruleset"),
    ],
    ids=lambda value: value[:12],
)
def test_past_a_limit_it_is_refused(text, cause):
    assert cause in error_in(text).cause


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (b"\xff\xfem\0a\0p", "not text"),
        (b"#" * (2**20 + 1), "limit of 1 MB"),
        (None, "No such file"),
    ],
    ids=["a picture", "half a character", "too large", "missing"],
)
def test_a_file_that_cannot_be_read(tmp_path, content, cause):
    file = tmp_path / "farm.toml"
    if content:
        file.write_bytes(content)
    with pytest.raises(FileError, match=f"farm.toml: .*{cause}"):
        load_scenario(file, RULES)


def test_a_unit_may_start_on_ground_that_it_cannot_enter():
    """Or a ruleset that bars roads to tanks would break every mission."""
    rules = parse_ruleset(RULES.source.replace("road = 0.75, ", ""))
    assert parse_scenario(FARM, rules).units[3].at == at("N4")


CONVOY = """
map = "...."
units = [
  { id = "car", type = "amolo", side = "empire", at = "A1" },
  { id = "one", type = "empire-medic", side = "empire", inside = "car" },
  { id = "two", type = "empire-medic", side = "empire", inside = "CAR" },
  %s
]
"""


def test_passengers_start_in_their_vehicle():
    assert [(u.inside, u.at) for u in read(CONVOY % "").units[1:]] == [("car", at("A1"))] * 2


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ('side = "empire", inside = "car"', "none is free"),
        ('side = "steel", inside = "car"', "his own side"),
        ('side = "empire", inside = "one"', "unknown vehicle"),
        ('side = "empire", inside = "car", at = "B1"', "leave out 'at'"),
    ],
)
def test_who_cannot_start_as_a_passenger(more, cause):
    error = error_in(CONVOY % f'{{ id = "x", type = "empire-medic", {more} }}')
    assert (error.line, cause in error.cause) == (7, True)


@pytest.mark.parametrize(
    ("objective", "cause"),
    [
        ('kind = "hold"', "needs 'cells'"),
        ('kind = "destroy"\ncells = ["A1"]', "takes no 'cells'"),
        ('kind = "hold"\ncells = ["A1:Z1"]', "off the map"),
        ('kind = "capture"\nunits = ["gunner"]', "one vehicle"),
        ('kind = "destroy"\nunits = ["tang"]', "did you mean 'tank'"),
    ],
)
def test_wrong_objectives(objective, cause):
    assert cause in error_in(f"{FARM}[[objectives]]\n{objective}").cause


def test_a_rectangle_is_given_by_any_two_corners():
    (objective,) = read(f'{FARM}[[objectives]]\nkind = "Hold"\ncells = ["b2:a1", "D4"]').objectives
    assert sorted(map(str, objective.cells)) == ["A1", "A2", "B1", "B2", "D4"]
