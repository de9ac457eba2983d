"""The fire that is about to fall. No die is rolled: each unit keeps its expected share."""

from firephase.analysis.estimates.scenario_cache import ScenarioCache
from firephase.analysis.estimates.squads import SQUAD, in_the_field, nearest
from firephase.analysis.estimates.worth import Worth, condition
from firephase.rules.combat.melee import is_locked
from firephase.rules.combat.weapons import has_attack_left, ready_weapons
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.units import Unit
from firephase.rules.space.cover import gives_cover

Shares = dict[str, float]
"""By id, how much of each unit's present self is expected to be left."""

_ON_THE_MOVE = 0.7  # of an attack that needs a move first, since not every such move is made
_YET_TO_MOVE = 0.4  # of the answer to a unit that may still get out of its way


def own_fire(battle: Battle, cache: ScenarioCache, worth: Worth, shares: Shares) -> Shares:
    """Returns the shares after the attacks that the side on turn has left."""
    shares = shares.copy()
    targets = in_the_field(battle, battle.side.enemy)
    for unit in in_the_field(battle, battle.side):
        if has_attack_left(unit):
            moves = battle.phase is Phase.MOVE and not unit.spent
            _strike(battle, cache, unit, targets, worth, shares, moves=moves)
    return shares


def answer(battle: Battle, cache: ScenarioCache, worth: Worth, shares: Shares) -> Shares:
    """Returns the shares after the other side's next turn, if it has one."""
    if battle.turn >= battle.scenario.turns and battle.side is not battle.scenario.first:
        return shares
    after, targets = shares.copy(), in_the_field(battle, battle.side)
    for unit in in_the_field(battle, battle.side.enemy):
        _strike(battle, cache, unit.rested(), targets, worth, after, moves=True)
    for unit in targets if battle.phase is Phase.MOVE else ():
        if not unit.spent and unit.allowance:
            after[unit.id] += (1 - _YET_TO_MOVE) * (shares[unit.id] - after[unit.id])
    return after


def _strike(
    battle: Battle,
    cache: ScenarioCache,
    unit: Unit,
    targets: list[Unit],
    worth: Worth,
    shares: Shares,
    *,
    moves: bool,
) -> None:
    """Lets each of the unit's weapon slots take the target that has most to lose."""
    board, armament = cache.board, cache.armament(battle, unit)
    here, longest = board.bit(unit.at), cache.ranges[unit.type.id]
    locked = is_locked(battle, unit)
    reach = cache.reach(unit) if moves and not locked else here
    ready = {w.id for w in ready_weapons(battle, unit)} if locked or unit.fired else None
    best: dict[int, tuple[float, float, str]] = {}
    for target in nearest(targets, unit.at, SQUAD):
        origins = reach & board.lines_to(target.at, target.shape)[longest]
        if not origins:
            continue
        covered = cache.has_cover and gives_cover(battle, target.at, unit.at)
        stake = worth[target.id] * shares[target.id]
        for number, slot in enumerate(armament.against(target).slots):
            hardest = 0.0
            for bare, in_cover, radius, face, hull, weapon in slot:
                if bare <= hardest:
                    break
                places = (origins if radius else reach) & board.disc(target.at, radius)
                if places and face:
                    places &= board.sectors(target.at, target.facing)[face]
                if not places or (ready is not None and weapon not in ready):
                    continue
                aimed = not hull or board.wedge(unit.at, unit.facing) & board.bit(target.at)
                chance = 1 if places & here and aimed else _ON_THE_MOVE * (reach != here)
                hardest = max(hardest, chance * (in_cover if covered else bare))
            if hardest * stake > best.get(number, (0,))[0]:
                best[number] = (hardest * stake, hardest / condition(target), target.id)
    for _, loss, target_id in best.values():
        shares[target_id] *= 1 - loss * shares[unit.id]
