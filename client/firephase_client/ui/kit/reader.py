"""Pages of text to scroll through, under tabs."""

from collections.abc import Mapping
from functools import partial
from typing import Protocol, Self

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static, Tab, Tabs

from firephase.locales import _
from firephase_client.ui.kit.page import Page, Shortcut
from firephase_client.ui.kit.widgets.text_view import TextView, Writer
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Line

_TURNS = {"right": 1, "shift+tab": -1, "left": -1}


class Company(Protocol):
    """The other people at a battle, while a page is read: their news, and a way to answer."""

    def news(self, width: int) -> list[Line]:
        """Returns the lines that stand under the page."""

    async def chat(self) -> None:
        """Asks for a line, and says it."""


class Reader(Page[str]):
    """Shows texts under tabs, and closes with one of the keys of its `exits`, or with None."""

    def __init__(
        self,
        tabs: Mapping[str, Writer],
        exits: Mapping[str, str] = {},
        *,
        at_end: bool = False,
        heading: str = "",
    ) -> None:
        titles, self._writers = list(tabs), list(tabs.values())
        super().__init__(heading or (titles[0] if len(titles) == 1 else ""))
        self._exits, self._shown = exits, 0
        self._view = TextView(self._writers[0], at_end=at_end)
        self._tabs = Tabs(*(Tab(literal(title), id=f"tab-{n}") for n, title in enumerate(titles)))
        self._tabs.can_focus = False
        self._company: Company | None = None
        self._news = Static()

    def keep_company(self, company: Company | None) -> Self:
        """Shows their lines under every tab. Call it before the page opens."""
        self._company = company
        return self

    def body(self) -> ComposeResult:
        if len(self._writers) > 1:
            yield self._tabs
        yield self._view
        if self._company:
            yield self._news

    def repaint(self) -> None:
        """Brings the keys, and the company's lines, up to date."""
        super().repaint()
        if self._company:
            lines = self._company.news(self._view.size.width)
            self._news.update(Text("\n").join(map(literal, lines)))
            self._news.display = bool(lines)

    def shortcuts(self) -> list[Shortcut]:
        keys = [
            Shortcut(key, label, partial(self.close, key)) for key, label in self._exits.items()
        ]
        if company := self._company:
            keys.insert(0, Shortcut("c", _("chat"), lambda: self.start(company.chat())))
        if len(self._writers) > 1:
            keys.append(Shortcut("tab", _("next page"), partial(self._turn, 1)))
            keys += (Shortcut(key, "", partial(self._turn, by)) for key, by in _TURNS.items())
        if self._view.max_scroll_y:
            keys.append(Shortcut("pagedown", _("more")))
        return [*keys, Shortcut("enter", "", partial(self.close, None))]

    def _turn(self, by: int) -> None:
        self._tabs.active = f"tab-{(self._shown + by) % len(self._writers)}"
        self._show_active()

    def on_tabs_tab_activated(self) -> None:
        """Follows a click on a tab."""
        self._show_active()

    def _show_active(self) -> None:
        if (active := int(self._tabs.active.removeprefix("tab-"))) != self._shown:
            self._shown = active
            self._view.show(self._writers[active])
            self.repaint()
