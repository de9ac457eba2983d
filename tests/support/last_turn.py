"""A round in which the Empire moves, takes a move back, scores and shoots the commander."""

from firephase import Attack, Cell, EndPhase, Move, Side, Undo
from tests.support.screen import position

at = Cell.named
FIELD = position(
    "C steel-commander B5 damage = 1",
    "R steel-smg-gunner B7",
    "r empire-rifleman L5",
    "s empire-sniper N1",
    "h empire-medic R8",
    extra='[[objectives]]\nkind = "hold"\nname = "well"\ncells = ["K5"]',
)
ROUND = [
    (Side.STEEL, EndPhase()),
    (Side.STEEL, EndPhase()),
    (Side.EMPIRE, Move("h", at("R7"))),
    (Side.EMPIRE, Undo()),
    (Side.EMPIRE, Move("r", at("K5"))),
    (Side.EMPIRE, EndPhase()),
    (Side.EMPIRE, Attack("r", "sand-wasp", ("C",))),
    (Side.EMPIRE, EndPhase()),
]
