"""What the enemy's next turn can do to a unit, where it stands or on any other cell.

`stances` finds where each enemy can fire from, `weapon_lines` what his weapons reach from there,
`attacks` what they would roll against, and `chances` adds the wounds up. docs/rules.md says what
is exact and what is an upper bound.
"""

from collections import deque
from fractions import Fraction
from typing import TYPE_CHECKING

from firephase.analysis.threat.answers import Attacker, Threat
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Unit
from firephase.rules.space.sweep import Steps

if TYPE_CHECKING:
    from firephase.analysis.threat.threat_map import ThreatMap

__all__ = ["Attacker", "Steps", "Threat", "threat", "threat_map_of", "threat_to"]


def threat(battle: Battle, unit: Unit) -> Fraction:
    """The chance that the enemy's next turn puts the unit out of action.

    Each enemy is taken to make his best move and attack on it. That is exact for one enemy
    soldier. For a unit that is out of action already, it is the chance that it is lost.
    """
    return threat_to(battle, unit).chance


def threat_to(battle: Battle, unit: Unit) -> Threat:
    """The same, with the enemies who make it up."""
    threats = threat_map_of(battle, unit, in_place=True)
    deque(threats.steps(), maxlen=0)
    return threats.where_it_stands()


def threat_map_of(battle: Battle, unit: Unit, *, in_place: bool = False) -> "ThreatMap":
    """A new one. Its modules are imported only now, so that no first frame waits for them."""
    from firephase.analysis.threat.threat_map import ThreatMap

    return ThreatMap(battle, unit, in_place=in_place)
