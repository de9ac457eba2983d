"""What the page draws over the map for one entry: moves, lines of fire, and what they hit."""

from collections.abc import Iterator, Sequence
from typing import Any

from firephase.rules.fold import apply
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.model.units import Side, Unit
from firephase.rules.space.area import covered_cells
from firephase.words.names import unit_name


def marks_of(battle: Battle, events: Sequence[e.Event]) -> Iterator[dict[str, Any]]:
    """Yields the marks of these events. `battle` is the state before them."""
    for event in events:
        after, units = apply(battle, event), battle.units
        match event:
            case e.Moved(unit, path):
                move = {"kind": "move", "side": units[unit].side, "unit": unit, "cells": path}
                yield move | {"names": [_name(after.units[unit])]}
            case e.SteppedAside(unit, to) | e.BailedOut(unit, to=to):
                yield {"kind": "move", "side": units[unit].side, "cells": (units[unit].at, to)}
            case e.Attacked():
                yield from _fire(battle, event)
            case e.Harmed(unit):
                yield {"kind": "harm", "side": units[unit].side, "cells": [units[unit].at]}
            case e.TreatmentBegun(medic, patient):
                cells = units[medic].at, units[patient].at
                yield {"kind": "heal", "side": units[medic].side, "cells": cells}
            case e.Arrived(unit, at):
                yield {"kind": "arrival", "side": after.units[unit].side, "cells": [at]}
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
        struck = [_name(target) for target in targets if target.at == aim or weapon.covers_area]
        fire = {"kind": "fire", "side": attacker.side, "cells": (attacker.at, aim)}
        yield fire | {"names": [_name(attacker), *struck]}


def _name(unit: Unit) -> tuple[Cell, str, Side]:
    """Returns a tag for the map, in the words by which the log knows the unit."""
    return unit.at, unit_name(unit), unit.side
