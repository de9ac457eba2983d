"""The main menu's page."""

from collections.abc import Mapping
from functools import partial

from textual.app import ComposeResult
from textual.containers import Center
from textual.widgets import Static

from firephase import __version__
from firephase.locales import _
from firephase_client.ui.kit.page import Page
from firephase_client.ui.kit.widgets.item_list import ItemList
from firephase_client.ui.kit.widgets.key_line import Shortcut
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Span

_LOGO = r"""
 ___  ___  ___  ___   ___  _  _    _    ___  ___
| __||_ _|| _ \| __| | _ \| || |  /_\  / __|| __|
| _|  | | |   /| _|  |  _/| __ | / _ \ \__ \| _|
|_|  |___||_|_\|___| |_|  |_||_|/_/ \_\|___/|___|
""".strip("\n").splitlines()
_FIRE = 21  # the columns of the logo's first word


class TitlePage(Page[str]):
    """`items` maps what it may close with to a label and a sentence about it."""

    def __init__(self, items: Mapping[str, tuple[str, str]], first: str | None = None) -> None:
        super().__init__("", f"Firephase {__version__}")
        self._items, self._keys = dict(items), list(items)
        index = self._keys.index(first) if first and first in items else 0
        self._list = ItemList((label for label, _about in items.values()), index)
        self._about = Static(literal(items[self._chosen][1]), id="about")

    @property
    def _chosen(self) -> str:
        return self._keys[self._list.highlighted or 0]

    def body(self) -> ComposeResult:
        """The logo, the menu, and a word on the highlighted item."""
        rows = (
            [Span(row[:_FIRE], "empire-text"), Span(row[_FIRE:], "steel-text")] for row in _LOGO
        )
        yield Center(*(Static(literal(row), classes="logo") for row in rows))
        credit = _("after «Steel Warriors: Offensive», a wargame by Tomoko")
        yield Static(literal(credit), id="credit")
        yield Center(self._list)
        yield self._about

    def reword(self, key: str, label: str, about: str) -> None:
        """Changes an item's words while the page is shown."""
        if self._items[key] != (label, about):
            self._items[key] = label, about
            self._list.relabel(self._keys.index(key), label)
            self._about.update(literal(self._items[self._chosen][1]))

    def shortcuts(self) -> list[Shortcut]:
        """Enter goes to the highlighted item."""
        return [Shortcut("enter", _("choose"), partial(self.close, self._chosen))]

    def way_out(self) -> Shortcut:
        """From here, Esc leaves the game."""
        return super().way_out()._replace(label=_("quit"))

    def on_option_list_option_highlighted(self) -> None:
        """Says what the highlighted item is for."""
        self._about.update(literal(self._items[self._chosen][1]))
