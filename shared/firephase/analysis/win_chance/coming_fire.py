"""The fire that is about to fall. No die is rolled: each unit keeps its expected share."""

from firephase.analysis.estimates.casualties import Shares
from firephase.analysis.estimates.fire import FireEstimate, Shooter, on_the_move
from firephase.analysis.estimates.squads import in_the_field
from firephase.analysis.estimates.worth import Worth, condition
from firephase.rules.combat.weapons import has_attack_left
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.units import Unit

_ON_THE_MOVE = 0.7  # of an attack that needs a move first, since not every such move is made
_YET_TO_MOVE = 0.4  # of the answer to a unit that may still get out of its way


def own_fire(battle: Battle, worth: Worth, shares: Shares) -> Shares:
    """Returns the shares after the attacks that the side on turn has left."""
    moving = battle.phase is Phase.MOVE
    shooters = [
        on_the_move(battle, unit) if moving and not unit.spent else Shooter(unit, 0)
        for unit in in_the_field(battle, battle.side)
        if has_attack_left(unit)
    ]
    return _after(battle, shooters, in_the_field(battle, battle.side.enemy), worth, shares)


def answer(battle: Battle, worth: Worth, shares: Shares) -> Shares:
    """Returns the shares after the other side's next turn, if it has one."""
    if battle.has_last_word:
        return shares
    shooters = [on_the_move(battle, u.rested()) for u in in_the_field(battle, battle.side.enemy)]
    after = _after(battle, shooters, targets := in_the_field(battle, battle.side), worth, shares)
    for unit in targets if battle.phase is Phase.MOVE else ():
        if not unit.spent and unit.allowance:
            after[unit.id] += (1 - _YET_TO_MOVE) * (shares[unit.id] - after[unit.id])
    return after


def _after(
    battle: Battle, shooters: list[Shooter], targets: list[Unit], worth: Worth, shares: Shares
) -> Shares:
    """Lets each weapon slot in turn take the target that has most to lose."""
    shares, fire = shares.copy(), FireEstimate(battle, shooters, _ON_THE_MOVE)
    in_sights: list[list[tuple[float, Unit]]] = [[] for _ in fire.owners]
    for target in targets if shooters else ():
        for slot, loss in fire.losses(target).items():
            in_sights[slot].append((loss, target))
    for shooter, shots in zip(fire.owners, in_sights, strict=True):
        if shots:
            loss, target = max(shots, key=lambda s: s[0] * worth[s[1].id] * shares[s[1].id])
            shares[target.id] *= 1 - loss / condition(target) * shares[shooter]
    return shares
