"""A draft of a move phase, and its worth once the enemy has made his likely reply."""

from collections.abc import Iterable
from random import Random

from msgspec import structs

from firephase.bots.exchange import Shares
from firephase.bots.firing import best_of, best_options, splashes
from firephase.bots.outlook import Outlook, whole
from firephase.bots.planner import Planner
from firephase.bots.squads import in_marching_order, squad_of
from firephase.bots.veteran_planner import VeteranPlanner
from firephase.bots.weights import VETERAN
from firephase.bots.worth import Worth, condition, expected_loss
from firephase.rules.battle import Battle
from firephase.rules.events import Phase, PhaseBegun
from firephase.rules.fold import apply
from firephase.rules.moving import after_move, fire_on_route, move_along
from firephase.rules.odds import overrun_odds
from firephase.rules.orders import Move
from firephase.rules.routes import Route
from firephase.rules.targeting import Plan
from firephase.rules.units import Unit

_ENEMY = structs.replace(VETERAN, closer_looks=3)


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

    def advantage(self, worth: Worth, seed: int) -> float:
        """The mover's log odds once he has fired, and the enemy has moved as `veteran` would."""
        battle, side = self.battle.but(phase=Phase.FIRE), self.battle.side
        second = side is not battle.scenario.first
        if second and battle.turn >= battle.scenario.turns:
            return Outlook(battle).advantage(side, self.shares)
        fired = Draft(battle, self.shares)
        fired.fire(worth)
        due = Outlook(battle).race.holdings(fired.shares)
        begun = apply(fired.battle, PhaseBegun(battle.turn + second, side.enemy, Phase.MOVE))
        reply = Draft(begun, fired.shares)
        if enemies := in_marching_order(u for u in begun.force(side.enemy) if u.active):
            squad = squad_of(begun, enemies[0], enemies)
            reply.plan(VeteranPlanner(begun, squad, _ENEMY, Random(seed)), enemies)
        return Outlook(reply.battle.but(phase=Phase.FIRE)).advantage(side, reply.shares, due)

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
