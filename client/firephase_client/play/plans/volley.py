"""Firing with everyone: who shoots at whom, what that should come to, and the next shot."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from firephase.analysis.estimates.casualties import Casualties
from firephase.rules.combat.harm import harmed
from firephase.rules.combat.odds import effect_odds
from firephase.rules.combat.targeting import Plan, legal_attacks, second_targets
from firephase.rules.fold import fold
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Attacked, TreatmentBegun
from firephase.rules.model.orders import Attack, Heal
from firephase.rules.model.units import Unit
from firephase.rules.space.sweep import Steps, finish
from firephase_client.play.advice import Advice, is_clean, worst_first
from firephase_client.play.plans.lines import planned

_Round = tuple[str, str]
"""A unit, and a weapon of his that runs out."""


class Volley(NamedTuple):
    """The treatments and attacks in their order, with the hits and enemy losses to expect."""

    treatments: list[Heal]
    plans: list[Plan]
    hits: float
    losses: float  # These are put out of action, or finished off if they were out already.


def volley(
    battle: Battle, units: Sequence[Unit], rounds: Collection[_Round] | None = None
) -> Steps[Volley]:
    """Takes the best attack each time, allowing for the chance that its target has fallen.

    A medic treats if that is what he would be advised. It leaves to the player an empty vehicle,
    and whatever would hit a friend. If `rounds` are given, it spends no others.
    """
    options, treatments, advice = {}, [], Advice(battle, battle.side)
    for unit in units:
        hurt = worst_first(battle, unit)
        if hurt and advice.proposal(advice.attacks(unit), hurt) is hurt[0]:
            treatments.append(Heal(unit.id, hurt[0].id))
            battle = fold(battle, [TreatmentBegun(unit.id, hurt[0].id)])
        else:
            options[unit.id] = _options(battle, unit, advice, rounds)
        yield
    plans, casualties, hits = [], Casualties(), 0.0

    def still_up(plan: Plan) -> float:
        return 1 - sum(casualties.fallen(shot.target) for shot in plan.shots) / len(plan.shots)

    while open_ := [option for of_a_unit in options.values() for option in of_a_unit]:
        _worth, plan = max(open_, key=lambda option: option[0] * still_up(option[1]))
        plans.append(plan)
        for shot in plan.shots:
            odds = effect_odds(shot.tables).items()
            harms = sum(p for effect, p in odds if harmed(shot.target, effect) != shot.target)
            hits += (1 - casualties.fallen(shot.target)) * harms
            casualties.shoot(battle, shot, 1)
        shooter = plan.attacker.id
        battle = fold(battle, [Attacked(shooter, plan.weapon.id, plan.aim, ())])
        options[shooter] = _options(battle, battle.units[shooter], advice, rounds)
        yield
    targets = {shot.target.id: shot.target for plan in plans for shot in plan.shots}
    return Volley(treatments, plans, hits, sum(map(casualties.fallen, targets.values())))


class VolleyUnderWay:
    """A volley that is being carried out. It throws no grenade that the player was not shown."""

    def __init__(self, shown: Volley) -> None:
        self._treatments, self._rest = list(shown.treatments), list(shown.plans)
        self._rounds = {(plan.attacker.id, plan.weapon.id) for plan in shown.plans}
        self.hurried = False  # The player has asked not to watch the dice.

    def next_order(self, battle: Battle, units: Sequence[Unit]) -> Attack | Heal | None:
        """Treats first. It then keeps to the plan while its targets stand, or else aims again."""
        on_course = self._rest and all(_holds(battle, plan) for plan in self._rest)
        if not (self._treatments or on_course):
            self._treatments, self._rest, *_sums = finish(volley(battle, units, self._rounds))
        if self._treatments:
            return self._treatments.pop(0)
        return self._rest.pop(0).order if self._rest else None


def _options(
    battle: Battle, unit: Unit, advice: Advice, rounds: Collection[_Round] | None
) -> list[tuple[float, Plan]]:
    plans = (
        plan
        for first in legal_attacks(battle, unit)
        if rounds is None
        or first.weapon.id not in unit.ammo
        or (unit.id, first.weapon.id) in rounds
        for plan in (first, *second_targets(battle, first))
    )
    return [(value, plan) for plan in plans if (value := advice.gain(plan)) > 0]


def _holds(battle: Battle, plan: Plan) -> bool:
    if any(battle.units[shot.target.id].is_out_since(shot.target) for shot in plan.shots):
        return False
    now = planned(battle, plan.order)
    return bool(now and now.aim == plan.aim and is_clean(now))
