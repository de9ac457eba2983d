"""The threat on the map: a band on each cell, and one enemy's zone."""

from firephase.rules.model.grid import Cell
from firephase_client.play.forecasts.threats import Band, EnemyZone, Survey
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.map.marks import BANDS, ENEMY_FIRE, ENEMY_MOVE, REACH, Mark

_BEYOND_REACH = [Mark(f"{mark.ink}-sign", mark.sign) for mark in BANDS]


def with_threat(
    backdrop: Backdrop,
    survey: Survey | None,
    everywhere: dict[Cell, Band] | None,
    enemy: EnemyZone | None,
) -> Backdrop:
    """The cells marked as in reach are graded. An enemy's zone takes the place of the far bands."""
    bands = survey.in_reach if survey else {}
    graded = {c: BANDS[band] for c, band in bands.items() if backdrop.zone.get(c) is REACH}
    if enemy:
        signs = dict.fromkeys(enemy.attacks, ENEMY_FIRE) | dict.fromkeys(enemy.moves, ENEMY_MOVE)
    else:
        far = (everywhere or {}).items()
        signs = {cell: _BEYOND_REACH[band] for cell, band in far if cell not in graded}
    return backdrop._replace(zone={**backdrop.zone, **graded}, signs=signs)
