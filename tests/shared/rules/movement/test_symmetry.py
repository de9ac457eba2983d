"""The rules favour no direction and no hand."""

import pytest
from msgspec.structs import replace

from firephase import Battle, Cell, Face, Facing, legal_attacks, odds
from firephase.rules.model.grid import Map
from firephase.rules.movement.routes import routes
from tests.support.seeded import varied_battle

SIZE = 10
OTHER_HAND = {Face.LEFT: Face.RIGHT, Face.RIGHT: Face.LEFT}


def turned(x: int, y: int) -> Cell:
    return Cell(SIZE - 1 - y, x)


def mirrored(x: int, y: int) -> Cell:
    return Cell(SIZE - 1 - x, y)


def transformed(battle: Battle, move, faces: dict[Face, Face]) -> Battle:
    symbols = {move(*cell): battle.map.rows[cell.y][cell.x] for cell in battle.map.terrain}
    rows = tuple("".join(symbols[Cell(x, y)] for x in range(SIZE)) for y in range(SIZE))
    facings = {facing.offset: facing for facing in Facing}
    units = []
    for unit in battle.units.values():
        armour = {faces.get(face, face): row for face, row in unit.type.armour.items()}
        facing = facings[move(0, 0).to(move(*unit.facing.offset))]
        units.append(
            unit.but(at=move(*unit.at), facing=facing, type=replace(unit.type, armour=armour))
        )
    return Battle.start(replace(battle.scenario, map=Map(rows), units=tuple(units)))


def attacks(battle: Battle, faces: dict[Face, Face]) -> dict:
    return {
        (
            unit.id,
            plan.weapon.id,
            plan.order.targets,
            faces.get(plan.order.face, plan.order.face),
        ): {shot.target.id: (shot.accuracy, odds(shot)) for shot in plan.shots}
        for unit in battle.units.values()
        for plan in legal_attacks(battle, unit)
    }


def moves(battle: Battle, move=Cell) -> list:
    found = ((unit.id, route) for unit in battle.units.values() for route in routes(battle, unit))
    return sorted((unit, move(*route.cell), route.cost) for unit, route in found)


@pytest.mark.parametrize("seed", range(15))
def test_quarter_turns_change_nothing(seed):
    battle = varied_battle(seed, size=SIZE, units=14)
    expected = attacks(battle, {})
    assert expected
    assert moves(transformed(battle, turned, {})) == moves(battle, turned)
    for _ in range(3):
        battle = transformed(battle, turned, {})
        assert attacks(battle, {}) == expected


@pytest.mark.parametrize("seed", range(15))
def test_a_mirror_swaps_only_left_and_right(seed):
    battle = varied_battle(seed, size=SIZE, units=14)
    image = transformed(battle, mirrored, OTHER_HAND)
    assert attacks(image, OTHER_HAND) == attacks(battle, {})
    assert moves(image) == moves(battle, mirrored)
