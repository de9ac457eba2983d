"""A move phase: a quick look at every place a unit can reach, then the rules' word on a few."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from random import Random

from firephase.bots.goals import assign_goals, turns_to_act
from firephase.bots.menace import Menace, Shooter
from firephase.bots.mover import Mover, Outlook
from firephase.bots.survey import in_the_field, survey_of
from firephase.bots.worth import worths
from firephase.rules.battle import Battle
from firephase.rules.routes import Route, routes
from firephase.rules.units import Side, Unit

_WHIM = 0.025  # decides between places that are about as good, so that no two battles open alike


class Manoeuvre:
    """The regular's, who expects the enemy to fire from where he stands."""

    closer_looks = 4

    def __init__(self, battle: Battle, side: Side, random: Random) -> None:
        self.random = random
        survey = survey_of(battle.scenario)
        self.ours = [unit for unit in battle.force(side) if unit.active]
        self.enemies = in_the_field(battle, side.enemy)
        shooters = [Shooter(survey.board, enemy, [enemy.at]) for enemy in self.enemies]
        menace = Menace(battle, survey, shooters, self.ours)
        goals, deadline = assign_goals(battle, side, survey), turns_to_act(battle, side)
        self.outlook = Outlook(survey, worths(battle), goals, menace, deadline)

    def mover(self, battle: Battle, unit: Unit) -> Mover:
        return Mover(battle, unit, self.outlook)

    def best_route(self, battle: Battle, unit: Unit) -> Route | None:
        """None if it is best where it is."""
        places = [Route(unit.at, unit.facing), *routes(battle, unit)]
        if len(places) == 1:
            return None
        mover = self.mover(battle, unit)
        best, best_score = places[0], float("-inf")
        for look, (hope, standing, route) in enumerate(_ranked(mover, places, self.random)):
            if look == self.closer_looks or hope <= best_score:
                break
            if (score := standing + mover.fire(route)) > best_score:
                best, best_score = route, score
        return best if best.previous else None


def _ranked(
    mover: Mover, places: list[Route], random: Random
) -> Iterator[tuple[float, float, Route]]:
    """The most hopeful first: its worth with the fire that it promises, and without."""
    queue = []
    for index, (progress, prospect) in enumerate(mover.appraise(places)):
        # Staying put gets the whole whim, so that nobody fidgets.
        progress += _WHIM * (random.random() if index else 1)
        queue.append((-progress - prospect, index, progress, False))
    heapify(queue)
    seen = set()
    # Risk only lowers a place's rank, so most places never need theirs worked out.
    while queue:
        rank, index, standing, weighed = heappop(queue)
        route = places[index]
        if route.cell in seen:  # in a better facing
            continue
        if weighed:
            seen.add(route.cell)
            yield -rank, standing, route
        else:
            risk = mover.risk(route)
            heappush(queue, (rank + risk, index, standing - risk, True))
