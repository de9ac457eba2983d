"""What each enemy is worth as a target, by how far his loss would move the win chance."""

from firephase.bots.drafts import Draft
from firephase.bots.worth import Worth, condition
from firephase.rules.battle import Battle

_MOSTLY_GONE = 0.6  # of a target is left, below which he is weighed by sparing him
_REMNANT = 0.1  # or else by leaving so much of him


def by_stakes(battle: Battle, worth: Worth, trust: float) -> Worth:
    """`worth` for the side that is firing, with `trust` of the enemies' total shared out anew.

    The total stays, so that a shot is still weighed fairly against a treatment or a grenade.
    """
    fired, side = Draft(battle).fired(worth), battle.side
    outlook, shares = fired.outlook(), fired.toll.shares
    expected, stakes = outlook.advantage(side, shares), {}
    for enemy in battle.force(side.enemy):
        if enemy.active and not enemy.inside:
            left = 1 if shares[enemy.id] < _MOSTLY_GONE else _REMNANT
            gain = outlook.advantage(side, shares | {enemy.id: left}) - expected
            stakes[enemy.id] = max(0, gain / (shares[enemy.id] - left)) / condition(enemy)
    if not (total := sum(stakes.values())):
        return worth
    scale = sum(worth[enemy] for enemy in stakes) / total
    return worth | {e: (1 - trust) * worth[e] + trust * scale * s for e, s in stakes.items()}
