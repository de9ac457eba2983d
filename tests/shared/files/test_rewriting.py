"""An edit changes its own lines of a scenario's text, and no others."""

import tomllib
from difflib import ndiff
from random import Random

import pytest
from msgspec.structs import replace
from tomlkit.exceptions import TOMLKitError

from firephase import Cell, Facing, FileError, Side, load_mission, mission_ids, parse_scenario
from firephase.files.rewriting import rewritten
from firephase.files.scenarios import parse_unfinished
from firephase.files.toml.editing import TomlEditor
from firephase.rules.model.grid import Terrain
from firephase.rules.model.objectives import KINDS, Hold
from firephase.rules.model.scenario import HouseRule
from firephase_client.editor import edits

at = Cell.named

INLINE = '''\
# The farm.
name = { en = "Farm", ru = "Ферма" }  # for now
briefing.en = """
Two
lines."""
briefing.ru = "Одна."
turns = 6  # short
map = """
    ....
    .##.
    ....
    """  # the yard
units = [
  # Steel
  { id = "a", type = "KHSHAL", side = "steel", at = "a1", facing = "E" },  # the tank
  { id = "b", type = "steel-medic", side = "steel", at = "A3" },
  # Empire
  { id = "c", type = "empire-rifleman", side = "empire", at = "D3" }  # alone
]

# What it is about.
[[objectives]]
kind = "hold"  # the usual
cells = ["D1", "D2"]

# And a second.
[[objectives]]
kind = "destroy"
'''
TABLES = """\
map = \'\'\'
....
.##.
....\'\'\'
objectives = [{ kind = "hold", cells = ["D1"] }]  # inline

[name]
en = "Farm"  # a table

# Steel
[[units]]
id = "a"
type = "khshal"
side = "steel"
at = "A1"

[[units]]
id = "b"
type = "steel-medic"
side = "steel"
at = "A3"

# Empire
[[units]]
id = "c"
type = "empire-rifleman"
side = "empire"
at = "D3"
# The end."""


def changed_lines(text, edit):
    old = parse_scenario(text)
    new = rewritten(old, edit(old))
    return [line for line in ndiff(text.splitlines(), new.splitlines()) if line[0] in "+-"]


@pytest.mark.parametrize("start", ["", "format = 3  # mine\n"])
@pytest.mark.parametrize(
    "terms", [{"only_soldiers_hold": True}, {"stakes_rise": (4,)}, {"breaks_below": 30}]
)
def test_a_key_that_older_releases_lack_raises_the_format_and_no_other_does(start, terms):
    old = parse_scenario(start + TABLES)
    assert tomllib.loads(rewritten(old, replace(old, **terms)))["format"] == 4
    same = tomllib.loads(rewritten(old, replace(old, losses_by_cost=True)))
    assert same.get("format") == (3 if start else None)


def test_with_no_edit_the_text_is_the_same():
    for text in (INLINE, TABLES):
        assert rewritten(old := parse_scenario(text), old) == text


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        (lambda s: replace(s, turns=7), ["- turns = 6  # short", "+ turns = 7  # short"]),
        (lambda s: edits.painted(s, [at("B1")], Terrain.WATER), ["-     ....", "+     .~.."]),
        (
            lambda s: replace(s, briefing=s.briefing | {"ru": "Две."}),
            ['- briefing.ru = "Одна."', '+ briefing.ru = "Две."'],
        ),
        (
            lambda s: edits.with_unit(s, s.units[0].but(facing=Facing.S)),
            [
                f'{sign}   {{ id = "a", type = "KHSHAL", side = "steel", at = "a1", '
                f'facing = "{way}" }},  # the tank'
                for sign, way in ("-E", "+S")
            ],
        ),
        (
            lambda s: edits.without_units(s, {"b"}),
            ['-   { id = "b", type = "steel-medic", side = "steel", at = "A3" },'],
        ),
    ],
)
def test_only_the_edited_lines_change(edit, lines):
    assert changed_lines(INLINE, edit) == lines


def test_a_comment_over_the_next_table_outlives_the_one_before():
    assert not [
        line
        for line in changed_lines(TABLES, lambda s: edits.without_units(s, {"b", "c"}))
        if "#" in line
    ]
    lines = changed_lines(INLINE, lambda s: edits.with_objective(s, 0, None))
    assert [line for line in lines if "#" in line] == ['- kind = "hold"  # the usual']


def random_edit(scenario, random):
    map_, units = scenario.map, scenario.units
    cell, side = (
        Cell(random.randrange(map_.width), random.randrange(map_.height)),
        random.choice(list(Side)),
    )
    unit, index = random.choice(units or [None]), random.randint(0, len(scenario.objectives))
    kind = random.choice(list(scenario.ruleset.types))
    objective = Hold({"ru": 'Мост "1"'}, cells=frozenset([cell]))
    objective = objective.recast(random.choice(list(KINDS.values())))
    return random.choice(
        [
            lambda: edits.painted(scenario, [cell], random.choice(list(Terrain))),
            lambda: edits.resized(scenario, map_.width + 1, max(1, map_.height - 1), 1, 0),
            lambda: edits.with_unit(scenario, edits.new_unit(scenario, kind, side, cell, Facing.W)),
            lambda: (
                edits.with_unit(scenario, unit.but(at=cell, inside=None, arrives=2))
                if unit
                else scenario
            ),
            lambda: edits.without_units(scenario, {u.id for u in units if random.random() < 0.6}),
            lambda: edits.with_objective(scenario, index, random.choice([objective, None])),
            lambda: edits.zoned(scenario, {cell}, side),
            lambda: replace(scenario, deployment=None, name={}, briefing={}),
            lambda: replace(
                scenario, name={"en": "A\\b"}, briefing=scenario.briefing | {"de": "x"}
            ),
            lambda: replace(scenario, points_to_win=random.choice([None, 3]), first=side),
            lambda: replace(scenario, house_rules=(HouseRule.COVER,) * random.randint(0, 1)),
        ]
    )()


@pytest.mark.parametrize("seed", range(30))
def test_any_edits_read_back_in_the_files_own_layout(seed):
    random = Random(seed)
    text = (INLINE, TABLES, load_mission(random.choice(mission_ids()[:3])).source)[seed % 3]
    text = "# The top.\n" + text
    for _save in range(4):
        new = old = parse_unfinished(text)
        for _ in range(random.randint(1, 5)):
            new = random_edit(new, random)
        text = rewritten(old, new)
        assert replace(parse_unfinished(text), source=new.source) == new
        assert "could not keep" not in text, old.source
        assert "# The top.\n" in text


def test_a_layout_that_cannot_be_edited_is_kept_as_comments(monkeypatch):
    def refuse(*_arguments):
        raise TOMLKitError

    monkeypatch.setattr(TomlEditor, "change", refuse)  # No layout is known that does this today.
    old = parse_scenario(INLINE)
    text = rewritten(old, replace(old, turns=9))
    assert parse_scenario(text).turns == 9
    assert "# turns = 6  # short\n" in text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('at = "A3"', 'at = "B2"'),
        ('at = "A3"', 'at = "Z9"'),
        ('at = "A3"', 'at = "A3", arrives = 7'),
        ('cells = ["D1", "D2"]', ""),
        ('kind = "destroy"', 'kind = "capture"'),
        ("# And a second.", '[deployment]\npoints = 9\nsteel = ["A1"]\nempire = []'),
    ],
)
def test_an_unfinished_scenario_is_read_only_for_the_editor(old, new):
    text = INLINE.replace(old, new)
    assert parse_unfinished(text).turns == 6
    with pytest.raises(FileError):
        parse_scenario(text)
