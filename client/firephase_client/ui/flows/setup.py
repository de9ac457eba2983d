"""The questions before a new battle."""

from collections.abc import Iterable
from contextlib import suppress

from firephase.locales import _
from firephase.rules.model.house_rules import HouseRule
from firephase.rules.model.units import Side
from firephase.words.names import side_name
from firephase.words.terms import house_rule_meaning, house_rule_name, house_rule_names
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.troubles import Cancelled, fill_in
from firephase_client.ui.kit.fields import Flag, OneOf, Subpage, Typed

HOT_SEAT = "hotseat"


def side_field(first: Side = Side.STEEL) -> OneOf:
    """Which side to play."""
    about = _("The Steel Warriors of Lianra invade the Former Empire of Keno.")
    return OneOf(_("Your side"), first, {side: side_name(side) for side in Side}, about=about)


def level_field(levels: Iterable[str], first: str | None = None) -> OneOf:
    """Which of these bots to play."""
    return OneOf(_("Bot"), first or "regular", _bots(levels))


def enemy_field(levels: Iterable[str]) -> OneOf:
    """Which of these bots to play, or `HOT_SEAT`."""
    friend = {HOT_SEAT: _("hot-seat: a friend at this terminal")}
    return OneOf(_("Against"), "regular", _bots(levels) | friend)


def _bots(levels: Iterable[str]) -> dict[str, str]:
    names = {
        "random": _("random: does anything"),
        "regular": _("regular: a fair fight"),
        "veteran": _("veteran: plays to win"),
        "master": _("master: thinks a turn ahead"),
    }
    return {level: names[level] for level in levels if level in names}


def password_field(about: str) -> Typed:
    """A password that may be left empty."""
    return Typed(_("Password"), "", _("none: anyone may come in"), secret=True, about=about)


class HouseRulesField(Subpage):
    """A form's row that leads to a box for each. They begin as the mission's `own`, if known."""

    def __init__(self, app: Firephase, own: tuple[HouseRule, ...] | None) -> None:
        self._app, self._own = app, own
        self.chosen: tuple[HouseRule, ...] | None = None  # None: he has left them alone
        about = _("Optional rules of our own. With none, it is the book's game.")
        super().__init__(_("House rules"), self._label(), self._choose, about=about)

    @property
    def _current(self) -> tuple[HouseRule, ...] | None:
        return self._own if self.chosen is None else self.chosen

    def _label(self) -> str:
        if self._current is None:
            return _("as the mission has them")
        return house_rule_names(self._current) or _("none: by the book")

    async def _choose(self) -> str:
        boxes = {
            rule: Flag(
                house_rule_name(rule).capitalize(),
                rule in (self._current or ()),
                about=house_rule_meaning(rule),
            )
            for rule in HouseRule
        }
        note = _("These are ours, and not the book's. Each works by itself, for both sides.")
        with suppress(Cancelled):  # a box shows its state, so Esc keeps it too
            await fill_in(self._app, _("House rules"), list(boxes.values()), _("Done"), note)
        ticked = tuple(rule for rule, box in boxes.items() if box.value)
        if ticked != (self._current or ()):
            self.chosen = ticked
        return self._label()
