"""Simple plans, as bots. A level that is worth beating must not lose to any of them.

firephase simulate monastery --empire master --steel scripts/plans.py:Reckless
"""

from msgspec.structs import replace

import firephase as fp
from firephase.bots.regular.bot import RegularBot
from firephase.bots.veteran import VeteranBot
from firephase.bots.weights import REGULAR, VETERAN
from firephase.rules.model.objectives import Destroy, Hold
from firephase.rules.movement.moving import move_along
from firephase.rules.movement.routes import routes

_LATE = 3  # the last turns, in which `GrabLate` goes for the objectives
_RACING = replace(VETERAN, advance=0.3, caution=0.2, hold=5.0)
_SITTING = replace(VETERAN, advance=0.002, caution=1.5, hold=5.0)


class Rush(RegularBot):
    """Everyone goes straight for his objective, and fires at whatever he meets."""

    weights = replace(REGULAR, advance=1.0, caution=0, spacing=0, hold=5.0)


class Camp(VeteranBot):
    """Takes up its places in two turns, and then only shoots."""

    def move(self, battle: fp.Battle, side: fp.Side) -> fp.Order | None:
        return super().move(battle, side) if battle.turn <= 2 else None


class Reckless(VeteranBot):
    """The veteran, but that it ignores all risk."""

    weights = replace(VETERAN, caution=0, spacing=0, watched=0)


class GrabLate(VeteranBot):
    """Keeps back and shoots, and runs for the objectives in the last turns or at the brink."""

    def move(self, battle: fp.Battle, side: fp.Side) -> fp.Order | None:
        scenario = battle.scenario
        income = sum(o.points for o in scenario.objectives if not isinstance(o, Destroy))
        brink = battle.points(side.enemy) + income >= (scenario.points_to_win or 10**9)
        if battle.turn > scenario.turns - _LATE or (brink and battle.points(side.enemy)):
            self.weights = replace(VETERAN, advance=0.2, hold=5.0)
        else:
            self.weights = replace(VETERAN, advance=0.005, hold=0)
        return super().move(battle, side)


class Overrun(RegularBot):
    """The regular, but that a vehicle always runs over as many as it can."""

    def move(self, battle: fp.Battle, side: fp.Side) -> fp.Order | None:
        for unit in battle.force(side):
            if unit.is_vehicle and not unit.spent:
                route = max(routes(battle, unit), key=lambda route: route.overruns, default=None)
                if route and route.overruns:
                    return move_along(unit, route)
        return super().move(battle, side)


class Sitter(VeteranBot):
    """Races for the places, parks its vehicles on them, and then keeps still while it leads."""

    def move(self, battle: fp.Battle, side: fp.Side) -> fp.Order | None:
        places = {
            cell for o in battle.scenario.objectives if isinstance(o, Hold) for cell in o.cells
        }
        for unit in battle.force(side):
            if unit.is_vehicle and not unit.spent and unit.at not in places:
                route = next((r for r in routes(battle, unit) if r.cell in places), None)
                if route:
                    return move_along(unit, route)
        leads = battle.points(side) > battle.points(side.enemy)
        self.weights = _SITTING if leads else _RACING
        parked = [
            u.but(spent=u.allowance) for u in battle.force(side) if u.is_vehicle and u.at in places
        ]
        return super().move(battle.with_units(*parked), side)
