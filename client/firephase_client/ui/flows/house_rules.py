"""Choosing a new battle's house rules."""

from contextlib import suppress

from firephase.locales import _
from firephase.rules.model.house_rules import HouseRule
from firephase.words.house_rules import house_rule_meaning, house_rule_name, house_rule_names
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.troubles import Cancelled, fill_in
from firephase_client.ui.pages.fields import Flag, Subpage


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
