"""The main menu's page: a few rows, each with the ways that belong together side by side."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Center
from textual.widgets import Static

from firephase import __version__
from firephase.locales import _
from firephase_client.ui.kit.page import Page, Shortcut
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Span, pad

_LOGO = r"""
 ___  ___  ___  ___   ___  _  _    _    ___  ___
| __||_ _|| _ \| __| | _ \| || |  /_\  / __|| __|
| _|  | | |   /| _|  |  _/| __ | / _ \ \__ \| _|
|_|  |___||_|_\|___| |_|  |_||_|/_/ \_\|___/|___|
""".strip("\n").splitlines()
_FIRE = 21  # the columns of the logo's first word


class Way(NamedTuple):
    """Somewhere that the menu leads. The page closes with its `key`."""

    key: str
    label: str
    about: str


class MenuRow(NamedTuple):
    """A row of the menu. With no heading, its first way stands in the heading's place."""

    heading: str
    ways: Sequence[Way]
    urgent: bool = False


class TitlePage(Page[str]):
    """It asks for its `rows` at each repaint, so they may change while it is shown."""

    def __init__(self, rows: Callable[[], Sequence[MenuRow]], first: str) -> None:
        super().__init__("", f"Firephase {__version__}", back=_("quit"))
        self._ask_rows, self._rows = rows, rows()
        self._place = self._place_of(first) or (0, 0)
        self._hovered: str | None = None
        self._menu, self._about = Static(id="rows"), Static(id="about")
        self._write()

    @property
    def _chosen(self) -> Way:
        row, column = self._place
        ways = self._rows[row].ways
        return ways[min(column, len(ways) - 1)]

    def body(self) -> ComposeResult:
        rows = (
            [Span(row[:_FIRE], "empire-text"), Span(row[_FIRE:], "steel-text")] for row in _LOGO
        )
        yield Center(*(Static(literal(row), classes="logo") for row in rows))
        credit = _("after «Steel Warriors: Offensive», a wargame by Tomoko")
        yield Static(literal(credit), id="credit")
        yield Center(self._menu)
        yield self._about

    def shortcuts(self) -> list[Shortcut]:
        row, column = self._place
        ways = len(self._rows[row].ways)
        places = {
            "up": (row - 1, 0),
            "down": (row + 1, 0),
            "home": (0, 0),
            "end": (-1, 0),
            "left": (row, column - 1),
            "shift+tab": (row, column - 1) if column else (row - 1, -1),
            "tab": (row, column + 1) if column + 1 < ways else (row + 1, 0),
        }
        return [
            Shortcut("enter", _("choose"), partial(self.close, self._chosen.key)),
            Shortcut(
                "right", _("next in the row") * (ways > 1), partial(self._go, row, column + 1)
            ),
            *(Shortcut(key, "", partial(self._go, *place)) for key, place in places.items()),
        ]

    def repaint(self) -> None:
        self._rows = self._ask_rows()
        self._write()
        super().repaint()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Lights the way under the pointer."""
        if (way := event.style.meta.get("way")) != self._hovered:
            self._hovered = way
            self._write()

    def on_click(self, event: events.Click) -> None:
        """Takes the way under the pointer."""
        if way := event.style.meta.get("way"):
            self.close(way)

    def _go(self, row: int, column: int) -> None:
        row %= len(self._rows)
        self._place = row, column % len(self._rows[row].ways)

    def _place_of(self, key: str) -> tuple[int, int] | None:
        for n, row in enumerate(self._rows):
            if key in (keys := [way.key for way in row.ways]):
                return n, keys.index(key)
        return None

    def _write(self) -> None:
        width = max(cell_len(row.heading or row.ways[0].label) for row in self._rows) + 1
        self._menu.update(Text("\n").join(self._line(row, width) for row in self._rows))
        self._about.update(literal(self._chosen.about))

    def _line(self, row: MenuRow, width: int) -> Text:
        """A click on the heading takes the row's first way."""
        line = Text(end="")
        if row.heading:
            line = literal(pad(f"  {row.heading}", width + 3), "key" if row.urgent else "title")
            line.apply_meta({"way": row.ways[0].key})
        for way in row.ways:
            ink = ("dim" if line else "title") + " hover" * (way.key == self._hovered)
            chosen = way == self._chosen
            word = literal(f"{'▸' if chosen else ' '} {way.label} ", "chosen" if chosen else ink)
            word.apply_meta({"way": way.key})
            line += word
        return line
