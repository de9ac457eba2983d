"""The cells that one unit's attacks reach, from any of the cells where he may stand."""

from operator import itemgetter

from firephase.analysis.estimates.attacks import Armament, AttackEstimate, Matchup
from firephase.analysis.estimates.board import Board
from firephase.rules.model.geometry import Face
from firephase.rules.model.ruleset import Kind
from firephase.rules.model.shapes import Shape
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import CellSet

_FEARED = (Kind.GRENADE, Kind.FLAME)

Reaching = tuple[float, float, CellSet, Face | None, int]
"""An attack's loss, its loss in cover, the cells that it reaches, the face it needs, its range."""


class Shooter:
    """A unit who may fire from anywhere in `area`. Only terrain blocks his lines.

    If he cannot turn, `hull_arc` holds the cells at which his hull weapons point.
    """

    def __init__(
        self,
        board: Board,
        armament: Armament,
        longest: int,
        area: CellSet,
        hull_arc: CellSet | None,
    ) -> None:
        self._armament, self.area = armament, area
        self._board, self._longest, self._hull_arc = board, longest, hull_arc
        self._cells = list(board.cells(area))
        self.may_move = len(self._cells) > 1
        self._zones: dict[tuple[int, Shape], CellSet] = {}
        self._slots: dict[tuple[Matchup, float], list[list[Reaching]]] = {}

    def slots(self, victim: Unit, area_fear: float) -> list[list[Reaching]]:
        """Lists each weapon slot's attacks on the victim, the most feared first.

        Grenades and flame count `area_fear` times.
        """
        matchup = self._armament.against(victim)
        if (slots := self._slots.get((matchup, area_fear))) is None:
            slots = self._slots[matchup, area_fear] = []
            for slot in matchup.slots:
                attacks = [self._reaching(attack, victim.shape, area_fear) for attack in slot]
                slots.append(sorted(attacks, key=itemgetter(0), reverse=True))
        return slots

    def widest_zone(self, shape: Shape) -> CellSet:
        """Returns an area that holds every cell on which he could attack a victim of this shape."""
        return self.area | self._zone(self._longest, shape)

    def _reaching(self, attack: AttackEstimate, shape: Shape, area_fear: float) -> Reaching:
        bare, in_cover, radius, face, hull, weapon = attack
        fear = area_fear if weapon and self._armament.weapons[weapon].kind in _FEARED else 1
        zone = self._zone(radius, shape) if radius else self.area
        if hull and self._hull_arc is not None:
            zone &= self._hull_arc
        return bare * fear, in_cover * fear, zone, face, radius

    def _zone(self, radius: int, shape: Shape) -> CellSet:
        if (zone := self._zones.get((radius, shape))) is None:
            zone, view = 0, self._board.view
            for at in self._cells:
                zone |= view(at, shape)[radius]
            self._zones[radius, shape] = zone
        return zone
