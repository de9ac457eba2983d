"""A group's danger on its way: who should stop short, and whose march must end."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from operator import attrgetter

from firephase.analysis.danger import Band, Danger, SharedFire
from firephase.analysis.threat import ThreatMap
from firephase.bots.weights import MASTER
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.scenario import objective_cells
from firephase.rules.model.units import PLACE, THIS_TURN, Unit, unit_key
from firephase.rules.space.sweep import Steps
from firephase_client.play.plans.group import GroupMove, first_aim, group_move

# No shot or objective is worth a danger of one half, unless the whole group shares it.
_TOO_GREAT, _STANDS_OUT = 0.5, 1.5
_REPLANS = 2  # Those who stop short leave more of the enemy's fire for the others.

_kind_of = unit_key(without=("id", "ammo", "arrives", *PLACE, *THIS_TURN))

_Weigh = Callable[[str, Cell, Facing], Danger]
"""Gives the danger to a member who stands so, under one sharing of the enemy's fire."""


class Caution:
    """The danger to a group's members wherever they go, taking it that none shields another."""

    def __init__(self, battle: Battle, group: Sequence[Unit]) -> None:
        self.battle, self.group = battle, group
        self._threats: dict[Hashable, ThreatMap] = {}
        self._mapping = self._map_threats()

    def prepare(self) -> Steps[None]:
        """Does the work that all goals share. If it is broken off, the next call resumes it."""
        for _step in self._mapping:
            yield

    def move(self, goal: Cell, *, insist: bool) -> Steps[tuple[GroupMove, dict[str, Danger]]]:
        """Plans the move, with the danger at each stop. With `insist`, none stops short of it."""
        yield from self.prepare()
        move = yield from group_move(self.battle, self.group, goal)
        fires, limit = list[_Weigh](), 0.0
        while stopped := [stop.unit for stop in move.stops if stop.unit.on_map]:
            shared = SharedFire(self._threats[_kind_of(stopped[0])])
            yield from shared.aim_at(move.after.force(stopped[0].side))
            fires.append(fire := cache(partial(self._danger, shared)))
            dangers = {unit.id: fire(unit.id, unit.at, unit.facing) for unit in stopped}
            usual = sorted([0, *(danger.chance for danger in dangers.values())])[len(dangers) // 2]
            limit = limit or max(_TOO_GREAT, _STANDS_OUT * usual)
            rash = (self._shuns([fire], limit, stop.unit) for stop in move.stops if stop.route)
            if insist or len(fires) > _REPLANS or not any(rash):
                return move, dangers
            shuns = partial(self._shuns, fires, limit)
            move = yield from group_move(self.battle, self.group, goal, shuns)
        return move, {}

    def threatened(self) -> list[Unit]:
        """Lists the members whom an enemy could attack where they stand, once the rest move."""
        list(self.prepare())
        return [u for u in self.group if self._threats[_kind_of(u)].weapons_on(u.at, u.facing)]

    def _map_threats(self) -> Steps[None]:
        for kind, unit in {_kind_of(unit): unit for unit in self.group}.items():
            others = [other for other in self.group if other.id != unit.id]
            self._threats[kind] = ThreatMap(self.battle, unit, lifted=others)
            yield from self._threats[kind].steps()

    def _danger(self, fire: SharedFire, member: str, cell: Cell, facing: Facing) -> Danger:
        unit = self.battle.units[member]
        return fire.danger(self._threats[_kind_of(unit)], unit, cell, facing)

    def _shuns(self, fires: Sequence[_Weigh], limit: float, unit: Unit) -> bool:
        """High danger takes a shot or an objective to be worth it. A veteran's counts for more."""
        from firephase.bots.evaluation.goals import care

        if not unit.on_map:
            return False
        battle = self.battle
        danger = max(
            (fire(unit.id, unit.at, unit.facing) for fire in fires), key=attrgetter("chance")
        )
        danger = danger._replace(chance=danger.chance * care(battle, unit, MASTER))
        if Band.of(danger) is not Band.HIGH:
            return False
        there = battle.without(*self.group).with_units(unit)
        pays = unit.at in objective_cells(battle.scenario) or first_aim(there, unit)
        return danger.chance >= limit or not pays
