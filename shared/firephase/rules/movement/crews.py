"""V3 and T4: leaving a vehicle, taking one, and riding in one."""

from itertools import count

from firephase.rules.combat.melee import locking_cells
from firephase.rules.fold import own_crew
from firephase.rules.model.battle import Battle, require_active
from firephase.rules.model.events import BailedOut
from firephase.rules.model.geometry import within
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import BailOut
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import Unit
from firephase.rules.resolution import Procedure
from firephase.rules.space.neighbours import exits


def can_take(battle: Battle, soldier: Unit, vehicle: Unit) -> bool:
    """Tells whether he is a crew who could take this empty vehicle, with no enemy in its seats."""
    return (
        soldier.has(Trait.CREW)
        and vehicle.is_vehicle
        and not (vehicle.crewed or vehicle.lost)
        and all(rider.side is soldier.side for rider in battle.aboard(vehicle))
    )


def can_board(battle: Battle, soldier: Unit, vehicle: Unit) -> bool:
    """Tells whether it is a vehicle of his side that is no wreck and has a free seat."""
    if not vehicle.type.seats or vehicle.side is not soldier.side or vehicle.lost:
        return False
    return len(passengers(battle, vehicle)) < vehicle.type.seats


def passengers(battle: Battle, vehicle: Unit) -> list[Unit]:
    """Returns the living soldiers in the vehicle's seats, which leaves out its driver."""
    return [rider for rider in battle.aboard(vehicle) if rider.id != vehicle.driver]


def is_driver(battle: Battle, soldier: Unit) -> bool:
    """Tells whether he is the crew of the vehicle that he is inside."""
    return soldier.inside is not None and battle.units[soldier.inside].driver == soldier.id


def bail_out_cells(battle: Battle, vehicle: Unit) -> list[Cell]:
    """Returns where the crew may get out: from revision 2, beside an enemy only if it must."""
    if not (vehicle.is_vehicle and vehicle.active and _crew_type(battle, vehicle)):
        return []
    cells = exits(battle, vehicle)
    near = (unit for at, unit in battle.occupants.items() if within(vehicle.at, at, 3))
    shunned = locking_cells(battle, vehicle.side, near) if battle.revision >= 2 else ()
    return [cell for cell in cells if cell not in shunned] or cells


def bail_out(battle: Battle, order: BailOut) -> Procedure:
    """Judges a crew's getting out, as one soldier: the man who took the vehicle, or a new one."""
    vehicle = battle.units[order.unit]
    require_active(vehicle)
    crew_type = _crew_type(battle, vehicle)
    if not vehicle.is_vehicle or crew_type is None:
        raise Refusal(Why.CANNOT_BAIL_OUT, unit=vehicle.id)
    if order.to not in bail_out_cells(battle, vehicle):
        free = order.to in exits(battle, vehicle)
        raise Refusal(Why.BESIDE_ENEMY if free else Why.NOT_A_FREE_NEIGHBOUR, unit=vehicle.id)
    names = (f"{vehicle.id}-crew" + (f"-{n}" if n > 1 else "") for n in count(1))
    taken = battle.units | battle.awaited
    crew = vehicle.driver or next(name for name in names if name not in taken)
    return Procedure.of(BailedOut(vehicle.id, crew, crew_type, order.to))


def crew_of(battle: Battle, vehicle: Unit) -> Unit | None:
    """Returns the soldier who would get out, before he is given his own id and a cell."""
    if vehicle.driver:
        return battle.units[vehicle.driver].but(inside=None)
    crew_type = _crew_type(battle, vehicle)
    return own_crew(battle, vehicle, f"crew of {vehicle.id}", crew_type) if crew_type else None


def _crew_type(battle: Battle, vehicle: Unit) -> str | None:
    """Returns the driver's type, or the crew that is named after the side, or the first."""
    if vehicle.driver:
        return battle.units[vehicle.driver].type.id
    crews = [kind.id for kind in battle.rules.types.values() if Trait.CREW in kind.traits]
    return min(crews, key=lambda crew: not crew.startswith(vehicle.side), default=None)
