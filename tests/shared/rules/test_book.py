"""The chapter's figures, and each table cell that its text confirms."""

import tomllib
from pathlib import Path

import pytest

from firephase import (
    Attack,
    Battle,
    Face,
    Facing,
    Refusal,
    Scenario,
    Side,
    fire_phase,
    load_ruleset,
    resolve,
)
from firephase.rules.model.grid import Map
from firephase.rules.model.units import muster
from tests.support.drawn import at

RULES = load_ruleset()
DATA = Path(__file__).parents[2] / "data"
EXAMPLES = tomllib.loads((DATA / "worked-examples.toml").read_text("utf-8"))["example"]


def position(listed: list[list[str]]) -> Battle:
    units = []
    for name, kind, cell, *facing in listed:
        unit = muster(RULES, name, kind, Side(name.split("-")[0]), at(cell))
        units.append(unit.but(facing=Facing(*facing)) if facing else unit)
    return Battle.start(Scenario(RULES, Map(("." * 24,) * 12), tuple(units)))


def test_all_the_figures_are_here():
    assert len(EXAMPLES) == 16


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["figure"])
def test_figure(example):
    battle, attack = position(example["units"]), example["attack"]
    targets = tuple(name if name in battle.units else at(name) for name in attack["targets"])
    face = Face(attack["face"]) if "face" in attack else None
    order = Attack(attack["attacker"], attack["weapon"], targets, face)
    side = battle.units[order.unit].side
    if "refused" in example:
        with pytest.raises(Refusal) as refusal:
            resolve(fire_phase(battle, side), side, order)
        assert refusal.value.why == example["refused"]
        return
    after = resolve(fire_phase(battle, side), side, order, example["dice"])
    states = {unit.id: unit.state for unit in after.battle.units.values()}
    assert states == {unit.id: unit.state for unit in battle.units.values()} | example["changed"]
    assert after.dice_used == len(example["dice"])


@pytest.mark.parametrize(
    ("weapon", "row", "total", "cell"),
    [
        ("stub", "infantry", 9, "d"),  # figure 24
        ("doll", "infantry", 4, "-"),  # 25
        ("doll", "infantry", 7, "w"),  # 25
        ("launcher", "vehicle", 8, "d"),  # 34
        ("deshem-gun", "vehicle", 5, "w"),  # 39
        ("dakhsa-gun", "vehicle", 7, "w"),  # 40
    ],
)
def test_attack_cell(weapon, row, total, cell):
    assert getattr(RULES.weapons[weapon], row)[total - 2] == cell


def test_no_weapon_is_milder_to_a_soldier_on_a_higher_roll():
    rows = {key: weapon.infantry for key, weapon in RULES.weapons.items() if weapon.infantry}
    assert {"sand-wasp", "stub", "doll", "pistol"} < set(rows)
    assert rows == {key: "".join(sorted(row, key="-wWdDkK".index)) for key, row in rows.items()}


def test_cells_that_the_book_names_without_their_roll():
    assert "D" in RULES.weapons["universal"].infantry  # figure 26
    assert "c" in RULES.weapons["at-rifle"].vehicle  # 35


@pytest.mark.parametrize(
    ("kind", "face", "total", "cell"),
    [
        ("empire-machine-gunner", None, 5, "+"),  # figure 24
        ("steel-commander", None, 7, "-"),  # 25
        ("ensar-shail", Face.LEFT, 9, "-"),  # 34
        ("ensar-shail", Face.FRONT, 9, "+"),  # 34
        ("khara", Face.FRONT, 8, "-"),  # 35
        ("kish-amolo", Face.REAR, 5, "-"),  # 39
        ("ensar-shail", Face.FRONT, 7, "+"),  # 40
    ],
)
def test_armour_cell(kind, face, total, cell):
    assert RULES.types[kind].armour[face][total - 2] == cell


def test_accuracy_and_the_hits_that_destroy():
    assert [RULES.accuracy[level] for level in ("standard", "increased", "super")] == [4, 3, 2]
    frail = {kind.id: kind.hits for kind in RULES.types.values() if kind.hits != 3}
    assert frail == {"osh-23": 2, "goblin": 2}
