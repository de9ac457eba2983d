"""Pages of text to scroll through, under tabs."""

from collections.abc import Callable, Mapping
from functools import partial

from firephase.locales import _
from firephase_client.ui.keys import Offer
from firephase_client.ui.pages.page import Page
from firephase_client.ui.text import Line, Span

Writer = Callable[[int], list[Line]]
"""From a width to the text."""

_WIDEST = 110
_SCROLL = {"up": -1, "down": 1, "wheel-up": -3, "wheel-down": 3, "home": -(10**9), "end": 10**9}
_TURN = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}


class Reader(Page[str | None]):
    """It closes with one of its `exits`, or with None."""

    def __init__(
        self, tabs: Mapping[str, Writer], exits: Mapping[str, str] = {}, *, at_end: bool = False
    ) -> None:
        super().__init__()
        self._tabs, self._exits = list(tabs.items()), exits
        self._tab, self._top = 0, 10**9 if at_end else 0
        self._written: dict[tuple[int, int], list[Line]] = {}
        self._page_height = 1

    def heading(self) -> Line:
        if len(self._tabs) == 1:
            return [Span(self._tabs[0][0], "bar title")]
        return [
            Span(f" {name} ", "chosen" if n == self._tab else "bar", f"tab-{n}")
            for n, (name, _writer) in enumerate(self._tabs)
        ]

    def body(self, width: int, height: int) -> list[Line]:
        key = (self._tab, min(width, _WIDEST))
        if key not in self._written:
            self._written[key] = self._tabs[self._tab][1](key[1])
        lines = self._written[key]
        self._page_height = height - 1
        self._top = max(0, min(self._top, len(lines) - height))
        shown = lines[self._top : self._top + height]
        if self._top + height < len(lines):
            shown[-1] = [Span(_("… more below: Down, PgDn or the wheel"), "dim", "pagedown")]
        return shown

    def offers(self) -> list[Offer]:
        return [
            *(Offer(key, label, partial(self.close, key)) for key, label in self._exits.items()),
            *([Offer("tab", _("next page"), lambda: None)] if len(self._tabs) > 1 else []),
            Offer("enter", "", lambda: self.close(None)),
            Offer("escape", _("back"), lambda: self.close(None)),
        ]

    def handle(self, press: str) -> None:
        pages = {
            "pageup": -self._page_height,
            "pagedown": self._page_height,
            "space": self._page_height,
        }
        if step := (_SCROLL | pages).get(press.partition(" ")[0]):
            self._top += step
        elif press in _TURN:
            self._tab, self._top = (self._tab + _TURN[press]) % len(self._tabs), 0
        elif press.startswith("tab-"):
            self._tab, self._top = int(press.removeprefix("tab-")), 0
        else:
            super().handle(press)
