"""What the page draws over the map for one entry: moves, lines of fire, and what they hit."""

from collections.abc import Iterator, Sequence
from typing import Any

from firephase.rules.fold import apply
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.model.units import Unit
from firephase.rules.space.area import covered_cells
from firephase.words.names import unit_name


def marks_of(battle: Battle, events: Sequence[e.Event]) -> Iterator[dict[str, Any]]:
    """Yields the marks of these events. `battle` is the state before them."""
    for event in events:
        after, units = apply(battle, event), battle.units
        match event:
            case e.Moved(unit, path):
                yield _mark("move", path, after.units[unit]) | {"unit": unit}
            case e.SteppedAside(unit as man, to) | e.BailedOut(unit, crew=man, to=to):
                yield _mark("move", [units[unit].at, to], after.units[man])
            case e.RanOver(unit, target):
                yield _mark("overrun", [units[target].at], units[unit], units[target])
            case e.Attacked():
                yield from _fire(battle, event)
            case e.Harmed(unit):
                yield {"kind": "harm", "side": units[unit].side, "cells": [units[unit].at]}
            case e.TreatmentBegun(medic, patient):
                cells = units[medic].at, units[patient].at
                yield _mark("heal", cells, units[medic], units[patient])
            case e.Arrived(unit, at):
                yield _mark("arrival", [at], after.units[unit])
        battle = after


def _fire(battle: Battle, attack: e.Attacked) -> Iterator[dict[str, Any]]:
    attacker, weapon = battle.units[attack.unit], battle.rules.weapons[attack.weapon]
    targets = [battle.units[target] for target in attack.targets]
    aims = [target.at for target in targets]
    if weapon.covers_area:
        covered = covered_cells(battle, attacker, weapon, attack.aim)
        ground = [cell for cell in covered if battle.map.terrain[cell] is not Terrain.WALL]
        yield {"kind": "area", "side": attacker.side, "cells": ground}
    for aim in [attack.aim] if weapon.covers_area or not aims else dict.fromkeys(aims):
        struck = [target for target in targets if target.at == aim or weapon.covers_area]
        yield _mark("fire", (attacker.at, aim), attacker, *struck)


def _mark(kind: str, cells: Sequence[Cell], doer: Unit, *others: Unit) -> dict[str, Any]:
    """Returns a mark in the doer's colour, which tags each unit as the log names it."""
    names = [(unit.id, unit.at, unit_name(unit), unit.side) for unit in (doer, *others)]
    return {"kind": kind, "side": doer.side, "cells": cells, "names": names}
