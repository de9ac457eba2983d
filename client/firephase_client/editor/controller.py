"""The editor's cursor and brush, and what each key does to the document."""

from collections.abc import Set
from dataclasses import replace

from firephase.files.battlefields import MAX_UNITS
from firephase.locales import _
from firephase.rules.model.geometry import rectangle
from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Unit
from firephase_client.editor import edits
from firephase_client.editor.brushes import (
    Brush,
    Mirror,
    ObjectiveBrush,
    UnitBrush,
    brushes,
    line,
    patch,
    stroked,
)
from firephase_client.editor.document import Document
from firephase_client.editor.faults import side_effects
from firephase_client.play.cursor import after


class Editor:
    """The cursor and the brush over a document.

    At most one thing is under way: the pen is down, a corner is set, or a unit is carried.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self.cell = Cell(self.scenario.map.width // 2, self.scenario.map.height // 2)
        self.brush: Brush = Terrain.FOREST
        self.unit_brush: UnitBrush | None = None  # the last one taken, which stays at hand
        self.mirror = Mirror.OFF
        self.pen_down = False
        self.corner: Cell | None = None
        self.carried: Unit | None = None
        self.notice = ""  # shown in place of the hint, until the next key
        self._stroke_begun = False

    # What there is to see

    @property
    def scenario(self) -> Scenario:
        return self.document.scenario

    @property
    def here(self) -> list[Unit]:
        """Returns the units on the cursor's cell, with a vehicle before its passengers."""
        here = (unit for unit in self.scenario.units if unit.at == self.cell)
        return sorted(here, key=lambda unit: bool(unit.inside))

    @property
    def brushes(self) -> list[Brush]:
        return brushes(self.scenario, self.unit_brush)

    @property
    def draws(self) -> bool:
        """Tells whether the brush covers cells, and so has a pen, rectangles and a fill."""
        if isinstance(self.brush, ObjectiveBrush):
            return self.scenario.objectives[self.brush.index].has_cells and not self.carried
        return not (isinstance(self.brush, UnitBrush) or self.carried)

    @property
    def busy(self) -> bool:
        """Tells whether something is under way, which `stop` would end."""
        return bool(self.pen_down or self.corner or self.carried)

    @property
    def pending(self) -> set[Cell]:
        """Returns the cells that Enter would cover, and their images."""
        cells = rectangle(self.corner or self.cell, self.cell)
        return cells | self.mirror.of(self.scenario.map, cells) if self.draws else set()

    def seat_for(self, unit: Unit | UnitBrush) -> Unit | None:
        """Returns the vehicle under the cursor, if it has a free seat for this soldier."""
        kind = unit.type if isinstance(unit, Unit) else self.scenario.ruleset.types[unit.type_id]
        if not (here := self.here) or kind.is_vehicle or here[0].side is not unit.side:
            return None
        return here[0] if len(here) <= here[0].type.seats else None

    # The cursor and the brush

    def point(self, cell: Cell) -> None:
        """Goes to the cell, or to the nearest on the map. The pen draws on the way."""
        map_, before = self.scenario.map, self.cell
        self.cell = Cell(max(0, min(map_.width - 1, cell.x)), max(0, min(map_.height - 1, cell.y)))
        if self.pen_down:
            self._stroke(line(before, self.cell))

    def take(self, brush: Brush) -> None:
        """Takes up the brush. A rectangle that is begun may be finished with it."""
        corner = self.corner
        self.stop()
        self.brush = brush
        self.corner = corner if self.draws else None
        if isinstance(brush, UnitBrush):
            self.unit_brush = brush

    def next_brush(self, step: int) -> None:
        """Takes the next brush round the list, or with a `step` of -1 the one before."""
        self.take(after(self.brush, self.brushes[::step]))

    def next_mirror(self) -> None:
        """Goes round the ways of mirroring."""
        self.mirror = after(self.mirror, list(Mirror))

    def stop(self) -> None:
        """Lifts the pen, forgets the corner, and leaves a carried unit where it was."""
        self.pen_down, self.corner, self.carried, self._stroke_begun = False, None, None, False

    # Changes

    def change(self, scenario: Scenario) -> None:
        """Makes a change that is one step to undo, and notes any effect on an objective."""
        self.notice = " ".join(side_effects(self.scenario, scenario)) or self.notice
        self.document.change(scenario)
        self._settle()

    def undo(self) -> None:
        self.document.undo()
        self._settle()

    def redo(self) -> None:
        self.document.redo()
        self._settle()

    def give_up(self) -> None:
        """Throws the unsaved changes away."""
        self.document.give_up()
        self._settle()

    def apply(self) -> None:
        """Acts on Enter or a click. A unit is picked up, unless the brush would mark it."""
        brush, here = self.brush, self.here
        if self.carried:
            self._put(self.carried)
        elif self.corner:
            self._cover(rectangle(self.corner, self.cell))
        elif isinstance(brush, ObjectiveBrush) and not self.draws:
            self._name(brush.index)
        elif isinstance(brush, UnitBrush) and (not here or self.seat_for(brush)):
            self._add(brush)
        elif here and not isinstance(brush, ObjectiveBrush):
            self.stop()
            self.carried = here[0]
        else:
            self._cover({self.cell})

    def toggle_pen(self) -> None:
        """Lowers or lifts the pen. All that it draws while it is down is one step to undo."""
        down = not self.pen_down
        self.stop()
        self.pen_down = down
        self.point(self.cell)

    def set_corner(self) -> None:
        """Begins a rectangle."""
        self.stop()
        self.corner = self.cell

    def fill(self) -> None:
        """Covers the patch of like ground that the cursor is on."""
        self._cover(patch(self.scenario.map, self.cell))

    def erase(self) -> None:
        """Clears the begun rectangle, or else the last unit here, or else the brush's own mark."""
        here = [self.carried] if self.carried else self.here
        if here and not self.corner and not isinstance(self.brush, ObjectiveBrush):
            self.change(edits.without_units(self.scenario, {here[-1].id}))
        elif self.draws:
            self._cover(rectangle(self.corner or self.cell, self.cell), erasing=True)

    def turn(self, eighths: int) -> None:
        """Turns the vehicle that is carried or pointed at, or else that of the brush."""
        if self.carried:
            self.carried = self.carried.but(facing=self.carried.facing.turned(eighths))
        elif (here := self.here) and here[0].is_vehicle:
            turned = here[0].but(facing=here[0].facing.turned(eighths))
            self.change(edits.with_unit(self.scenario, turned))
        elif isinstance(brush := self.brush, UnitBrush):
            self.take(replace(brush, facing=brush.facing.turned(eighths)))

    def drag(self, start: Cell, cell: Cell, *, done: bool) -> None:
        """Carries the unit that it began on, or stretches a rectangle, or draws."""
        if not self.busy:
            self.point(start)
            if self.here and not isinstance(self.brush, ObjectiveBrush):
                self.carried = self.here[0]
            elif self.draws:
                self.toggle_pen()
        elif self.corner:
            self.corner = start
        self.point(cell)
        if done:
            if self.carried or self.corner:
                self.apply()
            self.stop()

    def _stroke(self, cells: Set[Cell]) -> None:
        scenario = stroked(self.scenario, self.brush, cells, self.mirror)
        self._stroke_begun |= self.document.change(scenario, same_step=self._stroke_begun)

    def _cover(self, cells: Set[Cell], *, erasing: bool = False) -> None:
        self.change(stroked(self.scenario, self.brush, cells, self.mirror, erasing=erasing))

    def _add(self, brush: UnitBrush) -> None:
        if len(self.scenario.units) >= MAX_UNITS:
            self.notice = _("A scenario holds at most {n} units.").format(n=MAX_UNITS)
        else:
            self._put(
                edits.new_unit(self.scenario, brush.type_id, brush.side, self.cell, brush.facing)
            )

    def _put(self, unit: Unit) -> None:
        others = [other for other in self.here if unit.id not in (other.id, other.inside)]
        if vehicle := self.seat_for(unit) if others else None:
            unit = unit.but(inside=vehicle.id, arrives=vehicle.arrives)
        elif any(other.arrives == unit.arrives and other.on_map for other in others):
            self.notice = _("{cell} is taken.").format(cell=self.cell)
            return
        self.change(edits.with_unit(self.scenario, unit.but(at=self.cell)))

    def _name(self, index: int) -> None:
        objective, here = self.scenario.objectives[index], self.here
        if here and objective.may_name(here[0]):
            named = here[0].id not in objective.units
            self.change(edits.named_in(self.scenario, index, here[0], named=named))

    def _settle(self) -> None:
        """The map may have shrunk, and the brush's objective or type may be gone."""
        self.stop()
        self.point(self.cell)
        if self.brush not in self.brushes:
            self.brush = Terrain.FOREST
