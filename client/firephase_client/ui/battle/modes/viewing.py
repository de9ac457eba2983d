"""The base of every mode that shows a battle: all the ways of looking, and no orders."""

from collections.abc import Hashable
from functools import partial
from typing import TypeVar

from firephase.analysis.danger import Band
from firephase.locales import _
from firephase.rules.model.events import Phase
from firephase.rules.model.grid import Cell
from firephase.rules.model.refusals import Refusal
from firephase.words.refusals import explain
from firephase_client.keys import Action
from firephase_client.play.forecasts.dangers import DangerWatch, EnemyZone, Survey
from firephase_client.play.journal import Journal
from firephase_client.play.picking import leap, next_enemy
from firephase_client.play.selection import Job
from firephase_client.play.viewer import LookAt, Moment, Signal, Viewer
from firephase_client.ui.battle import dialogs
from firephase_client.ui.battle.forecast_marks import with_danger, with_shooters
from firephase_client.ui.battle.last_turn import recap_lines, with_recap
from firephase_client.ui.battle.log_view import unread_line
from firephase_client.ui.battle.mode import KeyAction, Mode
from firephase_client.ui.battle.overlays import battle_backdrop, cursor_marks, scene_marks
from firephase_client.ui.battle.panel.layout import ToolLink, panel
from firephase_client.ui.battle.status import status_line, to_act_tag
from firephase_client.ui.cards.units import UnitLink
from firephase_client.ui.map.backdrop import Backdrop, landmarks_of
from firephase_client.ui.map.marks import Marks
from firephase_client.ui.text import Line, Span

T = TypeVar("T")


class ViewingMode(Mode[T]):
    """Draws what a `Viewer` has, and passes it the keys that look around."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.cursor = viewer, viewer.cursor
        viewer.listeners.append(self.on_signal)
        self.threats = DangerWatch(self.cursor, lambda: self.screen.repaint_at_once())
        self._command_range = False
        self._backdrop: tuple[object, Backdrop] | None = None

    async def run(self) -> None:
        """Works out the danger between keys."""
        await self.threats.background.run()

    def on_signal(self, signal: Signal) -> None:
        """Follows what the viewer does by itself."""
        if isinstance(signal, LookAt):
            self.map_view.follow(signal.cell)
        elif signal is Moment.NEW_FIELD:
            self.threats.forget()
        elif signal is Moment.CHANGED and self.screen.is_attached:
            self.screen.repaint()

    def guidance(self) -> Line:
        """The hint, when there is no notice to take its place."""
        if isinstance(intent := self.cursor.intent, Refusal):
            return [Span(explain(intent, self.viewer.battle), "dim")]
        words = _("Point at a unit and press Enter to see its moves, ranges and odds.")
        return [Span(words, "dim")]

    # Input

    def actions(self) -> list[KeyAction]:
        """The overlays and the pages. A subclass adds its own, and `cursor_actions`."""
        app, viewer = self.screen.app, self.viewer
        return [
            *self._threat_actions(),
            KeyAction(Action.COMMAND_RANGE, self._toggle_command_range),
            KeyAction(Action.NEXT_ENEMY, partial(viewer.look, next_enemy, self.cursor)),
            KeyAction(Action.GO_TO, lambda: self.screen.start(self._go_to())),
            KeyAction(Action.MISSION, lambda: dialogs.read_mission(app, viewer.battle)),
            KeyAction(Action.LOG, lambda: self.screen.start(dialogs.read_log(app, viewer.journal))),
            KeyAction(Action.HELP, lambda: dialogs.read_help(app, viewer, self.keymap)),
        ]

    def move_cursor(self, dx: int, dy: int, *, far: bool) -> None:
        """Moves the cursor by one cell, or as far as the unit can go."""
        if far:
            self.viewer.look(leap, self.cursor, dx, dy)
        else:
            self.viewer.look(self.cursor.point, self.cursor.cell.shifted(dx, dy))

    def click(self, cell: Cell) -> Action | None:
        """Points at the cell. A second click is an Enter."""
        return Action.CONFIRM if self.viewer.click(cell) else None

    def follow_link(self, link: Hashable) -> None:
        """Selects the unit, or takes the tool."""
        units = self.viewer.battle.units
        if isinstance(link, UnitLink) and link.unit in units:
            self.viewer.select(units[link.unit])
        elif isinstance(link, ToolLink) and link.tool in self.cursor.tools:
            self.viewer.look(self.cursor.take, link.tool)

    def before_input(self, action: Action | None) -> bool:
        """Clears the notice, and lets the key go before any forecast.

        Chat counts as read once the player speaks, opens the log or ends a turn.
        """
        self.viewer.notice = ""
        self.threats.background.make_way()
        firing = self.viewer.battle.phase is Phase.FIRE or not self.cursor.sides
        ends_turn = action is Action.END_PHASE and firing and not self.viewer.playing
        if ends_turn or action in (Action.LOG, Action.CHAT):
            self.journal.chat_read = len(self.journal.chat)
        return True

    async def _go_to(self) -> None:
        if name := await dialogs.ask_cell(self.screen.app, self.cursor.cell):
            self.viewer.go_to(name)

    def _toggle_danger(self) -> None:
        self.threats.whole_map = not self.threats.whole_map
        if self.threats.whole_map:
            words = _("The danger on every cell. {danger} hides it.")
            self.viewer.notice = self.keymap.fill(words)

    def _toggle_command_range(self) -> None:
        self._command_range = not self._command_range

    # Drawing

    @property
    def cursor_cell(self) -> Cell:
        return self.cursor.cell

    @property
    def journal(self) -> Journal:
        return self.viewer.journal

    def backdrop(self) -> Backdrop:
        """The units, the selected one's zone, and the danger."""
        cursor, scene, threats = self.cursor, self.viewer.scene, self.threats
        threat: tuple[Survey | None, dict[Cell, Band] | None, EnemyZone | None] = None, None, None
        if self.viewer.playing:
            threats.background.clear()
        elif not scene:
            zone = threats.zone(pointing=cursor.tool is Job.WALK)
            threat = threats.survey, threats.everywhere, zone
        acting = len(cursor.to_act), scene and scene.actor.id
        recap = None if scene else self.viewer.recap
        state = (recap, cursor.battle, cursor.selection, cursor.tool, threat, acting)
        if not self._backdrop or self._backdrop[0] != state:
            backdrop = with_danger(battle_backdrop(cursor, scene), *threat)
            if recap:
                backdrop = with_recap(backdrop, recap, cursor.battle)
            landmarks = landmarks_of(cursor.battle, cursor.home_side.enemy)
            self._backdrop = (state, backdrop._replace(landmarks=landmarks))
        return self._backdrop[1]

    def marks(self) -> Marks:
        """What is going on, or else what the cursor would do."""
        if scene := self.viewer.scene:
            return scene_marks(scene)
        cursor = self.cursor
        marks = cursor_marks(cursor, command=self._command_range)
        looking = not (self.viewer.playing or cursor.group or cursor.volley or cursor.step_cells)
        if looking and (cursor.tool is Job.WALK or not cursor.unit):
            return with_shooters(marks, cursor.battle, self.threats.under_cursor())
        return marks

    def caption(self, width: int) -> list[Line]:
        """Tells the last turn until somebody moves in this one, and chat that waits to be read."""
        again = self.keymap.name(Action.AGAIN) if Action.AGAIN.where & self.where else ""
        recap = self.viewer.recap
        lines = recap_lines(recap, self.backdrop(), again, width) if recap else []
        unread = self.journal.chat[self.journal.chat_read :]
        if not unread or (not lines and self.journal.lines[-1:] == unread[-1:]):
            return lines
        # A small screen has three rows under the map.
        return [*lines[:2], unread_line(unread, self.keymap, width)]

    def header(self, notes: list[str], width: int) -> Line:
        """The turn, the phase and the score."""
        return status_line(self.viewer.battle, self.cursor.sides, self.awaited(), notes, width)

    def awaited(self) -> Span:
        """Whom the battle waits for, and for what."""
        return to_act_tag(self.viewer.battle, self.cursor.sides)

    def panel(self, width: int, height: int) -> list[Line]:
        """The unit and its odds, or the dice of a shot."""
        threats = None if self.viewer.playing else self.threats
        return panel(self.cursor, self.viewer.scene, threats, width, height, self.keymap)

    def hint(self) -> Line:
        """The notice, if there is one."""
        return [Span(self.viewer.notice, "title warn")] if self.viewer.notice else self.guidance()

    def _threat_actions(self) -> list[KeyAction]:
        threats, actions = self.threats, [KeyAction(Action.DANGER, self._toggle_danger)]
        pinned = threats.pinned
        if threats.pointed_enemy not in (None, pinned):
            actions.append(KeyAction(Action.PIN, threats.pin, urgent=self.cursor.tool is Job.WALK))
        elif pinned:
            actions.append(KeyAction(Action.PIN, threats.pin, _("unpin")))
        if self.cursor.unit and self.cursor.tool is Job.WALK and not self.viewer.playing:
            actions.append(KeyAction(Action.SAFEST, self._go_to_safest))
        return actions

    def _go_to_safest(self) -> None:
        if cell := self.threats.next_safest():
            self.viewer.look(self.cursor.point, cell)


def cursor_actions(viewer: Viewer) -> list[KeyAction]:
    """What selects and aims, and gives no order."""
    cursor, look = viewer.cursor, viewer.look
    actions = [
        KeyAction(Action.NEXT_UNIT, partial(look, cursor.next_unit, 1)),
        KeyAction(Action.PREVIOUS_UNIT, partial(look, cursor.next_unit, -1)),
    ]
    if (pointed := cursor.pointed) and not pointed.lost and pointed != cursor.unit:
        actions.append(KeyAction(Action.CONFIRM, partial(viewer.select, pointed)))
    if not cursor.unit:
        return actions
    walking = cursor.tool is Job.WALK
    actions.append(
        KeyAction(Action.TARGET, viewer.next_target, _("find shot") if walking else None)
    )
    if walking and cursor.unit.is_vehicle:
        actions.append(KeyAction(Action.TURN_RIGHT, cursor.rotate))
        actions.append(KeyAction(Action.TURN_LEFT, partial(cursor.rotate, -1)))
    if len(cursor.faces) > 1:
        actions.append(KeyAction(Action.FACE, cursor.next_face))
    if cursor.bursts:
        actions.append(KeyAction(Action.SECOND_TARGET, cursor.next_burst))
    if len(cursor.tools) > 1:
        actions.append(KeyAction(Action.WEAPON, partial(look, cursor.next_tool)))
    return actions
