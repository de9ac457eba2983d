"""What the enemy's next turn can do to a unit, where it stands or on any other cell.

`stances` finds where each enemy can fire from, `weapon_lines` what his weapons reach from there,
`attacks` what they would roll against, and `chances` adds the wounds up. docs/rules.md says what
is exact and what is an upper bound.
"""

from firephase.rules.threat.sweep import Steps
from firephase.rules.threat.threat_map import Attacker, Threat, ThreatMap, threat, threat_to

__all__ = ["Attacker", "Steps", "Threat", "ThreatMap", "threat", "threat_to"]
