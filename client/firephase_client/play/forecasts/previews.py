"""The plans that the cursor stands for. Each is None until it is worked out between keys."""

from functools import partial
from operator import attrgetter
from typing import NamedTuple

from firephase.analysis.bunching import Bunch, caught_together
from firephase.analysis.danger import Danger, danger_to
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side
from firephase.rules.space.sweep import Steps
from firephase_client.play.cursor import Cursor
from firephase_client.play.forecasts.background import Background
from firephase_client.play.forecasts.dangers import REST
from firephase_client.play.plans.group import GroupMove
from firephase_client.play.plans.lines import OneWay, one_way
from firephase_client.play.plans.volley import Volley, volley

_USUAL_UNITS = 40


class GroupPreview(NamedTuple):
    """A group's move, the danger at each stop by the unit's id, and the worst of its bunching."""

    move: GroupMove
    dangers: dict[str, Danger]
    bunch: Bunch | None = None
    exact: bool = False  # Until then they will do for the signs on the map, but are no figures.


def group_preview(cursor: Cursor, background: Background) -> GroupPreview | None:
    """Returns the group's move towards the cursor, with the risk at each stop on the map.

    No member shields another until the cursor has rested, since that takes much longer to find.
    """
    caution = cursor.caution
    key = caution, cursor.cell, cursor.insists
    background.result("caution", caution, caution.prepare)
    work = partial(caution.move, cursor.cell, insist=cursor.insists)
    if not (cursor.sending and (planned := background.result("group", key, work))):
        background.drop("risks")
        return None
    exact = background.result("risks", key, partial(exact_risks, planned[0]), REST)
    return exact or GroupPreview(*planned)


def exact_risks(move: GroupMove) -> Steps[GroupPreview]:
    """Finds the danger to each unit on the map, with the whole group where it stops."""
    dangers, bunches = {}, []
    for unit in (stop.unit for stop in move.stops if stop.unit.on_map):
        dangers[unit.id] = danger = yield from danger_to(move.after, unit)
        if danger.sources and (bunch := caught_together(move.after, unit)):
            bunches.append(bunch)
        yield
    worst = max(bunches, key=attrgetter("gravity"), default=None)
    return GroupPreview(move, dangers, worst, exact=True)


def volley_preview(cursor: Cursor, background: Background) -> Volley | None:
    battle, units = cursor.battle, cursor.to_act
    return background.result("volley", (battle, units), partial(volley, battle, units))


def fire_this_turn(
    cursor: Cursor, after: Battle, background: Background
) -> tuple[Volley | None, Volley | None]:
    """Returns all of the side's fire as the battle stands, and as it would be `after` a move."""
    battle = cursor.battle
    now = background.result("fire", battle, partial(_all_fire, battle, battle.side))
    if after is battle:
        return now, now
    rest = REST * max(1, len(battle.units) / _USUAL_UNITS)  # The more work, the surer the rest.
    then = background.result("fire after", after, partial(_all_fire, after, battle.side), rest)
    return now, then


def one_way_line(cursor: Cursor) -> OneWay | None:
    """Returns such a line to the enemy who is pointed at."""
    unit, pointed = cursor.unit, cursor.pointed
    if unit and pointed and pointed.side is not unit.side and pointed.active:
        return one_way(cursor.battle, unit, pointed)
    return None


def _all_fire(battle: Battle, side: Side) -> Steps[Volley]:
    return volley(battle, list(battle.force(side)))
