"""A bot's choices in a campaign: where to fight, and when and how to give a sector up."""

from itertools import islice
from random import Random

from firephase.analysis.estimates.fire import FireEstimate, in_place
from firephase.analysis.estimates.squads import SQUAD, in_the_field, nearest, reach_of
from firephase.analysis.win_chance.model import win_chance
from firephase.bots.evaluation.goals import rank_to_spare
from firephase.bots.weights import Weights
from firephase.rules.aftermath import TURNS_FOR_MERIT, aftermath_of, under_fire
from firephase.rules.legal import default_order
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import Sector
from firephase.rules.model.events import Ended, Ending
from firephase.rules.model.orders import Move, PickSector
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.moving import after_move, move_along
from firephase.rules.movement.routes import can_move
from firephase.rules.referee import resolve
from firephase.rules.setup.proposals import stake
from firephase.rules.setup.sectors import war_of


def best_sector(battle: Battle, side: Side, weights: Weights, random: Random) -> Sector:
    """Weighs what each side would win there by its chance, blurred so that no two wars go alike."""
    war = war_of(battle)

    def promise(sector: Sector) -> float:
        chance = win_chance(_opening(battle, side, sector), side)
        won, lost = (weights.field + stake(war, each, sector) for each in (side, side.enemy))
        return random.gauss(chance * won - (1 - chance) * lost, weights.whim)

    first, *others = war.open_sectors
    return max(war.open_sectors, key=promise) if others else first


def _opening(battle: Battle, side: Side, sector: Sector) -> Battle:
    """Returns turn 1 in the sector, if both sides muster and deploy as the game proposes."""
    battle = resolve(battle, side, PickSector(sector.id)).battle
    while battle.preparing and (due := battle.to_act):
        battle = resolve(battle, due, default_order(battle)).battle
    return battle


_CLOSER_LOOKS = 8  # places that the rules are asked about, for one man


def is_hopeless(battle: Battle, side: Side, weights: Weights) -> bool:
    """Tells whether the chance of the sector is worth less than those whom leaving would save."""
    war = battle.war
    if not war or war.at_last_battle or battle.turn < TURNS_FOR_MERIT:
        return False
    if (chance := win_chance(battle, side)) >= weights.most_given_up:
        return False
    reports = aftermath_of(battle, Ended(side.enemy, Ending.WITHDREW)).reports()
    saved = (war.fighters[report.unit] for report in reports if not report.fate.is_final)
    return chance < weights.life * sum(1 + one.rank for one in saved if one.side is side)


def pull_out(battle: Battle, side: Side) -> Move | None:
    """Returns a move that takes a man out of fire, if there is one. Veterans go first."""
    men = [u for u in in_the_field(battle, side) if not (u.is_vehicle or u.spent)]
    for man in sorted(men, key=lambda man: -rank_to_spare(battle, man))[:SQUAD]:
        if can_move(battle, man) and under_fire(battle, man) and (move := _to_shelter(battle, man)):
            return move
    return None


def _to_shelter(battle: Battle, man: Unit) -> Move | None:
    reach = reach_of(battle, man)
    enemies = nearest(in_the_field(battle, man.side.enemy), man.at, SQUAD)
    exposure = FireEstimate(battle, [in_place(battle, enemy) for enemy in enemies]).to(man)
    places = [(at, facing) for at, ways in reach.places.items() if at != man.at for facing in ways]
    places.sort(key=lambda place: sum(exposure.at(*place).values()))
    for route in islice((reach.route(*place) for place in places), _CLOSER_LOOKS):
        moved = after_move(battle, man, route)
        if not under_fire(moved, moved.units[man.id]):
            return move_along(man, route)
    return None
