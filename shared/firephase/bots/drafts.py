"""A draft of a move phase, and its worth after the turns that are likely to follow."""

from collections.abc import Iterable, Iterator
from random import Random

from msgspec import structs

from firephase.bots.exchange import Shares
from firephase.bots.firing import best_of, best_options, splashes
from firephase.bots.outlook import Outlook, whole
from firephase.bots.planner import Planner
from firephase.bots.scenario_cache import cache_of
from firephase.bots.squads import in_marching_order, squad_of
from firephase.bots.veteran_planner import VeteranPlanner
from firephase.bots.weights import VETERAN
from firephase.bots.worth import Worth, condition, expected_loss, worths
from firephase.rules.battle import Battle
from firephase.rules.events import Phase, PhaseBegun
from firephase.rules.fold import apply
from firephase.rules.moving import after_move, fire_on_route, move_along
from firephase.rules.odds import overrun_odds
from firephase.rules.orders import Move
from firephase.rules.routes import Route
from firephase.rules.targeting import Plan
from firephase.rules.units import Side, Unit

_HASTY_VETERAN = structs.replace(VETERAN, closer_looks=3)


class Draft:
    """Moves that are only imagined. No die is rolled: a unit at risk keeps a share of itself.

    `steps` holds each order with the units as they must be before it, for the draft to hold.
    """

    def __init__(self, battle: Battle, shares: Shares | None = None) -> None:
        self.battle, self.shares = battle, whole(shares)
        self.steps: list[tuple[dict[str, Unit], Move]] = []

    def move(self, unit_id: str, route: Route) -> None:
        """Adds a move. A man who may dodge it is set down beside its path."""
        before, unit = self.battle, self.battle.units[unit_id]
        self.steps.append((before.units, move_along(unit, route)))
        for shot in fire_on_route(before, unit, route):
            self._suffer(shot.plan)
        self.battle = after_move(before, unit, route)
        for step in route.steps if route.overruns else ():
            man = before.occupants.get(step.cell)
            if not (man and man.standing and self.battle.units[man.id].lost):
                continue
            if free := self.battle.free_neighbours(man.at):
                self.battle = self.battle.with_units(man.but(at=free[0]))
                self.shares[man.id] *= 1 - overrun_odds(before, man) * self.shares[unit_id]

    def plan(self, planner: Planner, units: Iterable[Unit]) -> None:
        """Adds the planner's move for each of them, in turn."""
        for unit in (self.battle.units[unit.id] for unit in units):
            if not unit.spent and (route := planner.best_route(self.battle, unit)):
                self.move(unit.id, route)

    def advantages(self, worth: Worth, seed: int) -> Iterator[float]:
        """The mover's log odds after each turn that follows, were both sides to play as `veteran`.

        If the battle ends with this turn, there is one: that of its end.
        """
        side, scenario = self.battle.side, self.battle.scenario
        turn, due = self._fired(worth), dict.fromkeys(Side, 0.0)
        outlook = Outlook(turn.battle)
        if turn._is_last:
            yield outlook.advantage(side, turn.shares)
        while not turn._is_last:
            for scorer, points in outlook.race.holdings(turn.shares).items():
                due[scorer] += points
            turn = turn._answered(seed)
            if turn.battle.side is side:
                turn = turn._fired(worth)
            else:
                turn = turn._fired(worths(turn.battle, cache_of(scenario).type_worths))
            outlook = Outlook(turn.battle)
            yield outlook.advantage(side, turn.shares, due)

    @property
    def _is_last(self) -> bool:
        battle = self.battle
        return battle.side is not battle.scenario.first and battle.turn >= battle.scenario.turns

    def _fired(self, worth: Worth) -> "Draft":
        fired = Draft(self.battle.but(phase=Phase.FIRE), self.shares)
        fired.fire(worth)
        return fired

    def _answered(self, seed: int) -> "Draft":
        """The other side's move phase."""
        battle = self.battle
        turn, side = battle.turn + (battle.side is not battle.scenario.first), battle.side.enemy
        begun = apply(battle, PhaseBegun(turn, side, Phase.MOVE))
        reply = Draft(begun, self.shares)
        if units := in_marching_order(unit for unit in begun.force(side) if unit.active):
            squad = squad_of(begun, units[0], units)
            reply.plan(VeteranPlanner(begun, squad, _HASTY_VETERAN, Random(seed)), units)
        return reply

    def fire(self, worth: Worth) -> None:
        """Each unit makes its best attack on what the others have left."""
        battle, fired = self.battle, []
        for unit in battle.force(battle.side):
            left = {unit_id: value * self.shares[unit_id] for unit_id, value in worth.items()}
            found = [*best_options(battle, unit, left), *splashes(battle, unit, left)]
            for option in best_of(unit, found):
                fired.append(unit.but(attack_spent=True))  # so it does not go on watch
                if option.plan:
                    self._suffer(option.plan)
        self.battle = battle.with_units(*fired)

    def _suffer(self, plan: Plan) -> None:
        for shot in plan.shots:
            loss = expected_loss(shot) / condition(shot.target)
            self.shares[shot.target.id] *= 1 - loss * self.shares[plan.attacker.id]
