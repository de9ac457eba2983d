"""A framed page with a title above and its keys below.

A new page subclasses `Page`, yields its widgets from `body`, and lists its keys in `shortcuts`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.reactive import Reactive, reactive
from textual.widget import Widget

from firephase.locales import _
from firephase_client.keys import Action, Keymap, Where, key_name
from firephase_client.ui.literal import literal
from firephase_client.ui.screen import GameScreen
from firephase_client.ui.text import Span

T = TypeVar("T")

_ARROWS: dict[Action | None, str] = {
    Action.CURSOR_LEFT: "left",
    Action.CURSOR_DOWN: "down",
    Action.CURSOR_UP: "up",
    Action.CURSOR_RIGHT: "right",
}


class Shortcut(NamedTuple):
    """A key of a page. With no `run` it is only listed, and the focused widget gets it."""

    key: str
    label: str  # none: it works, and is not listed
    run: Callable[[], object] | None = None


class ShortcutLine(Widget):
    """A row of as many keys as fit, with the last always at the right. A click presses one."""

    _hovered: reactive[str | None] = reactive(None)

    def __init__(self, shortcuts: Callable[[], Sequence[Shortcut]]) -> None:
        super().__init__()
        self._shortcuts = shortcuts

    def render(self) -> Text:
        *others, last = [self._item(s) for s in self._shortcuts() if s.label] or [Text()]
        line, room = Text(end=""), self.size.width - cell_len(last.plain)
        for item in others:
            if line.cell_len + item.cell_len <= room:
                line += item
        line.pad_right(room - line.cell_len)
        return line + last

    def _item(self, shortcut: Shortcut) -> Text:
        hover = " hover" * (shortcut.key == self._hovered)
        name, label = f" {key_name(shortcut.key)}", f" {shortcut.label} "
        item = literal([Span(name, "key" + hover), Span(label, "text" + hover)])
        item.apply_meta({"key": shortcut.key})
        return item

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Lights the key under the pointer."""
        self._hovered = event.style.meta.get("key")

    def on_leave(self) -> None:
        self._hovered = None

    def on_click(self, event: events.Click) -> None:
        """Presses the key under the pointer."""
        if key := event.style.meta.get("key"):
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))


class Page(GameScreen[T | None]):
    """A framed screen with a line of keys. Esc closes it with None, and `back` is its label."""

    BINDINGS = [("tab", "app.focus_next"), ("shift+tab", "app.focus_previous")]
    AUTO_FOCUS = "*"
    CSS_PATH = Path(__file__).with_name("pages.tcss")
    # Textual's own sends the whole screen again whenever the focus moves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, heading: str, subtitle: str = "", *, back: str = "") -> None:
        super().__init__()
        self._heading, self._subtitle, self._back = heading, subtitle, back
        self._key_line = ShortcutLine(self._all_shortcuts)

    def body(self) -> ComposeResult:
        """Yields the widgets that go inside the frame."""
        raise NotImplementedError

    def shortcuts(self) -> list[Shortcut]:
        """Returns the keys that work now, besides Esc."""
        return []

    def way_out(self) -> Shortcut:
        """Returns what Esc does, which a page may change."""
        return Shortcut("escape", self._back or _("back"), partial(self.close, None))

    def compose(self) -> ComposeResult:
        with Vertical(id="sheet"):
            with Vertical(id="frame") as frame:
                frame.border_title = literal(self._heading) if self._heading else None
                frame.border_subtitle = literal(self._subtitle) if self._subtitle else None
                yield from self.body()
            yield self._key_line

    def take_key(self, key: str, event: events.Key) -> bool:
        """Runs the key's shortcut, unless it is a character for a text field."""
        if self.focused and self.focused.check_consume_key(event.key, event.character):
            return False
        for shortcut in self._all_shortcuts():
            if shortcut.key == key and shortcut.run:
                shortcut.run()
                self.repaint()
                return True
        if arrow := _ARROWS.get(Keymap(self.game.settings.keys).action(key, Where.EVERYWHERE)):
            # What moves the map's cursor moves a page's too, as j and k do in the vi layout.
            event.key, event.character = arrow, None
            return key != arrow and self.take_key(arrow, event)
        return False

    def repaint(self) -> None:
        """Brings the key line up to date."""
        self._key_line.refresh()

    def _all_shortcuts(self) -> list[Shortcut]:
        return [*self.shortcuts(), self.way_out()]

    def on_descendant_focus(self) -> None:
        """Repaints, since the keys may depend on the focus or the highlight."""
        self.repaint()

    on_option_list_option_highlighted = on_data_table_row_highlighted = on_descendant_focus

    def on_option_list_option_selected(self) -> None:
        """A click that chooses is an Enter."""
        self.take_key("enter", events.Key("enter", None))

    on_data_table_row_selected = on_option_list_option_selected


class Cancelled(Exception):
    """The user backed out."""


async def answer(app: App[Any], page: Page[T]) -> T:
    """Shows the page, and returns what it closes with. Raises `Cancelled` if the user goes back."""
    if not (answered := await app.push_screen_wait(page)):
        raise Cancelled
    return answered
