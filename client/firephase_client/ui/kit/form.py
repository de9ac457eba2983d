"""A page of fields to go through before something starts."""

from collections.abc import Sequence
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, Label, Static

from firephase.locales import _
from firephase_client.ui.kit.fields import Chooser, Field, OneOf, Subpage, TextField, Tick, Typed
from firephase_client.ui.kit.page import Page, Shortcut
from firephase_client.ui.literal import literal

T = TypeVar("T")

_MOST_SPACED_ROWS = 7  # more would not fit in 24 lines with a gap after each


class FormRow(Horizontal):
    """A field's label and its control."""

    def __init__(self, field: Field, column: int) -> None:
        self.field, self.control = field, field.control()
        self._label = Label(literal(f"  {field.label}"))
        self._label.styles.width = column
        super().__init__(self._label, self.control)

    def mark(self, focused: bool) -> None:
        """Shows or hides the marker before the label."""
        if focused == self._label.has_class("focused"):
            return
        self._label.set_class(focused, "focused")  # on the row, it would restyle the control too
        self._label.update(literal(f"{'▸' if focused else ' '} {self.field.label}"), layout=False)

    def on_click(self, event: events.Click) -> None:
        """A click on a label is one on its control."""
        if event.widget is self._label:
            self.screen.set_focus(self.control)
            if isinstance(self.control, Tick):
                self.control.toggle()
            elif isinstance(self.control, Chooser):
                self.control.action_step(1)
            elif isinstance(self.control, Button):
                self.control.press()


class RowsPage(Page[T]):
    """A page of fields, each on a row. Up and Down go from row to row."""

    def __init__(self, heading: str, fields: Sequence[Field], gap: int, subtitle: str = "") -> None:
        super().__init__(heading, subtitle)
        column = max(literal(field.label).cell_len for field in fields) + gap
        self._rows = [FormRow(field, column) for field in fields]
        self._about = Static(id="about")

    def row_shortcuts(self, row: FormRow | None) -> list[Shortcut]:
        """Returns the keys that work while this row has the focus."""
        raise NotImplementedError

    def shortcuts(self) -> list[Shortcut]:
        if self._list_is_open:
            return [Shortcut("enter", _("choose"))]
        steps = Shortcut("up", "", self.focus_previous), Shortcut("down", "", self.focus_next)
        return [*self.row_shortcuts(self._focused_row), *steps]

    def way_out(self) -> Shortcut:
        """Esc closes an open list first."""
        return Shortcut("escape", _("back")) if self._list_is_open else super().way_out()

    def repaint(self) -> None:
        """Marks the focused row, and says what it is about."""
        super().repaint()
        focused = self._focused_row
        for row in self._rows:
            row.mark(row is focused)
        self._about.update(literal(focused.field.about if focused else "", "dim"), layout=False)

    def read_fields(self) -> None:
        """Gives each field what its control holds."""
        for row in self._rows:
            row.field.read(row.control)

    def close(self, result: T | None) -> None:
        """The fields keep what was typed, even if the user goes back."""
        self.read_fields()
        super().close(result)

    @property
    def _focused_row(self) -> FormRow | None:
        within = self.focused.ancestors if self.focused else []
        return next((node for node in within if isinstance(node, FormRow)), None)

    @property
    def _list_is_open(self) -> bool:
        return any(chooser.expanded for chooser in self.query(Chooser))


class Form(RowsPage[bool]):
    """A page that fills in the fields it is given, and closes with True if the user goes on.

    It opens on its button, so that one Enter accepts it as it stands. A form that is one line of
    text, or is to be filled in `from_top`, opens on its first line of text.
    """

    def __init__(
        self,
        heading: str,
        fields: Sequence[Field],
        go: str,
        note: str = "",
        error: str = "",
        *,
        from_top: bool = False,
    ) -> None:
        super().__init__(heading, fields, gap=4)
        self._go, self._note, self._from_top = go, note, from_top
        self._error = Static(literal(error), classes="error")
        self._error.display = bool(error)
        self._button = Button(literal(go), id="go", compact=True)
        self.set_class(len(fields) > _MOST_SPACED_ROWS, "dense")
        self._one_line = len(fields) == 1 and isinstance(fields[0], Typed)
        for row in self._rows:
            if isinstance(row.control, TextField):  # after an error it is mended, not typed over
                row.control.select_on_focus = not error
        typing = from_top or self._one_line
        self.AUTO_FOCUS = "TextField" if typing else "#go"  # type: ignore[misc]

    def body(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            if self._note:
                yield Static(literal(self._note), id="note")
            yield from self._rows
        yield self._error
        yield self._button
        yield self._about

    def row_shortcuts(self, row: FormRow | None) -> list[Shortcut]:
        """Enter does what the row is for."""
        typing = row is not None and isinstance(row.field, Typed)
        if not row or self._one_line:
            enter = Shortcut("enter", self._go.lower(), self._go_on)
        elif typing:
            enter = Shortcut("enter", _("next field"), self.focus_next)
        else:
            enter = Shortcut("enter", _("change"))
        swaps = [
            Shortcut(each.field.key, each.field.label.lower(), each.control.swap)
            for each in self._rows
            if isinstance(each.field, OneOf) and isinstance(each.control, Chooser)
            if each.field.key and not typing
        ]
        return [
            enter,
            *swaps,
            Shortcut("ctrl+s", self._go.lower() * self._from_top, self._go_on),
            Shortcut("tab", _("next field") * (not typing), self.focus_next),
        ]

    def _go_on(self) -> None:
        self.read_fields()
        for row in self._rows:
            if objection := row.field.objection():
                self._error.update(literal(objection))
                self._error.display = True
                self.set_focus(row.control)
                return
        self.close(True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        """Goes on, or to the page that a row leads to."""
        row = next((row for row in self._rows if row.control is event.button), None)
        if row is None:
            self._go_on()
        elif isinstance(row.field, Subpage) and self.is_active:
            self.start(row.field.open(event.button))
