"""How far a unit gets towards a cell that is beyond its move."""

from firephase.rules.model.grid import Cell
from firephase.rules.model.units import POINT
from firephase.rules.movement.routes import Route, route_to
from firephase_client.play.selection import Selection

_ENDLESS = 300 * POINT  # crosses any map, and stays under the price of a barred step


def towards(selection: Selection, goal: Cell) -> Route | None:
    """Along the cheapest way there, to the last free cell in reach. It runs nobody over."""
    battle, unit = selection.battle, selection.unit
    way = route_to(battle, unit.but(spent=-_ENDLESS), goal, None)
    while way and way.previous:
        if way.cell not in battle.occupants:
            for route in selection.routes.get(way.cell, ()):
                if route.facing is way.facing and not route.overruns:
                    return route
        way = way.previous
    return None
