"""What the enemy's next turn can do to a unit, where it stands or on any other cell.

`stances` finds where each enemy can fire from, `weapon_lines` what his weapons reach from there,
and `attacks` what they would roll against. `chances` adds the wounds up, and `threat_map` puts it
together. docs/rules.md says what is exact and what is an upper bound.
"""

from fractions import Fraction

from firephase.analysis.threat.threat_map import Threat, ThreatMap
from firephase.rules.combat.weapons import attackers
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Unit
from firephase.rules.space.sweep import finish
from firephase.rules.turns import as_turn_begins

__all__ = ["Threat", "ThreatMap", "attackers_in_place", "threat", "threat_to"]


def threat(battle: Battle, unit: Unit) -> Fraction:
    """Returns the chance that the enemy's next turn puts the unit out of action.

    Each enemy is taken to make his best move and attack on it. That is exact for one enemy
    soldier. For a unit that is out of action already, it is the chance that it is lost.
    """
    return threat_to(battle, unit).chance


def threat_to(battle: Battle, unit: Unit) -> Threat:
    """Returns the chance that `threat` gives, with the enemies who make it up."""
    threats = ThreatMap(battle, unit, in_place=True)
    finish(threats.steps())
    return threats.where_it_stands()


def attackers_in_place(battle: Battle, unit: Unit) -> list[Unit]:
    """Lists the enemies who could attack the unit in their next turn, without moving."""
    return attackers(as_turn_begins(battle, unit.side.enemy), unit)
