"""Losing a campaign's battle well: when to give the sector up, and getting the men out first."""

from itertools import islice

from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import SQUAD, in_the_field, nearest, reach_of
from firephase.analysis.win_chance.model import win_chance
from firephase.bots.evaluation.sparing import rank_to_spare
from firephase.bots.evaluation.threat_map import ThreatMap
from firephase.bots.weights import Weights
from firephase.rules.aftermath import TURNS_FOR_MERIT, Aftermath, under_fire
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Ended, Ending
from firephase.rules.model.orders import Move
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.moving import after_move, move_along
from firephase.rules.movement.routes import can_move

_CLOSER_LOOKS = 8  # places that the rules are asked about, for one man


def is_hopeless(battle: Battle, side: Side, weights: Weights) -> bool:
    """Tells whether the chance of the sector is worth less than those whom leaving would save."""
    war = battle.war
    if not war or war.at_last_battle or battle.turn < TURNS_FOR_MERIT:
        return False
    if (chance := win_chance(battle, side)) >= weights.most_given_up:
        return False
    reports = Aftermath(battle, Ended(side.enemy, Ending.WITHDREW)).reports()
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
    cache, reach = cache_of(battle.scenario), reach_of(battle, man)
    enemies = nearest(in_the_field(battle, man.side.enemy), man.at, SQUAD)
    danger = ThreatMap(battle, cache, [(e, cache.board.bit(e.at)) for e in enemies], 1).to(man)
    places = [(at, facing) for at, ways in reach.places.items() if at != man.at for facing in ways]
    places.sort(key=lambda place: sum(danger[place].values()))
    for route in islice((reach.route(*place) for place in places), _CLOSER_LOOKS):
        moved = after_move(battle, man, route)
        if not under_fire(moved, moved.units[man.id]):
            return move_along(man, route)
    return None
