"""The cells that one unit's attacks reach, from any of the cells where he may stand."""

from functools import reduce
from operator import itemgetter, or_
from typing import NamedTuple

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

Slots = list[tuple[int, list[Reaching]]]
"""Each weapon slot's number and its attacks, the most feared first."""


class Threat(NamedTuple):
    """Where a shooter can harm one victim, and with which attacks."""

    zone: CellSet
    slots: Slots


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
        self._zones: dict[tuple[int, Shape], CellSet] = {}
        self._threats: dict[tuple[Matchup, float], Threat] = {}

    def threat_to(self, victim: Unit, area_fear: float) -> Threat:
        """Returns his attacks on the victim. Grenades and flame count `area_fear` times."""
        matchup = self._armament.against(victim)
        if (threat := self._threats.get((matchup, area_fear))) is None:
            zone, slots = 0, []
            for number, slot in enumerate(matchup.slots):
                attacks = [self._reaching(attack, victim.shape, area_fear) for attack in slot]
                if attacks := [attack for attack in attacks if attack[0]]:
                    slots.append((number, sorted(attacks, key=itemgetter(0), reverse=True)))
                    zone = reduce(or_, map(itemgetter(2), attacks), zone)
            threat = self._threats[matchup, area_fear] = Threat(zone, slots)
        return threat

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
