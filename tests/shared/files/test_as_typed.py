"""What people type into campaigns and armies, beyond what our own files have."""

from random import Random

import pytest

from firephase import Battle, FileError, Side, load_ruleset, parse_ruleset, parse_scenario
from firephase.files.armies import parse_army
from firephase.rules.setup.proposals import Namer
from tests.support.wars import RAID

RULES = load_ruleset()


def test_a_prize_for_one_side_alone():
    ford = parse_scenario(RAID.replace('["deshem-nal"], empire = ["amolo-doll"]', '["Sniper"]'))
    assert ford.sectors["ford"].prize.units == {Side.STEEL: (RULES.types["steel-sniper"],)}


def test_a_list_of_names_replaces_only_itself_and_gives_no_name_twice():
    campaign = parse_scenario(RAID + '[names.steel]\nsoldiers = ["Ivan", "IVAN", "Old\xa0Tom"]')
    usual = parse_scenario(RAID).names
    assert campaign.names[Side.STEEL].vehicles == usual[Side.STEEL].vehicles
    assert campaign.names[Side.EMPIRE] == usual[Side.EMPIRE]
    names = Namer(Battle.start(campaign).war, Side.STEEL, Random(1))
    drawn = {names.next(RULES.types["steel-sniper"])["en"].lower() for _ in range(4)}
    assert drawn == {"ivan", "old tom", "ivan 2", "old tom 2"}


@pytest.mark.parametrize("side", list(Side))
@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_type_goes_by_the_name_that_the_screen_shows(side, language):
    for kind in (kind for kind in RULES.types.values() if kind.side is side):
        shown = kind.name[language].upper().replace(" ", "\xa0")
        army = parse_army(f'side = "{side}"\nunits = {{ "{shown}" = 4 }}')
        assert army.under(RULES) == {kind.id: 4}
        unit = f'{{ id = "a", type = "{shown}", side = "{side}", at = "A1" }}'
        assert parse_scenario(f'map = "."\nunits = [{unit}]').units[0].type == kind


@pytest.mark.parametrize("line", ["turns = 5", 'map = "."', 'front = "north"'])
def test_a_sectors_key_at_the_top_of_a_campaign(line):
    with pytest.raises(FileError, match=r"line 1: \w+: this key belongs to a sector"):
        parse_scenario(line + RAID)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (parse_scenario, RAID + 'house_rules = ["cover"]'),
        (parse_scenario, 'map = "."\nunits = []\n[[objectives]]\nkind = "destroy"\nturns = 5'),
        (parse_ruleset, 'extends = "built-in"\n[tests]\ndodge = 4\ncost_per_point = 9'),
    ],
    ids=["campaign", "scenario", "ruleset"],
)
def test_a_key_of_the_top_under_a_heading(read, text):
    with pytest.raises(FileError, match="belongs at the top of the file") as caught:
        read(text)
    assert caught.value.line == text.count("\n") + 1


def test_an_empty_name_is_as_none():
    campaign = parse_scenario(RAID.replace('"The mill"', '""').replace('"East"', '" "'))
    assert campaign.sectors["mill"].scenario.name == {"en": "mill"}
    assert campaign.fronts["east"].name == {"en": "east"}
    rules = parse_ruleset('extends = "built-in"\nvehicles.khshal.name = ""')
    assert rules.types["khshal"].name == {"en": "khshal"}
