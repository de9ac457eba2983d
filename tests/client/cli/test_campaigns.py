"""Every command takes a campaign, or says that it needs a single position."""

import re
from pathlib import Path

import pytest

from firephase import Resign, Side
from firephase.files.campaigns import MAX_SECTORS
from firephase.files.missions import CAMPAIGN_IDS
from firephase.protocol.records import record_text
from firephase.rules.model.events import SectorDecided
from firephase.words.chronicle import chronicle
from firephase_client.cli.options import complete_mission
from tests.support.logs import give
from tests.support.wars import RAID, war_log, whole_war


def written(text, name="raid.toml"):
    Path(name).write_text(text, "utf-8")
    return name


def recorded(log):
    return written(record_text(log.entries), "war.jsonl")


def test_check_explains_the_fronts_prizes_ranks_and_each_sector(firephase):
    lines = firephase(f"check {written(RAID)}").out.splitlines()
    assert lines[0] == "raid.toml is a valid campaign."
    north = lines.index("North: held whole, it gives 7 points of supply")
    assert lines[north + 1 : north + 3] == [
        "  The mill [mill]: 4 turns, armies of 70 points",
        "    Prize: 20 points of supply, the first move",
    ]
    assert [line[4:17] for line in lines[north + 4 : north + 6]] == [
        "Prize, Empire",
        "Prize, Steel:",
    ]
    rank = lines.index("veteran: takes 2 merit, adds 10% to the price, and gives one of:")
    assert lines[rank + 1].split() == ["marksman", "aim", "+1"]
    sectors = [line.split()[0] for line in lines if line.startswith("[")]
    assert sectors == ["[mill]", "[ford]", "[wood]", "[last]"]
    assert sum("hold" in line and "F4:G5" in line for line in lines) == 4
    assert not any(line.startswith("Note") for line in lines)


def test_check_warns_of_a_sector_as_of_a_scenario_and_of_what_no_war_could_use(firephase):
    walled = RAID.replace('cells = ["F4:G5"]', 'cells = ["F3"]', 1)
    text = walled.replace("battles = 3", "battles = 2").replace(', "lucky"]', "]")
    out = firephase(f"check {written(text)}").out
    assert "Note: no rank or unit has the skill lucky." in out
    assert "too short for anyone to hold a whole front: North." in out
    assert out.index("[mill] The mill") < out.rindex("Note: ") < out.index("[ford] The ford")


@pytest.mark.parametrize("campaign", CAMPAIGN_IDS)
def test_the_games_own_campaigns_are_listed_completed_and_have_no_slip(firephase, campaign):
    assert re.search(rf"(?m)^{campaign} .*\(a campaign of \d battles\)$", firephase("missions").out)
    assert complete_mission(None, None, campaign[:5]) == [campaign]
    done = firephase(f"check {campaign}")
    assert done.status == 0
    assert "Note" not in done.out


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('front = "east"', 'front = "west"', "front 'west'"),
        ("battles = 3", "battles = 5", "enough for 4 battles at most"),
        ('["runner", "lucky"]', '["runer"]', "'runner'"),
        ("merit = 5", "merit = 2", "merit"),
        ("arrives = 2", "arrives = 9", "would never arrive"),
        ('steel = ["deshem-nal"]', 'steel = ["deshem"]', "'deshem'"),
    ],
)
def test_check_names_the_line_of_a_fault(firephase, right, wrong, cause):
    line = RAID[: RAID.index(right)].count("\n") + 1
    done = firephase(f"check {written(RAID.replace(right, wrong))}")
    assert (done.status, done.out) == (1, "")
    assert re.search(rf"line {line}\b.*{cause}", done.err), done.err


def test_a_campaign_past_the_limits_is_refused_before_its_maps_are_read(firephase):
    many = "".join(f"[sectors.s{n}]\n" for n in range(MAX_SECTORS))
    assert f"limit of {MAX_SECTORS}" in firephase(f"check {written(RAID + many)}").err
    vast = re.sub(r"(?m)(^[.#]+\n)+", ("?" * 100 + "\n") * 100, RAID)
    assert "40000 cells in all" in firephase(f"check {written(vast)}").err


@pytest.mark.parametrize("line", ["odds {}", "resolve {} a b --weapon w", "edit {}"])
@pytest.mark.parametrize("campaign", ["border-raid", "raid.toml"])
def test_a_command_for_one_position_refuses_a_campaign(firephase, line, campaign):
    written(RAID)
    done = firephase(line.format(campaign))
    assert (done.status, done.out) == (1, "")
    assert "this is a campaign, and a scenario is needed" in done.err


def test_an_army_file_is_refused(firephase):
    army = written('side = "steel"\n[units]\nsteel-smg-gunner = 4\n', "army.toml")
    assert "A campaign takes no army" in firephase(f"play border-raid --army {army}").err


def test_a_copy_of_a_campaign_is_a_campaign(firephase):
    assert firephase("scenario border-raid mine.toml").status == 0
    assert "valid campaign" in firephase("check mine.toml").out


def test_verify_tells_each_battle_and_how_the_war_stands(firephase):
    log = whole_war()
    told = firephase(f"verify {recorded(log)}").out
    assert "\n".join(chronicle(log.battle.war)) in told
    assert f"{log.battle.result.winner.title()} wins the war." in told

    log = war_log(until=lambda battle: battle.war.fought)
    assert "The war is not finished." in firephase(f"verify {recorded(log)}").out
    given_up = firephase(f"verify {recorded(give(log, Side.STEEL, Resign()))}").out
    assert "Steel resigned.\nEmpire wins the war." in given_up


def test_analyse_reviews_each_battle_that_is_over_or_the_one_named(firephase):
    log = war_log(until=lambda battle: battle.war.at_last_battle and not battle.preparing)
    file = recorded(log)
    assert re.findall(r"(?m)^Battle (\d) of 3", firephase(f"analyse {file}").out) == ["1", "2"]
    first, second = firephase(f"analyse {file} --json").json["battles"]
    assert firephase(f"analyse {file} --json --battle 2").json == second != first
    assert second.keys() == {"chances", "luck", "play", "account", "mistakes", "verdict"}
    ending = log.entries[second["chances"][-1]["entry"] - 1]  # numbered as in the war's record
    assert any(isinstance(event, SectorDecided) for event in ending.events)
    assert "only once it is over" in firephase(f"analyse {file} --battle 3").err
    assert "no battle 4: it has 3" in firephase(f"analyse {file} --battle 4").err
    unbegun = recorded(war_log(until=lambda _battle: True))
    assert "has not begun" in firephase(f"analyse {unbegun}").err
