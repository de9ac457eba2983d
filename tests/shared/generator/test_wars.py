"""Generated wars: each seed gives a sound campaign, whose sectors differ."""

import pytest

from firephase import FileError, Side, load_mission
from firephase.files.scenarios import parse_scenario
from firephase.generator.parts import parts
from firephase.locales import LANGUAGES
from tests.support.wars import positions

SEEDS = [*range(12), 10**20 - 1]


@pytest.fixture(scope="module", params=SEEDS)
def war(request):
    return load_mission(f"generated-war:{request.param}")


def battles(war):
    return [sector.scenario for sector in (*war.sectors.values(), war.last)]


def test_a_seed_gives_one_war_and_its_briefing_names_it():
    war = load_mission("generated-war")
    again = war.briefing["ru"].split()[-1].removesuffix(".")
    assert load_mission(again).source == war.source
    assert parse_scenario(war.source) == war
    assert load_mission("Generated-War:007") == load_mission("generated-war:7")
    assert load_mission("generated-war:8").last != load_mission("generated-war:7").last
    with pytest.raises(FileError, match="as in generated-war:7, not 'x'"):
        load_mission("generated-war:x")


def test_no_two_battles_share_a_name_or_a_landscape(war):
    briefings = [battle.briefing["en"] for battle in battles(war)]
    assert all(
        sum(land.story["en"] in told for told in briefings) <= 1 for land in parts().landscapes
    )
    for language in LANGUAGES:
        assert len({battle.name[language] for battle in battles(war)}) == len(briefings)
        texts = [
            told[language] for one in (war, *battles(war)) for told in (one.name, one.briefing)
        ]
        assert "{" not in "".join(texts)


def test_sectors_differ_in_task_and_prize_and_favour_neither_side(war):
    sectors = list(war.sectors.values())
    tasks = {s.scenario.briefing["en"].split(". ")[-1] for s in sectors}
    assert len(tasks) >= 4
    assert all(a.prize != b.prize for n, a in enumerate(sectors) for b in sectors[:n])
    assert all(sector.prize.arrives <= 2 for sector in sectors)
    assert sum(sector.scenario.first is Side.STEEL for sector in sectors) == len(sectors) / 2
    assert {len(war.sectors_on(front)) for front in war.fronts.values()} == {2}


def test_it_has_the_ranks_of_three_fronts_and_the_terms_of_a_generated_battle():
    war, model = load_mission("generated-war:1"), load_mission("three-fronts")
    for key in ("battles", "ranks", "skills", "kept_vehicle_cost", "wounded_cost"):
        assert getattr(war, key) == getattr(model, key)
    small = load_mission("generated-small:1")
    assert war.house_rules == small.house_rules
    for key in ("turns", "only_soldiers_hold", "stakes_rise", "breaks_below"):
        assert all(getattr(s.scenario, key) == getattr(small, key) for s in war.sectors.values())


def test_bots_fight_one_to_its_end():
    *_earlier, last = positions(load_mission("generated-war:3"), 1)
    assert last.result
    assert len(last.war.fought) == last.war.campaign.battles
