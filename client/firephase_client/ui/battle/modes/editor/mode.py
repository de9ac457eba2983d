"""The mission editor: the battle screen with a brush for a cursor, and the faults under the map."""

from collections.abc import Callable, Coroutine, Generator, Hashable, Mapping
from functools import partial
from typing import Any

from firephase.files.names import cell_meant
from firephase.files.text import FileError
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Shape
from firephase.rules.model.grid import Cell
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side, Unit
from firephase.rules.space.lines_of_fire import cells_in_line
from firephase.words.names import named
from firephase_client.editor.brushes import Brush, ObjectiveBrush, UnitBrush, ZoneBrush
from firephase_client.editor.controller import Editor
from firephase_client.editor.faults import all_faults, plain_faults
from firephase_client.editor.warnings import Defect
from firephase_client.keys import Action, Where
from firephase_client.play.forecasts.background import Background
from firephase_client.play.journal import Journal
from firephase_client.ui.battle import dialogs
from firephase_client.ui.battle.mode import KeyAction, Mode
from firephase_client.ui.battle.modes.editor import panel
from firephase_client.ui.line_view import remembered
from firephase_client.ui.map import marks as m
from firephase_client.ui.map.backdrop import Backdrop, backdrop_of
from firephase_client.ui.map.marks import Mark, Marks
from firephase_client.ui.text import Line, Span, fit, width_of

Opener = Callable[[], Coroutine[Any, Any, None]]
"""Opens a page, or otherwise waits for something."""

_LEAP = 5
_PAUSE = 0.3  # seconds without a change, after which the work is checked and its spare is kept

_plain_faults = remembered(plain_faults)


@remembered
def _position(scenario: Scenario) -> Battle:
    """The scenario as a battle, with its reinforcements on their cells too."""
    latest_first = sorted(scenario.units, key=lambda unit: -unit.arrives)
    return Battle(scenario, {unit.id: unit for unit in latest_first}, scenario.first)


@remembered
def _backdrop(scenario: Scenario, lit: ObjectiveBrush | None, carried: str | None) -> Backdrop:
    """Reinforcements are dimmed, and the brush's objective is lit."""
    terms, zone = scenario.deployment, dict[Cell, Mark]()
    for side, cells in terms.zones.items() if terms else ():
        zone |= dict.fromkeys(cells, m.ZONES[side])
    if lit:
        objective = scenario.objectives[lit.index]
        zone |= dict.fromkeys(objective.cells, m.REACH)
        zone |= {unit.at: m.TARGET for unit in scenario.units if unit.id in objective.units}
    later = {unit.id for unit in scenario.units if unit.arrives > 1}
    return backdrop_of(_position(scenario), later, carried)._replace(zone=zone)


def _seen(battle: Battle, editor: Editor) -> set[Cell]:
    """What the unit at the cursor sees in its range, or else a soldier in any type's range."""
    kinds = sorted(battle.rules.types.values(), key=lambda kind: kind.is_vehicle)
    units = editor.here[:1] or [Unit("", kind, Side.STEEL, editor.cell) for kind in kinds]
    reach = max((battle.rules.weapons[w].range for u in units for w in u.type.weapons), default=0)
    return (
        cells_in_line(battle, units[0], reach, Shape.DIAMOND, battle.blockers) if reach else set()
    )


class EditorMode(Mode[None]):
    """The editor on the battle screen. Its `pages` are set later, since they need its screen."""

    where = Where.EDITOR

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.pages: Mapping[Action, Opener] = {}
        self.background = Background(lambda: self.screen.repaint())
        self._journal = Journal()
        self._sight = False
        self._fault = -1  # the one that was last gone to

    async def run(self) -> None:
        """Checks the work, and keeps its spare, between keys."""
        await self.background.run()

    @property
    def faults(self) -> list[Defect]:
        """The plain ones at once, and the others a moment after the last change."""
        scenario, result = self.editor.scenario, self.background.result
        unkept = result("spare", scenario, self._keep_spare, _PAUSE) or []
        found = result("faults", scenario, partial(all_faults, scenario), _PAUSE)
        return unkept + (_plain_faults(scenario) if found is None else found)

    def _keep_spare(self) -> Generator[None, None, list[Defect]]:
        yield
        try:
            self.editor.document.keep_spare()
        except FileError as error:
            words = _("A crash would lose your changes, as no spare copy can be kept: {cause}")
            return [Defect(words.format(cause=plain(error.cause)), fatal=False)]
        return []

    # Input

    def actions(self) -> list[KeyAction]:
        """What the brush can do here, and the pages."""
        editor, document = self.editor, self.editor.document
        here, label = editor.here, panel.enter_label(editor)
        turning = editor.carried or next(iter(here), None)
        brush_turns = isinstance(brush := editor.brush, UnitBrush) and (
            editor.scenario.ruleset.types[brush.type_id].is_vehicle
        )
        turns = turning.is_vehicle if turning else brush_turns
        offered: list[tuple[object, KeyAction]] = [
            (label, KeyAction(Action.CONFIRM, editor.apply, label, urgent=True)),
            (editor.busy, KeyAction(Action.PEN, editor.stop, _("stop"), urgent=True)),
            (editor.draws and not editor.busy, KeyAction(Action.PEN, editor.toggle_pen)),
            (editor.draws and not editor.corner, KeyAction(Action.RECTANGLE, editor.set_corner)),
            (editor.draws and not editor.corner, KeyAction(Action.FILL, editor.fill)),
            (editor.draws or here, KeyAction(Action.ERASE, editor.erase)),
            (turns, KeyAction(Action.TURN_RIGHT, partial(editor.turn, 1), urgent=True)),
            (turns, KeyAction(Action.TURN_LEFT, partial(editor.turn, -1))),
            (document.done, KeyAction(Action.UNDO, editor.undo)),
            (document.undone, KeyAction(Action.REDO, editor.redo)),
            (self.faults, KeyAction(Action.NEXT_FAULT, self.next_fault)),
        ]
        return [
            *(action for works, action in offered if works),
            KeyAction(Action.NEXT_BRUSH, partial(editor.next_brush, 1)),
            KeyAction(Action.PREVIOUS_BRUSH, partial(editor.next_brush, -1)),
            KeyAction(Action.ZONE, self._next_zone),
            KeyAction(Action.MIRROR, editor.next_mirror),
            KeyAction(Action.SIGHT, self._toggle_sight),
            KeyAction(Action.GO_TO, partial(self._open, self._ask_cell)),
            *(
                KeyAction(action, partial(self._open, page))
                for action, page in self.pages.items()
                if here or action is not Action.CHANGE_UNIT
            ),
        ]

    def move_cursor(self, dx: int, dy: int, *, far: bool) -> None:
        """Moves the cursor by one cell, or by five if `far`."""
        steps = _LEAP if far else 1
        self._look_at(self.editor.cell.shifted(dx * steps, dy * steps))

    def click(self, cell: Cell) -> Action | None:
        """Everything can be undone, so one click acts."""
        self.editor.point(cell)
        return Action.CONFIRM

    def drag(self, start: Cell, cell: Cell, *, done: bool) -> None:
        self.editor.drag(start, cell, done=done)

    def follow_link(self, link: Hashable) -> None:
        """Takes a brush, or goes to a fault."""
        if isinstance(link, Brush) and link in self.editor.brushes:
            self.editor.take(link)
        elif isinstance(link, Defect) and link in (faults := self.faults):
            self._go_to_fault(faults, faults.index(link))

    def before_input(self, action: Action | None) -> bool:
        """A notice lasts until the next key. Esc first ends whatever is under way."""
        self.editor.notice = ""
        self.background.make_way()
        if action is Action.MENU and self.editor.busy:
            self.editor.stop()
            return False
        return True

    def next_fault(self) -> None:
        """Goes round the faults."""
        if faults := self.faults:
            self._go_to_fault(faults, (self._fault + 1) % len(faults))

    def _go_to_fault(self, faults: list[Defect], index: int) -> None:
        editor, fault = self.editor, faults[index]
        editor.stop()
        self._fault, editor.notice = index, fault.text
        if fault.objective is not None:
            editor.take(ObjectiveBrush(fault.objective))
        elif fault.cell:
            self._look_at(fault.cell)

    def _look_at(self, cell: Cell) -> None:
        self.editor.point(cell)
        self.map_view.follow(self.editor.cell)

    def _open(self, page: Opener) -> None:
        self.editor.pen_down = False
        self.screen.start(page())

    async def _ask_cell(self) -> None:
        if name := await dialogs.ask_cell(self.screen.app, self.editor.cell):
            if cell := cell_meant(name):
                self._look_at(cell)
            else:
                self.editor.notice = _("Type a column and a row, such as B4.")

    def _next_zone(self) -> None:
        steel: Brush = ZoneBrush(Side.STEEL)
        self.editor.take(ZoneBrush(Side.EMPIRE) if self.editor.brush == steel else steel)

    def _toggle_sight(self) -> None:
        self._sight = not self._sight

    # Drawing

    @property
    def cursor_cell(self) -> Cell:
        return self.editor.cell

    @property
    def journal(self) -> Journal:
        """What was saved, and how the simulations came out."""
        return self._journal

    def backdrop(self) -> Backdrop:
        editor = self.editor
        lit = editor.brush if isinstance(editor.brush, ObjectiveBrush) else None
        return _backdrop(editor.scenario, lit, editor.carried.id if editor.carried else None)

    def marks(self) -> Marks:
        """What the brush would cover, and on request what is seen from the cursor."""
        editor, battle = self.editor, _position(self.editor.scenario)
        marks = dict.fromkeys(_seen(battle, editor) if self._sight else (), m.FIRE)
        if editor.carried:
            return marks | {editor.cell: m.ghost(battle, editor.carried)}
        cells = editor.pending
        return marks | dict.fromkeys(cells if editor.corner else cells - {editor.cell}, m.LINE)

    def header(self, notes: list[str], width: int) -> Line:
        document, map_ = self.editor.document, self.editor.scenario.map
        title = plain(document.path.name) if document.path else named(document.scenario.name)
        unsaved = _("not saved") if document.changed or not document.path else ""
        tag = Span(" " + _("EDITOR") + " ", "chosen")
        right = [
            Span(f" {unsaved} ", "bar warn", Action.SAVE),
            Span(f"{map_.width}×{map_.height} ", "bar", Action.RESIZE),
        ]
        return fit([tag, Span(f" {title}", "bar title")], width - width_of(right), "bar") + right

    def panel(self, width: int, height: int) -> list[Line]:
        return panel.editor_panel(
            self.editor, _position(self.editor.scenario), self.keymap, width, height
        )

    def caption(self, width: int) -> list[Line]:
        """Lists the mission's faults under the map."""
        return panel.fault_lines(self.faults, self._fault, self.keymap, width)

    def hint(self) -> Line:
        if notice := self.editor.notice:
            return [Span(notice, "title warn")]
        return [Span(panel.editor_hint(self.editor, self.keymap))]
