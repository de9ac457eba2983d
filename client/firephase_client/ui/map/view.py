"""The map as a widget: it shows what it is given, and says what the mouse does, in cells."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from firephase.rules.model.grid import Cell
from firephase_client.ui.line_view import LineView
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.map.marks import Marks
from firephase_client.ui.map.renderer import MapRenderer, Scale, largest_scale
from firephase_client.ui.screen import game_of
from firephase_client.ui.text import Line

_WHEEL_STEP = 3  # cells


class MapView(LineView):
    """Any map, with its units and overlays. With no `scale`, its cells are as large as fits."""

    @dataclass
    class Clicked(Message):
        """The left button went down and up on one cell, or on its marker at the edge."""

        cell: Cell

    @dataclass
    class Dragged(Message):
        """With the left button held since `start`, the pointer came to `cell`, or let go there."""

        start: Cell
        cell: Cell
        done: bool

    def __init__(
        self, backdrop: Backdrop | None = None, scale: Scale | None = None, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.scale = scale
        self._renderer = MapRenderer()
        self._backdrop = backdrop
        self._marks: Marks = {}
        self._cursor: Cell | None = None
        self._pressed: Cell | None = None  # where the button went down
        self._dragged_to: Cell | None = None

    def show(
        self,
        backdrop: Backdrop,
        marks: Marks | None = None,
        cursor: Cell | None = None,
        frame: list[str] | None = None,
    ) -> None:
        """Redraws the cells that differ. It is quickest when given the same backdrop again."""
        self._backdrop, self._marks, self._cursor = backdrop, marks or {}, cursor
        self.repaint(frame)

    def follow(self, cell: Cell) -> None:
        """Scrolls to the cell at the next drawing, unless it is well in view."""
        self._renderer.follow(cell)

    def pan(self, dx: int, dy: int) -> None:
        """Scrolls by so many cells."""
        self._renderer.pan(dx, dy)
        self.repaint()

    def cell_at(self, x: int, y: int) -> Cell | None:
        """The cell that is drawn at this offset in the widget."""
        return self._renderer.cell_at(x, y)

    def draw(self, width: int, height: int) -> list[Line]:
        """The part of the map that is in view."""
        if not (backdrop := self._backdrop):
            return []
        game = game_of(self)
        self._renderer.plain = game.ascii or game.palette == "mono"
        scale = self.scale or largest_scale(backdrop.map, width, height)
        return self._renderer.draw(backdrop, self._marks, self._cursor, scale, (width, height))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Begins what will be a click or a drag."""
        if event.button == 1:
            self._pressed, self._dragged_to = self.cell_at(event.x, event.y), None
            self.capture_mouse()  # so that a drag which ends outside the map still ends

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Reports each cell that a drag comes to."""
        cell = self.cell_at(event.x, event.y)
        if not event.button:  # a terminal does not report a release outside its window
            self._let_go()
        elif self._pressed and cell and cell != (self._dragged_to or self._pressed):
            self._dragged_to = cell
            self.post_message(self.Dragged(self._pressed, cell, done=False))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """Ends the click or the drag."""
        if self._pressed:
            if not self._dragged_to and self.cell_at(*event.offset) == self._pressed:
                self.post_message(self.Clicked(self._pressed))
        elif event.button == 1 and (far := self._renderer.marked_at(*event.offset)):
            self.post_message(self.Clicked(far))
        self._let_go()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        """Scrolls up, or left."""
        self._wheel(event, *((-1, 0) if self._sideways(event) else (0, -1)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        """Scrolls down, or right."""
        self._wheel(event, *((1, 0) if self._sideways(event) else (0, 1)))

    def on_mouse_scroll_left(self, event: events.MouseScrollLeft) -> None:
        self._wheel(event, -1, 0)

    def on_mouse_scroll_right(self, event: events.MouseScrollRight) -> None:
        self._wheel(event, 1, 0)

    def _sideways(self, event: events.MouseEvent) -> bool:
        """Any modifier turns the wheel sideways, as terminals keep Shift for themselves."""
        return event.shift or event.ctrl or event.meta or self._renderer.shows_every_row

    def _wheel(self, event: events.MouseEvent, dx: int, dy: int) -> None:
        event.stop()
        self.pan(dx * _WHEEL_STEP, dy * _WHEEL_STEP)

    def _let_go(self) -> None:
        if self._pressed and self._dragged_to:
            self.post_message(self.Dragged(self._pressed, self._dragged_to, done=True))
        self._pressed = self._dragged_to = None
        self.release_mouse()
