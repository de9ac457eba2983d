"""The army that the master picks, and where he places it."""

from random import Random

from msgspec import structs

from firephase.bots.outlook import Outlook
from firephase.bots.weights import TYPE_VALUES
from firephase.rules.armies import Allowance, Army, on_sale
from firephase.rules.battle import Battle
from firephase.rules.formation import formation
from firephase.rules.orders import Deploy, Placement
from firephase.rules.recruiting import random_army
from firephase.rules.referee import resolve
from firephase.rules.refusals import Refusal
from firephase.rules.ruleset import UnitType
from firephase.rules.units import Side

_ARMIES = 40
_MOST_ALIKE = 6  # units of one type that an army is built round
_CHOOSINESS = 6  # the power of a type's value for its cost, by which it is drawn
_REPEATS = 0.97  # what each further unit of a type is worth, against the one before
_SWAPS = 12


def best_army(allowance: Allowance, random: Random) -> Army:
    """The one that it likes best of many, each built round some units of two types."""
    kinds, armies = on_sale(allowance.rules, allowance.side), []
    likings = [(_value(kind) / (kind.cost or 1)) ** _CHOOSINESS for kind in kinds]
    for _ in range(_ARMIES):
        core: dict[str, int] = {}
        for kind in random.choices(kinds, likings, k=2) if kinds else ():
            for _ in range(random.randint(1, _MOST_ALIKE)):
                if allowance.can_add(core, kind):
                    core[kind.id] = core.get(kind.id, 0) + 1
        armies.append(random_army(allowance, random, core))
    return max(armies, key=lambda army: _liking(allowance, army))


def _value(kind: UnitType) -> float:
    return TYPE_VALUES.get(kind.id, kind.cost or 0)


def _liking(allowance: Allowance, army: Army) -> float:
    return sum(
        _value(allowance.rules.types[name]) * _REPEATS**before
        for name, count in army.items()
        for before in range(count)
    )


def best_places(battle: Battle, side: Side, random: Random) -> tuple[Placement, ...]:
    """The game's own proposal, with each swap of two units that raises the win chance."""
    best = formation(battle, side)
    carriers = {place.inside for place in best}
    free = [n for n, place in enumerate(best) if not place.inside and place.unit not in carriers]
    deployed = resolve(battle, side, Deploy(best)).battle
    enemy = Deploy(formation(deployed, side.enemy)) if deployed.preparing else None

    def advantage(places: tuple[Placement, ...]) -> float:
        after = resolve(battle, side, Deploy(places)).battle
        after = resolve(after, side.enemy, enemy).battle if enemy else after
        return Outlook(after).advantage(side)

    most = advantage(best)
    for _ in range(_SWAPS if len(free) > 1 else 0):
        places, (a, b) = list(best), random.sample(free, 2)
        places[a] = structs.replace(best[b], unit=best[a].unit)
        places[b] = structs.replace(best[a], unit=best[b].unit)
        try:
            if (found := advantage(tuple(places))) > most:
                best, most = tuple(places), found
        except Refusal:  # a vehicle cannot stand there
            continue
    return best
