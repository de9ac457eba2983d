"""`firephase simulate`."""

import json

import pytest

from firephase import load_ruleset
from tests.support.processes import Processes, alive, children, firephase, one_line, wait_for
from tests.support.systems import needs_proc

FIREFIGHT = """
format = 1
name = "Firefight"
turns = 4
map = "...~~~..."
units = [
  { id = "s", type = "steel-machine-gunner", side = "steel", at = "A1" },
  { id = "e", type = "empire-machine-gunner", side = "empire", at = "I1" },
]
"""
BOTS = """
import firephase

class Chatty(firephase.Bot):
    def choose(self, battle, side):
        print("thinking")
        return firephase.default_order(battle)

class Cheat(firephase.Bot):
    def choose(self, battle, side):
        return firephase.Undo()
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fight.toml").write_text(FIREFIGHT)
    (tmp_path / "mine.py").write_text(BOTS)


def simulate(line, **variables):
    return firephase("simulate", *line.split(), **variables)


def test_a_seed_gives_one_result_on_any_number_of_cores():
    one = simulate("skirmish --games 3 --seed 5 --json --jobs 1", PYTHONHASHSEED="1")
    two = simulate("skirmish --games 3 --seed 5 --json --jobs 2", PYTHONHASHSEED="2")
    assert (one.stdout, one.stderr) == (two.stdout, "")
    result = json.loads(one.stdout)
    assert result["games"] == sum(result["wins"].values()) + result["draws"] == 3
    low, high = result["interval"]["steel"]
    assert low <= result["share"]["steel"] <= high
    assert result["losses"]["empire"]["empire-rifleman"]["fielded"] == 3


def test_the_report_has_wins_length_and_losses():
    report = simulate("fight.toml --games 30 --empire random --seed 2").stdout
    assert report.startswith("Firefight: 30 battles, seed 2\n")
    for part in ("Empire (random)", "95% interval", "Length in turns", "Machine gunner"):
        assert part in report


def test_each_generated_battle_has_its_own_map_and_the_seed_gives_them_all():
    one, two = (simulate(f"generated-small --games 3 --json --jobs {n}").stdout for n in (1, 2))
    assert one == two
    result = json.loads(one)
    assert result["sure_shots"]["of"] > result["sure_shots"]["count"] > 0
    wounds = result["wounds"]
    assert sum(cause["count"] for cause in wounds.values()) == wounds["bullets"]["of"]
    assert wounds["bullets"]["share"] > 0
    assert result["house_rules"] == ["cover", "mutual-lines"]
    assert 1 <= result["third_fired_by"] <= result["turns"]["mean"]
    assert 0 <= result["second_mover"]["share"] <= 1
    assert sum(result["damage"]["steel"].values()) > 0
    report = simulate("generated-small --games 1").stdout
    assert report.startswith("generated-small: 1 battle") and "Soldiers' wounds: " in report


def test_each_generated_war_is_new_so_its_sectors_go_by_their_ids():
    lines = simulate("generated-war --games 1 --jobs 1").stdout.splitlines()
    assert lines[0].startswith("generated-war: 1 campaign")
    ids = ["armour", "guns", "locals", "relief", "road", "stores", "last"]
    assert [first for line in lines if line and (first := line.split()[0]) in ids] == ids


def test_another_ruleset(tmp_path):
    (tmp_path / "short.toml").write_text(
        load_ruleset().source.replace("range = 14", "range = 3"), "utf-8"
    )
    assert (
        json.loads(simulate("fight.toml --games 5 --rules short.toml --json").stdout)["draws"] == 5
    )


def test_a_custom_bot_plays_and_its_prints_stay_out_of_the_json():
    done = simulate("fight.toml --games 5 --empire mine.py:Chatty --json")
    assert json.loads(done.stdout)["wins"]["empire"] == 0
    assert "thinking" in done.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("skirmsh", "did you mean 'skirmish'"),
        ("skirmish --steel expert", "unknown bot level 'expert'"),
        ("fight.toml --steel mine.py:Cheat", "nothing-to-undo"),
    ],
)
def test_a_failure_is_one_line(line, cause):
    assert cause in one_line(simulate(line))


@needs_proc
def test_its_processes_end_with_it(tmp_path):
    with Processes(tmp_path) as processes:
        run = processes.start("simulate", "skirmish", "--games", 2000, "--jobs", 2)
        workers = wait_for(lambda: children(run.pid))
        run.kill()
        wait_for(lambda: not any(map(alive, workers)), "the workers to end")


def test_a_campaign_is_counted_in_wars_on_any_number_of_cores():
    one = simulate("border-raid --games 4 --seed 5 --json --jobs 1", PYTHONHASHSEED="1")
    two = simulate("border-raid --games 4 --seed 5 --json --jobs 2", PYTHONHASHSEED="2")
    assert (one.stdout, one.stderr) == (two.stdout, "")
    result = json.loads(one.stdout)
    assert result["games"] == sum(result["wins"].values()) + result["draws"] == 4
    assert result["battles"] == sum(result["endings"].values()) == 12
    assert result["leader_wins"].keys() == {"count", "of", "share"}
    assert result["sectors"]["farm"]["picked"] == {"count": 4, "of": 4, "share": 1}
    assert result["skills"].keys() == {"marksman", "runner"}
    assert result["veterans"].keys() == {"median", "empire", "steel"}


def test_a_campaigns_report_has_its_sectors_skills_and_veterans():
    report = simulate("border-raid --games 2 --empire random --jobs 1").stdout
    assert report.startswith("Border raid: 2 campaigns, seed 0\n")
    for part in ("The brook", "marksman", "Veterans in the last battle", "In their 6 battles"):
        assert part in report
    assert max(map(len, report.splitlines())) <= 80


def test_a_campaign_takes_no_army(tmp_path):
    (tmp_path / "army.toml").write_text('side = "steel"\nunits = { khshal = 1 }')
    refused = simulate("border-raid --steel-army army.toml")
    assert refused.returncode == 1
    assert "A campaign takes no army" in refused.stderr
