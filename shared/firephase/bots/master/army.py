"""The army that the master picks, and where he places it."""

from collections import Counter
from random import Random

from msgspec import structs

from firephase.analysis.win_chance.model import Assessment
from firephase.bots.weights import ARMIES
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Deploy, Placement
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import Side
from firephase.rules.referee import resolve
from firephase.rules.setup.armies import Allowance, Army, on_sale
from firephase.rules.setup.formation import formation
from firephase.rules.setup.recruiting import random_army

_SWAPS = 12


def best_army(allowance: Allowance, random: Random) -> Army:
    """Fits one of the master's favourites to the budget. With none on sale, it buys at random."""
    sold = {kind.id for kind in on_sale(allowance.rules, allowance.side)}
    choice = {
        points: armies
        for points, favourites in sorted(ARMIES.items())
        if (armies := [army for army in favourites if army.keys() <= sold])
    }
    if not choice:
        return random_army(allowance, random)
    # It cuts a larger army down, since a smaller one could grow past what the search can take.
    points = next((points for points in choice if points >= allowance.points), max(choice))
    return random_army(allowance, random, _in_proportion(allowance, random.choice(choice[points])))


def _in_proportion(allowance: Allowance, model: Army) -> Army:
    """Buys as many units as the allowance gives, of the model's types and proportions."""
    army, types = Counter[str](), allowance.rules.types
    while names := [name for name in model if allowance.can_add(army, types[name])]:
        army[min(names, key=lambda name: (army[name] + 0.5) / model[name])] += 1
    return army


def best_places(battle: Battle, side: Side, random: Random) -> tuple[Placement, ...]:
    """Takes the game's own proposal, and keeps each swap of two units that raises the chance."""
    best = formation(battle, side)
    carriers = {place.inside for place in best}
    free = [n for n, place in enumerate(best) if not place.inside and place.unit not in carriers]
    deployed = resolve(battle, side, Deploy(best)).battle
    enemy = Deploy(formation(deployed, side.enemy)) if deployed.preparing else None

    def advantage(places: tuple[Placement, ...]) -> float:
        after = resolve(battle, side, Deploy(places)).battle
        after = resolve(after, side.enemy, enemy).battle if enemy else after
        return Assessment(after).advantage(side)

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
