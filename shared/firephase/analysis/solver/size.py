"""How large a search is, and how much work it may take.

The size is known before the search, but says only how long it could take. Most searches end far
sooner, as their best plan meets the ceiling. So a large one gets a moment before it is refused.
"""

from math import inf, prod

from firephase.rules.combat.weapons import has_attack_left
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.units import Unit
from firephase.rules.movement.routes import legal_moves

MOST_UNITS = 6
SURE_SIZE = 250_000
A_MOMENT = 5_000  # positions


class SearchTooLarge(ValueError):
    """The position has too many plans for an exact answer."""


class WorkLimit:
    """Counts a search's work in positions, and ends the search after the `most`."""

    def __init__(self, most: float) -> None:
        self._left = most

    def spend(self, positions: float = 1) -> None:
        self._left -= positions
        if self._left < 0:
            raise SearchTooLarge("the side on turn has too many plans for an exact answer")


def positions_allowed(battle: Battle) -> float:
    """Returns the work that a search of this battle may take, or raises `SearchTooLarge`."""
    if sum(unit.active for unit in battle.force(battle.side)) > MOST_UNITS:
        raise SearchTooLarge(f"the side on turn has more than {MOST_UNITS} units that can act")
    return inf if search_size(battle) <= SURE_SIZE else A_MOMENT


def search_size(battle: Battle) -> int:
    """Multiplies the places of each unit, and for each attack the enemies plus one."""
    force = [unit for unit in battle.force(battle.side) if unit.active]
    enemies = sum(unit.on_map and not unit.lost for unit in battle.force(battle.side.enemy))
    return prod(_places(battle, unit) * (enemies + 1) ** _attacks(unit) for unit in force)


def _places(battle: Battle, unit: Unit) -> int:
    """Counts its places. A vehicle may drive both before and after it puts a passenger down."""
    places = len(legal_moves(battle, unit)) + 1 if battle.phase is Phase.MOVE else 1
    return places * places if any(battle.aboard(unit)) else places


def _attacks(unit: Unit) -> int:
    if unit.is_vehicle:
        return len(unit.type.weapons) - len(unit.fired)
    return bool(unit.inside) or has_attack_left(unit)
