"""Firing with everyone: who shoots at whom, what that should come to, and the next shot."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from firephase.rules.combat.harm import Condition, condition_after
from firephase.rules.combat.healing import patients
from firephase.rules.combat.odds import effect_odds
from firephase.rules.combat.targeting import Plan, PlannedShot, legal_attacks, second_targets
from firephase.rules.fold import fold
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Attacked
from firephase.rules.model.orders import Attack
from firephase.rules.model.units import Unit
from firephase.rules.space.sweep import Steps, finish
from firephase_client.play.advice import friends_caught, worth
from firephase_client.play.plans.lines import planned

_Round = tuple[str, str]
"""A unit, and a weapon of his that runs out."""


class Volley(NamedTuple):
    """The attacks in their order, with the hits and the enemy's losses to expect of them."""

    plans: list[Plan]
    hits: float
    losses: float  # These are put out of action, or finished off if they were out already.


def volley(
    battle: Battle, units: Sequence[Unit], rounds: Collection[_Round] | None = None
) -> Steps[Volley]:
    """Takes the best attack each time, allowing for the chance that its target has fallen.

    It leaves to the player a medic who has a patient, an empty vehicle, and whatever would hit a
    friend. If `rounds` are given, it spends no others.
    """
    options = {}
    for unit in units:
        options[unit.id] = [] if patients(battle, unit) else _options(battle, unit, rounds)
        yield
    plans, toll = [], _Toll()
    while open_ := [option for of_a_unit in options.values() for option in of_a_unit]:
        _worth, plan = max(open_, key=lambda option: option[0] * toll.still_up(option[1]))
        plans.append(plan)
        for shot in plan.shots:
            toll.add(shot)
        shooter = plan.attacker.id
        battle = fold(battle, [Attacked(shooter, plan.weapon.id, plan.aim, ())])
        options[shooter] = _options(battle, battle.units[shooter], rounds)
        yield
    return Volley(plans, toll.hits, sum(toll.fallen.values()))


class Firing:
    """A volley that is being carried out. It throws no grenade that the player was not shown."""

    def __init__(self, shown: Volley) -> None:
        self._rest = list(shown.plans)
        self._rounds = {(plan.attacker.id, plan.weapon.id) for plan in shown.plans}
        self.hurried = False  # The player has asked not to watch the dice.

    def next_order(self, battle: Battle, units: Sequence[Unit]) -> Attack | None:
        """Keeps to the plan while its targets stand as they did, and otherwise aims again."""
        if not (self._rest and all(_holds(battle, plan) for plan in self._rest)):
            self._rest = finish(volley(battle, units, self._rounds)).plans
        return self._rest.pop(0).order if self._rest else None


class _Toll:
    """The chances of each condition that the shots so far leave their targets in."""

    def __init__(self) -> None:
        self.hits = 0.0
        self.fallen: dict[str, float] = defaultdict(float)
        self._standing: dict[str, dict[Condition, float]] = {}

    def still_up(self, plan: Plan) -> float:
        return 1 - sum(self.fallen[shot.target.id] for shot in plan.shots) / len(plan.shots)

    def add(self, shot: PlannedShot) -> None:
        target = shot.target
        before = self._standing.get(target.id, {(target.damage, target.crewed): 1.0})
        standing = self._standing[target.id] = defaultdict[Condition, float](float)
        for condition, chance in before.items():
            for effect, odds in effect_odds(shot.tables).items():
                damage, crewed = after = condition_after(target.type, condition, effect)
                self.hits += chance * odds * (after != condition)
                if target.but(damage=damage, crewed=crewed).is_out_since(target):
                    self.fallen[target.id] += chance * odds
                else:
                    standing[after] += chance * odds


def _options(
    battle: Battle, unit: Unit, rounds: Collection[_Round] | None
) -> list[tuple[float, Plan]]:
    plans = (
        plan
        for first in legal_attacks(battle, unit)
        if rounds is None
        or first.weapon.id not in unit.ammo
        or (unit.id, first.weapon.id) in rounds
        for plan in (first, *second_targets(battle, first))
    )
    return [(value, plan) for plan in plans if _is_clean(plan) and (value := worth(plan)) > 0]


def _is_clean(plan: Plan) -> bool:
    """An empty vehicle may be worth more taken than wrecked."""
    empty = any(shot.target.is_vehicle and not shot.target.crewed for shot in plan.shots)
    return not (empty or friends_caught(plan))


def _holds(battle: Battle, plan: Plan) -> bool:
    if any(battle.units[shot.target.id].is_out_since(shot.target) for shot in plan.shots):
        return False
    now = planned(battle, plan.order)
    return bool(now and now.aim == plan.aim and _is_clean(now))
