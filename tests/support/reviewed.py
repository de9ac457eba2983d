"""A battle of one turn, which Steel wins by stepping on to the well."""

from firephase import EndPhase, Side
from tests.support.logs import begun, give

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE
LAST_TURN = """
turns = 1
map = "......#......"
units = [
  { id = "s", type = "steel-smg-gunner", side = "steel", at = "D1" },
  { id = "e", type = "empire-rifleman", side = "empire", at = "M1" },
]
objectives = [{ kind = "hold", name = "the well", cells = ["F1"] }]
"""


def walked_away(*moves):
    log = begun(scenario=LAST_TURN)
    for order in (*moves, EndPhase(), EndPhase()):
        give(log, STEEL, order)
    return give(give(log, EMPIRE, EndPhase()), EMPIRE, EndPhase())
