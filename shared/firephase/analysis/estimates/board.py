"""What can be seen from each cell of a map, past terrain alone, and the figures round each cell.

The rules sweep the lines and draw the figures once. Here they are only looked up and moved about,
so that a bot can weigh many places with one operation on sets of cells.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache, partial, reduce
from operator import or_
from typing import TypeVar

from msgspec import Struct

from firephase.rules.model.geometry import Face, Shape, in_wedge, sector, terrain_blockers, within
from firephase.rules.model.grid import Cell, Facing, Map, Terrain
from firephase.rules.space.cell_sets import HERE, CellSet, CellSets
from firephase.rules.space.cover import Sides, sides_towards
from firephase.rules.space.lines_of_fire import with_answering_lines
from firephase.rules.space.sweep import Lines, finish, sweep, turned_round

_Label = TypeVar("_Label")
_REMEMBERED_BITS = 1 << 25  # A small map's every answer fits, and a large one's take a few MB.
_DIGITS = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


class View(dict[int, CellSet]):
    """The cells that are joined to one cell by a line of fire: all in `seen`, and by range."""

    def __init__(self, figures: "_Figures", centre: Cell, seen: CellSet) -> None:
        self._figures, self._centre, self.seen = figures, centre, seen

    def __missing__(self, radius: int) -> CellSet:
        cells = self[radius] = self.seen & self._figures.disc(self._centre, radius)
        return cells


class Terms(Struct, frozen=True, cache_hash=True):  # It is the key of the bots' hottest loop.
    """What an attack needs of the cell that it is made from. An overrun has a `radius` of 0."""

    radius: int
    face: Face | None = None  # It must be in this sector of a vehicle.
    in_the_open: bool = False  # The target must have no cover from it.
    blast: int = 0  # It may be aimed so far beside the target.
    at_hand: int = 0  # It needs no line from so near.
    shooter: Shape = Shape.SQUARE  # By H3 he has a line to whoever sees this shape of his.


class Origins(dict[Terms, CellSet]):
    """The cells from which a unit on one cell can be attacked, by the attack's terms.

    A vehicle has a `facing`. A soldier has cover from the cells of `covered`.
    """

    def __init__(self, board: "Board", cell: Cell, facing: Facing | None, covered: CellSet) -> None:
        self._board, self._cell, self._facing, self._covered = board, cell, facing, covered
        self._shape = Shape.SQUARE if facing else Shape.DIAMOND
        self.target = board.bit(cell)

    def __missing__(self, terms: Terms) -> CellSet:
        board, radius, shooter = self._board, terms.radius, terms.shooter
        cells = board.disc(self._cell, terms.at_hand) if terms.at_hand else self.target
        lines = board.lines_to(self._cell, self._shape, shooter)
        cells |= radius and lines[radius]
        for aim in board.cells(lines[terms.blast] & board.aims) if terms.blast else ():
            cells |= board.lines_to(aim, Shape.DIAMOND, shooter)[radius]
        if terms.face and self._facing:
            cells &= board.sectors(self._cell, self._facing)[terms.face]
        if terms.in_the_open:
            cells &= ~self._covered
        self[terms] = cells
        return cells


class Board:
    """A map's lines and figures, out to a `horizon` from each cell. `mutual` is for rule H3.

    `view(origin, shape)` holds the cells on which a shooter of any shape may see a target of that
    one, and `lines_to(target, shape, shooter)` those from which such a shooter sees it. `disc`,
    `wedge` and `sectors` may spill over the map's edge, on to bits that belong to no cell. All of
    them remember their answers.
    """

    def __init__(self, map_: Map, horizon: int, mutual: bool = False) -> None:
        self.horizon, across, down = horizon, min(horizon, map_.width), min(horizon, map_.height)
        sets = CellSets(map_, margin=across + 1)
        self.bit, self.area, self.cells = sets.bit, sets.of, sets.cells
        self.aims = sets.all ^ sets.of_terrain(Terrain.WALL)  # where a grenade can land
        figures = _figures_of(across, down, sets.stride)
        self.beyond = figures.beyond
        lines = finish(sweep(sets, sets.all, horizon, terrain_blockers(map_)))

        @cache
        def by_cell(shape: Shape, shooter: Shape, incoming: bool) -> _LinesByCell:
            own = lines[shape]
            seen = with_answering_lines(sets, own, lines[shooter]) if mutual else own
            return _LinesByCell(sets, figures, turned_round(sets, seen) if incoming else seen)

        def view(origin: Cell, shape: Shape) -> View:
            return by_cell(shape, Shape.SQUARE, False).view(origin)

        def lines_to(target: Cell, shape: Shape, shooter: Shape) -> View:
            return by_cell(shape, shooter if mutual else shape, True).view(target)

        self.remembered = _REMEMBERED_BITS // (sets.stride * map_.height)
        remembered = lru_cache(maxsize=self.remembered)
        self.view, self.lines_to = remembered(view), remembered(lines_to)
        self.disc, self.wedge = remembered(figures.disc), remembered(figures.wedge)
        self.sectors = remembered(figures.sectors)


class _Figures:
    """Figures that reach so far `across` and `down`, for sets whose rows are `stride` bits."""

    def __init__(self, across: int, down: int, stride: int) -> None:
        self.across, self.down, self._stride = across, down, stride
        self._centre = down * stride + across
        self._discs = cache(lambda r: self._draw(lambda at: within(HERE, at, r), r)[True])
        self._wedges = cache(lambda f: self._draw(partial(in_wedge, HERE, f.offset))[True])
        self._sectors = cache(lambda facing: self._draw(partial(sector, HERE, facing)))
        self._beyond = cache(lambda: self._draw(sides_towards))

    def disc(self, centre: Cell, radius: int) -> CellSet:
        return self.place(self._discs(radius), centre)

    def wedge(self, origin: Cell, facing: Facing) -> CellSet:
        return self.place(self._wedges(facing), origin)

    def sectors(self, vehicle: Cell, facing: Facing) -> dict[Face, CellSet]:
        return {face: self.place(cells, vehicle) for face, cells in self._sectors(facing).items()}

    def beyond(self, cell: Cell, wanted: Callable[[Sides], bool]) -> CellSet:
        """H1: returns the cells to which this one turns any `wanted` sides."""
        figures = (figure for sides, figure in self._beyond().items() if wanted(sides))
        return self.place(reduce(or_, figures, 0), cell)

    def place(self, figure: CellSet, cell: Cell) -> CellSet:
        by = cell[1] * self._stride + cell[0] - self._centre
        return figure << by if by >= 0 else figure >> -by

    def _draw(
        self, label: Callable[[Cell], _Label], radius: int | None = None
    ) -> dict[_Label, CellSet]:
        """Divides the offsets from the centre, out to `radius` at least, by their labels."""
        across, down = (min(limit, radius or limit) for limit in (self.across, self.down))
        figures = defaultdict[_Label, CellSet](int)
        for y in range(-down, down + 1):
            for x in range(-across, across + 1):
                figures[label(Cell(x, y))] |= 1 << (self._centre + y * self._stride + x)
        return figures


_figures_of = lru_cache(maxsize=4)(_Figures)  # Drawing takes 15 ms, and maps share their sizes.


class _LinesByCell:
    """A sweep's result, which has the origins for each offset, read the other way about."""

    def __init__(self, sets: CellSets, figures: _Figures, lines: Lines) -> None:
        self._sets, self._figures = sets, figures
        across, down = (range(-limit, limit + 1) for limit in (figures.across, figures.down))
        origins = [lines.get((dx, dy), 0) for dy in down for dx in across][::-1]
        self._size = sets.stride * sets.height // 8 + 1
        self._bytes = b"".join([cells.to_bytes(self._size, "little") for cells in origins])
        self._rows = [slice(n, n + len(across)) for n in range(0, len(origins), len(across))]
        self._gap = b"0" * (sets.stride - len(across))

    def view(self, cell: Cell) -> View:
        """Picks the cell's bit out of each offset's set, and reads them as one binary number."""
        byte, bit = divmod(self._sets.number(cell), 8)
        digits = self._bytes[byte :: self._size].translate(_DIGITS[bit])
        offsets = int(self._gap.join([digits[row] for row in self._rows]), 2)
        return View(self._figures, cell, self._figures.place(offsets, cell))


board_of = lru_cache(maxsize=4)(Board)  # A sweep takes as long as a small battle does.
