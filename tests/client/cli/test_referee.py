"""odds, resolve, check and ruleset, through the real entry point."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import FARM

ROOT = Path(__file__).parents[3]
SHOT = "resolve farm.toml tank gunner --weapon khshal-gun"


def edit(file: str, old: str, new: str) -> None:
    text = Path(file).read_text("utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new, 1), "utf-8")


def test_odds_list_each_legal_attack_once(firephase):
    attacks = firephase("odds farm.toml --json").json["attacks"]
    assert {
        "attacker": "tank",
        "weapon": "khshal-gun",
        "target": "gunner",
        "face": None,
        "needs": 5,
        "outcomes": {"healthy": "8/9", "dead": "1/9"},
        "reason": "heavy-weapon",
    } in attacks
    assert len({(a["attacker"], a["weapon"], a["target"]) for a in attacks}) == len(attacks) == 7
    tanks = [attack for attack in attacks if attack["attacker"] == "tank"]
    assert firephase("odds farm.toml TANK --json").json["attacks"] == tanks
    at_gunner = [attack for attack in tanks if attack["target"] == "gunner"]
    assert firephase("odds farm.toml n4 Gunner --json").json["attacks"] == at_gunner


def test_an_empty_vehicle_of_his_own_side_is_a_target_but_for_a_hidden_face(firephase):
    Path("prize.toml").write_text("""
        map = "....\\n...#"
        units = [
          { id = "prize", type = "khshal", side = "steel", at = "D1", crewed = false },
          { id = "gunner", type = "steel-at-gunner", side = "steel", at = "A2" },
        ]
    """)
    for line in ("odds prize.toml --json", "odds prize.toml gunner prize --json"):
        attacks = firephase(line).json["attacks"]
        assert [attack["face"] for attack in attacks if attack["weapon"] == "at-rifle"] == ["left"]
    shot = "resolve prize.toml gunner prize --weapon at-rifle --dice 6,6 --json"
    assert firephase(shot).json["units"]["prize"] == "damaged+crewless"
    assert firephase(f"{shot} --face rear").json["refused"] == "face-hidden"


def test_odds_have_an_entry_for_each_visible_face(firephase):
    edit("farm.toml", 'at = "H2"', 'at = "N2"')
    attacks = firephase("odds farm.toml tank prize --json").json["attacks"]
    assert [(attack["face"], attack["needs"]) for attack in attacks] == [
        ("front", None),
        ("right", 5),
    ]
    assert "immobilised" in firephase("odds farm.toml tank").out


@pytest.mark.parametrize(
    ("names", "reasons"),
    [
        ("tank prize", {"khshal-gun": "no-line-of-fire", "universal": "cannot-harm"}),
        ("prize", {"dakhsa-gun": "no-crew", "doll": "no-crew"}),
        ("gunner rifleman", {"doll": "friendly-target", "melee": "friendly-target"}),
    ],
)
def test_odds_say_why_an_attack_is_not_allowed(firephase, names, reasons):
    run = firephase(f"odds farm.toml {names} --json")
    assert (run.status, run.json["attacks"]) == (0, [])
    assert {entry["weapon"]: entry["refused"] for entry in run.json["not_allowed"]} == reasons
    assert run.json["not_allowed"][0]["message"] in firephase(f"odds farm.toml {names}").out


def test_odds_at_an_empty_cell_are_of_those_whom_a_grenade_covers(firephase):
    (attack,) = firephase("odds farm.toml rifleman L5 --json").json["attacks"]
    assert (attack["weapon"], attack["target"], attack["needs"]) == (
        "frag-grenade",
        "officer",
        None,
    )


def test_resolve_gives_every_units_state(firephase):
    run = firephase(f"{SHOT} --dice 5,2 --json")
    assert (run.status, run.json["dice_used"]) == (0, 2)
    assert run.json["units"] == {
        "gunner": "dead",
        "rifleman": "wounded",
        "officer": "healthy",
        "tank": "intact",
        "prize": "damaged+crewless",
    }
    assert Path("farm.toml").read_bytes() == FARM.read_bytes()


def test_its_own_dice_can_be_played_again(firephase):
    rolled = firephase(f"{SHOT} --json").json
    assert firephase(f"{SHOT} --dice '{' '.join(map(str, rolled['dice']))}' --json").json == rolled


def test_spare_dice_are_reported_and_a_dodger_is_left_to_the_table(firephase):
    answer = firephase(f"{SHOT} --dice 5,4,2,1 --json").json
    assert (answer["dice_used"], answer["spare_dice"], answer["dodged"]) == (2, [2, 1], ["gunner"])
    assert "Spare dice, not used: 2,1" in firephase(f"{SHOT} --dice 5,4,2,1").out


@pytest.mark.parametrize("dice", ["5", "''"])
def test_too_few_dice_are_an_error(firephase, dice):
    run = firephase(f"{SHOT} --dice {dice} --json")
    assert (run.status, run.json["error"]) == (1, "too-few-dice")
    assert "Too few dice" in run.err


@pytest.mark.parametrize("more", ["--dice 7", "--dice 3,x", "--dice 33", "--face top"])
def test_wrong_usage(firephase, more):
    assert firephase(f"{SHOT} {more}").status == 2


@pytest.mark.parametrize(
    ("attack", "refusal", "words"),
    [
        ("prize tank --weapon doll", "no-crew", "no crew"),
        ("rifleman tank --weapon at-grenade", "no-ammo", "none left"),
        ("gunner tank --weapon doll", "cannot-harm", "cannot harm"),
        ("officer gunner --weapon stub", "out-of-range", "distance is 11"),
        ("tank prize --weapon khshal-gun", "no-line-of-fire", "No line"),
        ("tank gunner --weapon khshal-gun --face REAR", "face-hidden", "rear"),
        ("tank gunner rifleman --weapon khshal-gun", "one-target-only", "One target"),
        ("tank gunner rifleman --weapon universal", "outside-spread", "within 2"),
        ("tnk gunner --weapon universal", "no-such-unit", "Did you mean tank?"),
        ("tank gunner --weapon khshal-gnu", "no-such-weapon", "Did you mean khshal-gun?"),
        ("rifleman К5 --weapon frag-grenade", "no-such-unit", "Cyrillic"),
        ("rifleman Z9 --weapon frag-grenade", "off-map", "ends at P7"),
    ],
)
def test_a_refusal_comes_before_any_die(firephase, attack, refusal, words):
    run = firephase(f"resolve farm.toml {attack} --dice '' --json")
    assert (run.status, run.json["refused"]) == (1, refusal)
    assert words in run.json["message"]
    for_people = firephase(f"resolve farm.toml {attack}")
    assert (for_people.status, for_people.out, words in for_people.err) == (1, "", True)


def test_an_id_as_it_is_spelled_wins_over_a_cell(firephase):
    edit("farm.toml", 'id = "officer"', 'id = "k6"')
    throw = "resolve farm.toml rifleman {} --weapon FRAG-GRENADE --dice 6,6 --rules 0.1.0 --json"
    assert firephase(throw.format("k6")).json["units"]["k6"] == "dead"
    assert firephase(throw.format("K6")).json["units"]["k6"] == "healthy"


def test_a_copy_of_the_ruleset_is_edited_and_used(firephase):
    assert firephase("ruleset book.toml").status == 0
    edit("book.toml", "dodge = 3", "dodge = 6")
    assert "valid ruleset" in firephase("check book.toml").out
    attacks = firephase("odds farm.toml tank gunner --rules book.toml --json").json["attacks"]
    assert attacks[0]["outcomes"]["dead"] == "5/18"
    assert "dead" in firephase(f"{SHOT} --dice 5,5 --rules book.toml").out


def test_the_copy_replaces_a_file_only_when_told_to(firephase):
    run = firephase("ruleset farm.toml")
    assert (run.status, "--force" in run.err) == (1, True)
    assert Path("farm.toml").read_bytes() == FARM.read_bytes()
    assert firephase("ruleset farm.toml --force").status == 0
    assert firephase("ruleset no/such/folder.toml").status == 1


@pytest.mark.parametrize("command", ["check farm.toml", "odds farm.toml --json", SHOT])
def test_a_wrong_file_is_one_line(firephase, command):
    edit("farm.toml", '"khshal"', '"kshal"')
    run = firephase(command)
    assert (run.status, run.out) == (1, "")
    assert re.fullmatch(r"firephase: farm.toml, line \d+: .* did you mean 'khshal'\?.*", run.err)


def test_check_notes_what_is_allowed_but_odd(firephase):
    edit("farm.toml", 'at = "N4"', 'at = "D2"')
    run = firephase("check farm.toml")
    assert (run.status, "tank stands on ground that it could not enter" in run.out) == (0, True)


def test_a_built_in_mission_needs_no_file(firephase):
    assert firephase("check skirmish").status == firephase("odds skirmish").status == 0


@pytest.mark.parametrize("command", ["check farm.toml", "odds farm.toml"])
def test_a_files_text_stays_text(firephase, command):
    edit("farm.toml", 'id = "tank"', 'id = "[red]戦車[/"')
    edit("farm.toml", "Farm gate", "\\u001b[2J")
    out = firephase(command).out
    assert ("[red]戦車[/" in out, "\x1b" in out) == (True, False)


def test_a_russian_id_does_not_stop_a_terminal_that_lacks_its_letters(firephase):
    edit("farm.toml", 'id = "tank"', 'id = "танк"')
    start = "from firephase_client.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", start, "odds", "farm.toml"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (done.returncode, b"????" in done.stdout) == (0, True)


@pytest.mark.parametrize("command", ["shot", "odds", "resolve", "check", "ruleset"])
def test_the_example_in_each_help_works(firephase, command):
    example = re.search(r"Example:\s+firephase (.*)", firephase(f"{command} --help").out)[1]
    if command != "ruleset":
        firephase("ruleset book.toml")
    assert firephase(example).status == 0


def test_the_examples_in_the_docs_are_what_it_prints(firephase):
    formats = (ROOT / "docs" / "files.md").read_text("utf-8")
    Path("farm.toml").write_text(re.search(r"```toml\n(.*?)```", formats, re.DOTALL)[1], "utf-8")
    page = (ROOT / "docs" / "referee.md").read_text("utf-8")
    shown = re.findall(r"^\$ firephase (.*)\n((?:(?!\$ |```).*\n)*)", page, re.MULTILINE)
    assert len(shown) > 5
    for command, printed in shown:
        run = firephase(command)
        assert (run.out + run.err).split() == printed.split(), command
