"""The one battle screen. It lays out the parts, turns input into actions, and asks its mode."""

from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.strip import Strip

from firephase_client.keys import Action, Keymap, hotkey
from firephase_client.ui.battle import dialogs
from firephase_client.ui.battle.log_view import LogView
from firephase_client.ui.battle.mode import KeyAction, Mode
from firephase_client.ui.battle.parts import WIDE, Part, parts_of
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.map.renderer import Scale, largest_scale, size_needed
from firephase_client.ui.map.view import MapView
from firephase_client.ui.palette import style_of
from firephase_client.ui.screen import GameScreen

T = TypeVar("T")

_STEPS = {
    Action.CURSOR_LEFT: (-1, 0),
    Action.CURSOR_DOWN: (0, 1),
    Action.CURSOR_UP: (0, -1),
    Action.CURSOR_RIGHT: (1, 0),
    Action.CURSOR_UP_LEFT: (-1, -1),
    Action.CURSOR_UP_RIGHT: (1, -1),
    Action.CURSOR_DOWN_LEFT: (-1, 1),
    Action.CURSOR_DOWN_RIGHT: (1, 1),
}
_LEAPS = {
    Action.LEAP_LEFT: (-1, 0),
    Action.LEAP_DOWN: (0, 1),
    Action.LEAP_UP: (0, -1),
    Action.LEAP_RIGHT: (1, 0),
}
_LOG_ROWS = {Action.LOG_UP: -3, Action.LOG_DOWN: 3}
_RANK = {action: rank for rank, action in enumerate(Action)}
_NARROWEST_PANEL, _USUAL_PANEL, _WIDEST_PANEL = 23, 30, 50
_SINGLE_LINES = 3  # the header, the hint and the keys


class BattleScreen(GameScreen[T]):
    """A header, the map with a panel beside it, the log, a hint and the keys."""

    AUTO_FOCUS = ""

    def __init__(
        self, mode: Mode[T], edit_settings: Callable[[], Coroutine[Any, Any, object]]
    ) -> None:
        super().__init__()
        self.mode, self._edit_settings = mode, edit_settings
        self.map_view, self.log_view = MapView(id="map"), LogView(lambda: mode.journal, id="log")
        self._parts = parts_of(mode, self.actions)
        self._chosen_scale: Scale | None = None  # none: as large as fits
        self._overview = False
        self._arranged_for: object = None
        mode.screen, mode.map_view, mode.keymap = self, self.map_view, self._keymap()

    def compose(self) -> ComposeResult:
        """The parts, in the order of the stylesheet's grid."""
        self.repaint()
        header, panel, *under_the_log = self._parts
        yield from (header, self.map_view, panel, self.log_view, *under_the_log)

    def on_mount(self) -> None:
        self.run_worker(self.mode.run())

    def on_screen_resume(self) -> None:
        """The keys may have been remapped meanwhile."""
        self.mode.keymap = self._keymap()
        self.mode.resumed()

    def _keymap(self) -> Keymap:
        return Keymap(self.game.settings.keys)

    # Input

    def actions(self) -> list[KeyAction]:
        """Returns all that can be done now, in the order of the key line."""
        own = [
            KeyAction(Action.ZOOM, self._zoom),
            KeyAction(Action.OVERVIEW, self._toggle_overview, urgent=self._overview),
            KeyAction(Action.DICE, self.log_view.toggle_dice),
            KeyAction(Action.MENU, lambda: self.start(self._menu())),
            KeyAction(Action.SETTINGS, lambda: self.start(self._edit_settings())),
        ]
        own = [action for action in own if action.action.where & self.mode.where]
        return sorted(self.mode.actions() + own, key=lambda a: (not a.urgent, _RANK[a.action]))

    def take_key(self, key: str, event: events.Key) -> bool:
        """Does what the table of keys has for it in this mode."""
        typed = hotkey(event.key, event.character, keep_case=True)
        if action := self.mode.keymap.action(typed, self.mode.where):
            self.perform(action)
        return True

    def perform(self, action: Action) -> None:
        """Does the action if it works now, whether a key, a click or the menu asked for it."""
        self._take_input(partial(self._do, action), action)

    def follow_link(self, link: Hashable) -> None:
        """Acts on the `click` of a span."""
        if isinstance(link, Action):
            self.perform(link)
        else:
            self._take_input(partial(self.mode.follow_link, link))

    def on_part_link_clicked(self, message: Part.LinkClicked) -> None:
        """A key, a unit or a weapon was clicked."""
        if self.listening:
            self.follow_link(message.link)

    def on_map_view_clicked(self, message: MapView.Clicked) -> None:
        """A cell was clicked."""

        def click() -> None:
            if action := self.mode.click(message.cell):
                self._do(action)

        if self.listening:
            self._take_input(click)

    def on_map_view_dragged(self, message: MapView.Dragged) -> None:
        """The mouse was dragged over the map."""
        if self.listening:
            drag = partial(self.mode.drag, message.start, message.cell, done=message.done)
            self._take_input(drag)

    def _take_input(self, act: Callable[[], None], action: Action | None = None) -> None:
        if self.mode.before_input(action):
            act()
            self.mode.after_input(action)
        self.repaint(at_once=action in _STEPS or action in (Action.NEXT_UNIT, Action.PREVIOUS_UNIT))

    def _do(self, action: Action) -> None:
        if step := _STEPS.get(action) or _LEAPS.get(action):
            self.mode.move_cursor(*step, far=action in _LEAPS)
        elif action in _LOG_ROWS:
            self.log_view.scroll_by(_LOG_ROWS[action])
        elif found := next((a for a in self.actions() if a.action is action), None):
            if action is not Action.DICE:
                self.log_view.to_end()
            found.run()

    async def _menu(self) -> None:
        listed = [a for a in self.actions() if a.action not in (Action.CONFIRM, Action.MENU)]
        if action := await dialogs.choose_action(self.app, listed, self.mode.keymap):
            self.perform(action)  # looked up again, as the battle may have moved on meanwhile

    def _zoom(self) -> None:
        """Switches between the size that fits and the other of normal and large."""
        other = Scale.LARGE if self.map_view.scale is Scale.NORMAL else Scale.NORMAL
        self._chosen_scale = None if self._chosen_scale or self._overview else other
        self._overview = False

    def _toggle_overview(self) -> None:
        self._overview = not self._overview

    # Drawing

    def on_resize(self) -> None:
        """Lays the parts out again."""
        self.repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks on every key, though the parts cover it all, and its own way is slow."""
        return [Strip.blank(crop.width, style_of(self.game.palette, "text"))] * crop.height

    def repaint_at_once(self) -> None:
        self.repaint(at_once=True)

    def repaint(self, *, at_once: bool = False) -> None:
        """Asks the mode for everything. Each part sends the terminal only what changed.

        With `at_once`, the changes go straight to the terminal, unless the parts have moved.
        Textual's compositor would send each changed row from its left edge, and doubles the work.
        """
        backdrop, layout = self.mode.backdrop(), self._arranged_for
        self._arrange(backdrop)
        at_once = at_once and self.is_active and not self.game.too_small
        frame: list[str] | None = [] if at_once and layout == self._arranged_for else None
        self.map_view.show(backdrop, self.mode.marks(), self.mode.cursor_cell, frame)
        for part in self._parts:
            part.repaint(frame)
        self.log_view.repaint()
        if frame:
            self.game.write("".join(frame))

    def _arrange(self, backdrop: Backdrop) -> None:
        """The map gets what it needs, and the panel and the log share the rest."""
        (width, height), map_ = self.app.size, backdrop.map
        room = (width - _USUAL_PANEL, height - _SINGLE_LINES - self.mode.rows_under_map)
        scale = self._chosen_scale or largest_scale(map_, *room, smallest=Scale.NORMAL)
        scale = Scale.SMALL if self._overview else scale
        columns, rows = size_needed(map_, scale)
        panel = max(_NARROWEST_PANEL, min(_WIDEST_PANEL, width - columns - 1))
        wide = width >= WIDE
        caption = len(self.mode.caption(width - panel if wide else width))
        most = height - _SINGLE_LINES - caption
        map_rows = max(1, min(room[1], most, max(rows + 1, 17 if wide else 22)))
        if self._overview or rows <= most:  # A whole map is worth the log's rows.
            map_rows = max(map_rows, min(rows, most))
        if (layout := (width, height, scale, panel, map_rows, caption)) != self._arranged_for:
            self._arranged_for, self.map_view.scale = layout, scale
            self.set_class(wide, "wide")
            self.styles.grid_columns = f"1fr {panel}"
            self.styles.grid_rows = f"1 {map_rows} 1fr {caption} 1 1"
            self.map_view.follow(self.mode.cursor_cell)
