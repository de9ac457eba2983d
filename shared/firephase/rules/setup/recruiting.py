"""A sensible random army: the default of a player, of a bot and of the clock."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from firephase.rules.model.ruleset import Trait, UnitType
from firephase.rules.setup.armies import Allowance, Army, cost_of, on_sale

_DRAWS = 4  # of which the one that leaves fewest points is kept
_VEHICLE_SHARE = 0.6  # of the points: soldiers are needed to hold ground
_SQUAD = 3  # soldiers, who then want a commander and can use a medic, a gun or a lift


def random_army(
    allowance: Allowance,
    random: Random,
    holding: Army | None = None,
    among: Sequence[UnitType] = (),
) -> Army:
    """Returns a sound army that spends what it can, built round the units of `holding`.

    It buys from `among`, or else from all the types that are on sale.
    """
    sold = among or on_sale(allowance.rules, allowance.side)
    drawn = (_draw(allowance, random, Counter(holding), sold) for _ in range(_DRAWS))
    return max(drawn, key=lambda army: cost_of(allowance.rules, army))


def _draw(
    allowance: Allowance, random: Random, army: Counter[str], sold: Sequence[UnitType]
) -> Army:
    while kinds := [kind for kind in sold if allowance.can_add(army, kind)]:
        weights = [_wanted(allowance, army, kind) for kind in kinds]
        if army and not any(weights):
            break
        army[random.choices(kinds, weights if any(weights) else None)[0].id] += 1
    return dict(army)


def _wanted(allowance: Allowance, army: Counter[str], kind: UnitType) -> float:
    """Each one that the army has makes the next less wanted, which gives a mix."""
    rules, has = allowance.rules, army[kind.id]
    vehicles = {name: n for name, n in army.items() if rules.types[name].is_vehicle}
    squad = army.total() - sum(vehicles.values()) >= _SQUAD
    if Trait.COMMANDER in kind.traits:
        return 0.2 if has or not squad else 8
    if kind.traits & {Trait.MEDIC, Trait.CREW, Trait.GUN} or (kind.is_vehicle and not kind.weapons):
        return 0.3 if squad and not has else 0
    if not kind.is_vehicle:
        return len(kind.weapons) / (1 + has)  # more weapons make an all-round soldier
    spent = cost_of(rules, vehicles) + (kind.cost or 0)
    return 2 / (1 + has) if spent <= _VEHICLE_SHARE * allowance.points else 0
