"""The referee at a real table: shot, resolve --ask and --write, and the reference sheet."""

import io
import sys
from math import hypot
from pathlib import Path

import pytest

from firephase import Battle, Cell, Face, load_ruleset, load_scenario, odds
from firephase.rules.combat.targeting import legal_attacks
from tests.support.drawn import Drawn

PINNED = "--rules 0.1.0"  # These dice are chosen for tables that never change.
RIFLE = f"shot empire-rifleman steel-smg-gunner {PINNED}"
STUB = f"resolve farm.toml officer rifleman --weapon stub {PINNED}"


@pytest.fixture
def typing(monkeypatch):
    def answers(text, terminal=True):
        stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
        stdin.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", stdin)

    return answers


def needs(firephase, line):
    answer = firephase(f"{line} --odds --json").json
    return answer.get("refused") or answer["needs"]


@pytest.mark.parametrize("at", ["D1", "D2", "D3", "J2", "J4", "J5", "M4", "M5"])
def test_it_agrees_with_the_map_at_any_distance(firephase, at):
    drawn = Drawn("a r R T" + " ." * 12 + ("\n" + " ." * 16) * 4, load_ruleset())
    cell = Cell.named(at)
    for attacker, target in (("r", "R"), ("a", "T")):
        units = {attacker: drawn[attacker].but(at=Cell(0, 0)), target: drawn[target].but(at=cell)}
        plans = list(legal_attacks(drawn.battle.but(units=units), units[attacker]))
        line = f"shot {units[attacker].type.id} {units[target].type.id} --distance {hypot(*cell)}"
        if not plans:
            assert needs(firephase, line) == "out-of-range"
        for n, plan in enumerate(plan for plan in plans if plan.weapon is plans[0].weapon):
            (shot,) = plan.shots
            face = f"--face {shot.face} {'--off-sector' * n}" if shot.face else ""
            answer = firephase(f"{line} {face} --odds --json").json
            assert answer["needs"] == shot.accuracy.needs
            assert answer["outcomes"] == {state: str(p) for state, p in odds(shot).items()}


@pytest.mark.parametrize("face", Face)
def test_any_face_is_struck_from_its_sector_or_off_it(firephase, face):
    for distance in (1, 3):
        line = f"shot osh-23 ensar-shail --distance {distance} --face {face}"
        assert needs(firephase, line) is None
        answer = firephase(f"{line} --off-sector --odds --json").json
        assert (answer["face"], answer["needs"]) == (face, 5)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (f"{RIFLE} --distance 3.4", None),
        (f"{RIFLE} --distance 3,5", 4),
        (f"{RIFLE} --distance 8 --commander", 3),
        (f"{RIFLE} --distance 8 --cover", 5),
        (f"{RIFLE} --distance 31cm", 4),
        (f"{RIFLE} --distance '32 СМ'", "out-of-range"),
        (f"{RIFLE} --distance 12in", 4),
        (f"{RIFLE} --distance '3\"'", None),
        (f"{RIFLE} --distance 1 --weapon sand-wasp", "locked-in-melee"),
        (f"{RIFLE} --distance 2 --face rear", "face-hidden"),
        (f"{RIFLE} --distance 2 --wounds 3", "no-target"),
        (f"{RIFLE} --distance 2 --weapon stub", "no-such-weapon"),
        ("shot empire-sniper Автоматчик --distance 9 --commander", 2),
        ("shot khshal rifleman --distance 9 --commander --weapon universal", 4),
        ("shot goblin rifleman --distance 9 --commander", 3),
        ("shot empire-sniper khshal --distance 9", "cannot-harm"),
        ("shot amolo khshal --distance 9", "no-such-weapon"),
        ("shot sniper khshal --distance 9", "no-such-unit"),
    ],
)
def test_what_the_book_asks(firephase, line, expected):
    assert needs(firephase, line) == expected


@pytest.mark.parametrize(
    ("line", "weapon"),
    [
        (f"{RIFLE} --distance 4", "sand-wasp"),
        (f"{RIFLE} --distance 1", "melee"),
        (f"{RIFLE} --distance 4 --weapon frag", "frag-grenade"),
        ("shot rifleman khshal --distance 2", "at-grenade"),
    ],
)
def test_the_weapon_is_the_first_that_can_harm(firephase, line, weapon):
    assert firephase(f"{line} --odds --json").json["weapon"] == weapon


def test_the_scale_is_kept(firephase):
    assert firephase(f"{RIFLE} --distance 30cm --scale 5cm --odds --json").json["distance"] == 6
    assert "counts as 6 at 5 cm" in firephase(f"{RIFLE} --distance 30cm --odds").out


@pytest.mark.parametrize(
    "options",
    ["-1", "nan", "1e3", "3kg", "''", "99999", "3cm --scale 2", "3cm --scale 0cm", "3 --dice 8"],
)
def test_wrong_usage(firephase, options):
    assert firephase(f"{RIFLE} --distance {options}").status == 2


def test_it_asks_for_each_roll_and_takes_totals(firephase, typing):
    typing("7\n\n4\n13\n6\n4+5\n")
    run = firephase(f"{RIFLE} --distance 8 --wounds 1")
    assert (run.status, run.out.splitlines()[-1]) == (0, "Submachine gunner: wounded > unconscious")
    for words in (
        "'7' is not one die",
        "'13' is not two",
        " 6: possible wound",
        "[4][5] = 9: fails",
    ):
        assert words in run.err


def test_with_no_terminal_it_takes_dice_and_never_waits(firephase, typing):
    typing("6\n6 6\n", terminal=False)
    run = firephase(f"{RIFLE} --distance 8 --json")
    assert (run.status, run.json["next"]["step"]) == (1, "accuracy")
    assert firephase(f"{RIFLE} --distance 8 --dice 6,6,6 --json").json["state"] == "unconscious"


def test_it_says_what_is_left_to_the_table(firephase):
    assert "move him" in firephase("shot khshal rifleman --distance 8 --dice 5,4").out
    assert "may bail out" in firephase("shot osh-23 khshal --distance 2 --dice 3,3").out
    assert "inside is killed" in firephase("shot osh-23 khshal --distance 2 --dice 5,5,6,6").out


def test_resolve_asks_only_when_told_to(firephase, typing):
    typing("3 3\n9\n", terminal=False)
    assert firephase(f"{STUB} --dice 3").status == 1
    run = firephase(f"{STUB} --dice 3 --ask --json")
    assert (run.json["units"]["rifleman"], run.json["dice"]) == ("unconscious", [3, 3, 3, 4, 5])


def test_answers_that_end_early_name_the_next_roll_and_write_nothing(firephase, typing):
    typing("3\n6\n")
    run = firephase(f"{STUB} --ask --write after.toml --json")
    assert (run.status, run.json["next"]["step"], run.json["next"]["dice"]) == (1, "armour", 2)
    assert not Path("after.toml").exists()


def test_the_position_is_written_with_its_comments(firephase):
    Path("farm.toml").write_text("# my table\n" + Path("farm.toml").read_text())
    throw = f"resolve farm.toml rifleman officer --weapon frag-grenade --dice 3,3 {PINNED}"
    assert firephase(f"{throw} --write ./farm.toml").status == 0
    units = Battle.start(load_scenario("farm.toml")).units
    assert (units["officer"].state, units["rifleman"].ammo["frag-grenade"]) == ("wounded", 1)
    assert Path("farm.toml").read_text().startswith("# my table\n")


def test_dead_passengers_are_written_so_that_the_file_opens(firephase):
    Path("ride.toml").write_text("""
        map = "...."
        units = [
          { id = "car", type = "amolo", side = "empire", at = "A1" },
          { id = "rider", type = "empire-rifleman", side = "empire", inside = "car" },
          { id = "gunner", type = "steel-at-gunner", side = "steel", at = "C1" },
        ]
    """)
    shot = "resolve ride.toml gunner car --weapon at-rifle --dice 6,6 --json --write after.toml"
    states = firephase(shot).json["units"]
    assert states == {"car": "damaged+crewless", "rider": "dead", "gunner": "healthy"}
    assert {unit.id: unit.state for unit in load_scenario("after.toml").units} == states


def test_another_file_is_replaced_only_by_force_and_that_is_known_before_any_roll(firephase):
    Path("notes.txt").write_text("mine")
    run = firephase(f"{STUB} --ask --write notes.txt")
    assert (run.status, "--force" in run.err, "accuracy" in run.err) == (1, True, False)
    assert Path("notes.txt").read_text() == "mine"
    assert firephase(f"{STUB} --write notes.txt --force").status == 0


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_sheet_has_every_weapon_and_type_in_80_columns(firephase, language):
    out, rules = firephase(f"--lang {language} ruleset --sheet --scale 2.5cm").out, load_ruleset()
    assert max(map(len, out.splitlines())) < 80
    assert all(weapon.name[language] in out for weapon in rules.weapons.values())
    assert all(kind in out for kind in rules.types)


def test_the_sheet_marks_what_is_reconstructed(firephase):
    def stub(line):
        return next(row for row in firephase(line).out.splitlines() if "Stub" in row).split()[3:]

    assert " ".join(stub("ruleset --sheet")) == "9 3 -* -* w* W* W* W* d* d D* k* K*"
    assert stub("ruleset --sheet --scale 2cm")[:2] == ["18", "6"]
    Path("mine.toml").write_text(
        'extends = "built-in"\n[weapons.stub]\ninfantry = { row = "kkkkkkkkkkk", book = [2, 3] }'
    )
    assert stub("ruleset --sheet mine.toml")[2:5] == ["k", "k", "k*"]
