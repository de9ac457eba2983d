"""The veteran's move phase: the enemy will move before he fires, and a side fights as one."""

from functools import cached_property

from firephase.bots.firing import Option, best_gain, best_options, options, splashes
from firephase.bots.manoeuvre import Manoeuvre
from firephase.bots.menace import Menace, Shooter
from firephase.bots.mover import Mover, Outlook
from firephase.bots.worth import condition, toll
from firephase.rules.battle import Battle
from firephase.rules.melee import is_locked
from firephase.rules.routes import Route, destinations
from firephase.rules.targeting import Plan
from firephase.rules.units import Side, Unit
from firephase.rules.weapons import out_of_reach


class Foresight(Manoeuvre):
    closer_looks = 10

    def __init__(self, battle: Battle, side: Side) -> None:
        super().__init__(battle, side)
        survey = self.outlook.survey
        shooters = []
        for enemy in self.enemies:
            moves = () if is_locked(battle, enemy) else destinations(battle, enemy.rested())
            shooters.append(Shooter(survey.board, enemy, [enemy.at, *moves]))
        self.after_move = Menace(battle, survey, shooters, self.ours)
        self.intended: dict[str, list[Option]] = {}
        self.settled: set[str] = set()

    def mover(self, battle: Battle, unit: Unit) -> Mover:
        for friend in battle.force(unit.side):
            if (friend.spent or friend.id in self.settled) and friend.id not in self.intended:
                found = options(battle, friend, self.outlook.worth)
                self.intended[friend.id] = best_options(friend, found)
        self.settled.add(unit.id)
        self.intended.pop(unit.id, None)
        shots = [option for shots in self.intended.values() for option in shots]
        return VeteranMover(battle, unit, self.outlook, self.after_move, shots)


class VeteranMover(Mover):
    caution = 0.8
    foresight = 0.7
    overkill = 0.5
    silence = 1.0
    power = 2.0
    screen = 1.0
    near = 4.0
    splash = 1
    vcaution = 1.0
    last = 0.3
    urgent = 2.0
    bold = 1.0
    safe = 1.0
    lead = 1.0

    def __init__(
        self, battle: Battle, unit: Unit, outlook: Outlook, after_move: Menace, shots: list[Option]
    ) -> None:
        super().__init__(battle, unit, outlook)
        self.after_move, self.shots = after_move, shots
        self.full_worth = self.worth
        self.spared = dict.fromkeys(self.worth, 1.0)
        for option in shots:
            for shot in option.plan.shots if option.plan else ():
                self.spared[shot.target.id] *= 1 - toll(shot) / (condition(shot.target) or 1)
        self.worth = {
            id_: worth * (1 - self.overkill * (1 - self.spared[id_]))
            for id_, worth in self.worth.items()
        }
        if unit.is_vehicle:
            self.caution *= self.vcaution
        if self.deadline is None:
            self.pull *= self.lead
            self.caution *= self.safe
        else:
            self.hold *= 1 + self.urgent / self.deadline
            self.caution /= 1 + self.bold / self.deadline
        if battle.turn == battle.scenario.turns and unit.side is not battle.scenario.first:
            self.caution = 0

    def fire_in(self, battle: Battle, unit: Unit) -> float:
        found = [*options(battle, unit, self.worth)]
        if self.splash:
            found += splashes(battle, unit, self.worth)
        screened = sum(o.gain for o in self.shots if o.plan and _is_screened(battle, o.plan))
        return best_gain(unit, iter(found)) - self.screen * screened

    def nearness(self, route: Route) -> float:
        tolls = self.after_move.tolls(self.unit, route.cell, route.facing)
        return self.near * sum(t * t for t in tolls) ** 0.5

    def exposure(self, route: Route) -> float:
        p = self.power
        mine = self._losses(self.unit, route)
        added = sum(
            alive * ((others + loss**p) ** (1 / p) - base)
            for loss, (alive, others, base) in zip(mine, self._rivals, strict=True)
            if loss
        )
        most = condition(self.unit) * self.full_worth[self.unit.id]
        return added * most / (most + self.last * added)

    def _losses(self, unit: Unit, route: Route) -> list[float]:
        now = self.menace.tolls(unit, route.cell, route.facing)
        later = self.after_move.tolls(unit, route.cell, route.facing)
        worth = self.full_worth[unit.id]
        return [worth * (a + self.foresight * (b - a)) for a, b in zip(now, later, strict=True)]

    @cached_property
    def _rivals(self) -> list[tuple[float, float, float]]:
        rows = [self._losses(u, Route(u.at, u.facing)) for u in self.friends]
        found = []
        for index, owner in enumerate(self.menace.owners(self.unit)):
            others = sum(row[index] ** self.power for row in rows)
            alive = 1 - self.silence * (1 - self.spared[owner.id])
            found.append((alive, others, others ** (1 / self.power)))
        return found


def _is_screened(battle: Battle, plan: Plan) -> bool:
    shot = plan.aimed_shot
    return bool(
        shot and out_of_reach(battle, plan.attacker, plan.weapon, plan.aim, shot.target.shape)
    )
