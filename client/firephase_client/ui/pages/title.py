"""The main menu's page."""

from firephase.locales import _
from firephase_client.ui.keys import Offer
from firephase_client.ui.pages.picker import Picker
from firephase_client.ui.text import Line, Span, centred

_LOGO = r"""
 ___  ___  ___  ___   ___  _  _    _    ___  ___
| __||_ _|| _ \| __| | _ \| || |  /_\  / __|| __|
| _|  | | |   /| _|  |  _/| __ | / _ \ \__ \| _|
|_|  |___||_|_\|___| |_|  |_||_|/_/ \_\|___/|___|
""".strip("\n").splitlines()
_FIRE = 21  # the columns of the logo's first word
_WIDTH = len(max(_LOGO, key=len))


class TitlePage(Picker[str]):
    def body(self, width: int, height: int) -> list[Line]:
        rows = (row.ljust(_WIDTH) for row in _LOGO)
        logo = [[Span(row[:_FIRE], "empire-text"), Span(row[_FIRE:], "steel-text")] for row in rows]
        item = self._items[self._highlight.index]
        lines = [
            *logo,
            [Span(_("after «Steel Warriors: Offensive», a wargame by Tomoko"), "dim")],
            [],
            *self._highlight.draw([item.label for item in self._items], 30, height),
            [],
            *(item.about(min(width, 70), 2) if item.about else []),
        ]
        top = max(0, (height - len(self._items) - len(logo) - 5) // 2)
        return [*[[]] * top, *(centred(line, width) for line in lines)]

    def offers(self) -> list[Offer]:
        choose, back = super().offers()
        return [choose, back._replace(label=_("quit"))]

    def handle(self, press: str) -> None:
        super().handle(self._highlight.move(press, len(self._items)))
