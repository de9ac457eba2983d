"""T5: the four kinds of objective. Each says what scores, names its targets and checks itself.

A kind is `Held`, and scores in every turn, or is a `Feat`, which each unit scores once. Code that
needs to know more than that matches `Objective` exhaustively, so mypy finds it for a new kind.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import ClassVar, get_args

from msgspec import Struct

from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Localised
from firephase.rules.model.units import Side, Unit


class UnitList(Enum):
    """What a kind of objective takes as its `units`."""

    NONE = auto()
    ANY = auto()  # With none named, every unit counts.
    ONE_VEHICLE = auto()


class ObjectiveFlaw(Enum):
    """What keeps an objective from being played."""

    NEEDLESS_CELLS = auto()
    NEEDLESS_UNITS = auto()
    NO_CELLS = auto()
    NO_VEHICLE = auto()
    NO_SUCH_UNIT = auto()


class _Terms(Struct, frozen=True):
    """Something that scores `points` for its `sides`, on its `cells` or by its `units`."""

    kind: ClassVar[str]  # as files and JSON name it
    has_cells: ClassVar[bool]
    listing: ClassVar[UnitList]

    name: Localised = {}
    sides: tuple[Side, ...] = tuple(Side)
    points: int = 1
    cells: frozenset[Cell] = frozenset()
    units: tuple[str, ...] = ()

    def may_name(self, unit: Unit) -> bool:
        """Tells whether the unit could be among its `units`."""
        one_vehicle = self.listing is UnitList.ONE_VEHICLE
        return unit.is_vehicle if one_vehicle else self.listing is UnitList.ANY

    def targets(self, units: Iterable[Unit]) -> frozenset[Cell]:
        """Returns where it is: on its cells, or else wherever those that it names now stand."""
        return self.cells or frozenset(unit.at for unit in units if unit.id in self.units)

    def flaws(self, units: Iterable[Unit]) -> Iterator[ObjectiveFlaw]:
        """Yields what is wrong with it, in a scenario that has these units."""
        if self.has_cells != bool(self.cells):
            yield ObjectiveFlaw.NO_CELLS if self.has_cells else ObjectiveFlaw.NEEDLESS_CELLS
        named = [unit.is_vehicle for unit in units if unit.id in self.units] if self.units else []
        if self.listing is UnitList.NONE and self.units:
            yield ObjectiveFlaw.NEEDLESS_UNITS
        elif self.listing is UnitList.ONE_VEHICLE and (named != [True] or len(self.units) > 1):
            yield ObjectiveFlaw.NO_VEHICLE
        elif len(named) < len(self.units):
            yield ObjectiveFlaw.NO_SUCH_UNIT

    def recast(self, kind: "type[Objective]") -> "Objective":
        """Returns an objective of this kind on the same terms, less those that it does not take."""
        cells = self.cells if kind.has_cells else frozenset()
        units = () if kind.listing is UnitList.NONE else self.units
        return kind(self.name, self.sides, self.points, cells, units)


class Held(_Terms, frozen=True):
    """An objective that scores in every turn, for the side that alone holds it."""

    is_ground: ClassVar[bool] = False  # A scenario may say that only soldiers hold it.

    @abstractmethod
    def present(self, occupants: Mapping[Cell, Unit]) -> Iterable[Unit]:
        """Lists the units that are where they would have to be to hold it."""


class Feat(_Terms, frozen=True):
    """An objective that scores once for each of its units."""

    by_cost: ClassVar[bool] = False  # Where losses count by their cost, so do its points.

    @abstractmethod
    def scorer(self, unit: Unit) -> Side:
        """Returns the side that would get the points for this unit."""

    @abstractmethod
    def is_done(self, unit: Unit) -> bool:
        """Tells whether the unit scores as it now is."""


class Hold(Held, frozen=True):
    """A place, which is held by standing on its cells."""

    kind, has_cells, listing = "hold", True, UnitList.NONE
    is_ground = True

    def present(self, occupants: Mapping[Cell, Unit]) -> Iterable[Unit]:
        return [occupants[cell] for cell in self.cells.intersection(occupants)]


class Capture(Held, frozen=True):
    """A vehicle, which is held by the side whose crew is in it."""

    kind, has_cells, listing = "capture", False, UnitList.ONE_VEHICLE

    def present(self, occupants: Mapping[Cell, Unit]) -> Iterable[Unit]:
        return [unit for unit in occupants.values() if unit.id in self.units]


class Destroy(Feat, frozen=True):
    """Enemies, who score when they are killed or wrecked."""

    kind, has_cells, listing, by_cost = "destroy", False, UnitList.ANY, True

    def scorer(self, unit: Unit) -> Side:
        return unit.side.enemy

    def is_done(self, unit: Unit) -> bool:
        return unit.lost


class BreakThrough(Feat, frozen=True):
    """Cells, on which a side's units score when they reach them."""

    kind, has_cells, listing = "break-through", True, UnitList.ANY

    def scorer(self, unit: Unit) -> Side:
        return unit.side

    def is_done(self, unit: Unit) -> bool:
        return unit.active and unit.at in self.cells


Objective = Destroy | Hold | BreakThrough | Capture

KINDS: dict[str, type[Objective]] = {kind.kind: kind for kind in get_args(Objective)}
