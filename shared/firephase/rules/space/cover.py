"""H1, a house rule: a soldier in cover is harder to hit."""

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.model.house_rules import HouseRule
from firephase.rules.model.ruleset import Kind, Level, Weapon
from firephase.rules.model.units import Unit

COVERING_GROUND = (Terrain.FOREST, Terrain.ROUGH)
HINDERED = (Kind.AIMED, Kind.MACHINE_GUN)  # grenades, flame and melee ignore cover

_LEVELS = tuple(Level)


def is_covered(battle: Battle, attacker: Unit, weapon: Weapon, target: Unit) -> bool:
    """Whether cover counts against this shot. A man who lies unconscious has it anywhere."""
    return (
        HouseRule.COVER in battle.scenario.house_rules
        and weapon.kind in HINDERED
        and not target.is_vehicle
        and (not target.standing or gives_cover(battle, target.at, attacker.at))
    )


def gives_cover(battle: Battle, cell: Cell, shooter: Cell) -> bool:
    """The cell is forest or rough, or a wall or wreck touches it and is nearer to the shooter."""
    if battle.map.terrain[cell] in COVERING_GROUND:
        return True
    apart = distance_squared(shooter, cell)
    return any(distance_squared(shooter, near) < apart for near in shelters(battle, cell))


def shelters(battle: Battle, cell: Cell) -> list[Cell]:
    """The walls and wrecks that touch the cell."""
    terrain, occupants = battle.map.terrain, battle.occupants
    return [
        near
        for near in battle.map.neighbours(cell)
        if terrain[near] is Terrain.WALL or (near in occupants and occupants[near].lost)
    ]


def one_worse(level: Level) -> Level:
    """The next level of accuracy down, as far as `low`."""
    return _LEVELS[max(0, _LEVELS.index(level) - 1)]
