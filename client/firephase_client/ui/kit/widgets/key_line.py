"""The line of the keys that work now."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.reactive import reactive
from textual.widget import Widget

from firephase_client.keys import key_name
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Span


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
