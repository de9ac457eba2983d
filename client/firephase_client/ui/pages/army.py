"""The army builder: the types on sale, the highlighted one's card, the points and the faults."""

from collections import Counter
from collections.abc import Callable, Coroutine
from functools import partial
from random import Random
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from firephase.files.named_armies import named_armies
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.setup.armies import Allowance, Army, cost_of, line_soldiers, on_sale
from firephase.rules.setup.recruiting import random_army
from firephase.words.armies import fault_words
from firephase.words.names import named, side_name
from firephase_client.ui.cards.types import type_card
from firephase_client.ui.kit.page import Page, Shortcut, ShortcutLine
from firephase_client.ui.kit.widgets.table import Table
from firephase_client.ui.kit.widgets.text_view import TextView
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Span

_MOST_OF_A_TYPE = 99


class BuilderHooks(NamedTuple):
    """What the builder leaves to other pages."""

    save: Callable[[Army], Coroutine[Any, Any, str]]  # gives a line that says what came of it
    load: Callable[[], Coroutine[Any, Any, Army | None]]
    show_mission: Callable[[], object] | None = None  # none outside a battle
    notes: Callable[[], list[str]] = list  # such as the clock
    keep: Callable[[Army], None] = lambda _army: None  # is told of each change


class ArmyBuilder(Page[Army]):
    """It edits `army` in place, so that nothing is lost by Esc.

    In a battle it closes with a sound army. Outside one, Enter saves it.
    """

    def __init__(self, allowance: Allowance, army: Counter[str], hooks: BuilderHooks) -> None:
        heading = _("Your army: {side}").format(side=side_name(allowance.side))
        super().__init__(heading, back=_("map") if hooks.show_mission else "")
        self._allowance, self._army, self._hooks = allowance, army, hooks
        self._table = Table(_("Type"), _("Cost"), _("Taken"))
        self._named = named_armies(allowance)
        self._card = TextView()
        self._points, self._faults = Static(id="points"), Static(id="faults")
        self._notice = ""

    def body(self) -> ComposeResult:
        yield self._points
        yield ShortcutLine(self._ready_made)
        yield Horizontal(self._table, self._card)
        yield self._faults

    def on_mount(self) -> None:
        """Fills the page, and keeps the clock going."""
        self._show()
        self.set_interval(1, self._show_points)

    def shortcuts(self) -> list[Shortcut]:
        """Enter is offered only for a sound army."""
        more, fewer = partial(self._change, 1), partial(self._change, -1)
        ready, sound = partial(self.close, dict(self._army)), not self._allowance.faults(self._army)
        save, mission = lambda: self.start(self._save()), self._hooks.show_mission
        enter = Shortcut("enter", _("ready"), ready) if mission else Shortcut("enter", "", save)
        return [
            enter if sound else Shortcut("enter", "", self.app.bell),
            Shortcut("+", _("add"), more),
            Shortcut("-", _("drop"), fewer),
            Shortcut("c", _("clear"), partial(self._replace, {})),
            Shortcut("s", _("save"), save),
            Shortcut("l", _("load"), lambda: self.start(self._load())),
            *([Shortcut("i", _("mission"), mission)] if mission else []),
            *(shortcut._replace(label="") for shortcut in self._ready_made()),
            *(Shortcut(key, "", more) for key in ("right", "=", "space")),
            *(Shortcut(key, "", fewer) for key in ("left", "backspace", "delete")),
        ]

    def _ready_made(self) -> list[Shortcut]:
        """Lists the keys that give a whole army, which have a line of their own."""
        keys = [
            Shortcut(str(n), named(army.name), partial(self._replace, army.units))
            for n, army in enumerate(self._named, 1)
        ]
        draw = partial(random_army, self._allowance)
        return [*keys, Shortcut("r", _("random"), lambda: self._replace(draw(Random())))]

    def on_data_table_row_highlighted(self) -> None:
        """Shows the type's card."""
        rules = self._allowance.rules
        kind = rules.types.get(self._table.chosen or "")
        self._card.show(partial(type_card, rules, kind) if kind else None)

    def on_data_table_row_selected(self, event: Table.RowSelected) -> None:  # type: ignore[override]
        """A second click on a row adds one, and does not go into battle."""
        event.prevent_default()
        self._change(1)

    def _change(self, by: int) -> None:
        if name := self._table.chosen:
            count = min(_MOST_OF_A_TYPE, self._army[name] + by)
            self._replace({**self._army, name: count})

    def _replace(self, army: Army) -> None:
        self._army.clear()
        self._army.update({name: n for name, n in army.items() if n > 0})
        self._hooks.keep(self._army)
        self._notice = ""
        self._show()

    async def _save(self) -> None:
        self._notice = await self._hooks.save(dict(self._army))
        self._show()

    async def _load(self) -> None:
        if (army := await self._hooks.load()) is not None:
            self._replace(army)

    def _show(self) -> None:
        allowance = self._allowance
        faults = allowance.faults(self._army)
        # A loaded army may hold types that are not on sale. They get rows, to be dropped from.
        names = dict.fromkeys(
            [*(k.id for k in on_sale(allowance.rules, allowance.side)), *self._army]
        )
        faulty = {fault.type for fault in faults}
        self._table.show({name: self._row(name, faulty=name in faulty) for name in names})
        self._show_points()
        said = [Span(" ".join(fault_words(fault, allowance, ids=False) for fault in faults), "bad")]
        self._faults.update(literal(said if faults else [self._advice()]))

    def _advice(self) -> Span:
        if self._notice:
            return Span(self._notice, "good")
        for army in self._named:
            if army.units == dict(self._army):
                return Span(f"{named(army.name)}. {named(army.plan)}", "good")
        if not self._hooks.show_mission:
            return Span(_("Enter saves this army. In a battle, l loads it."), "dim")
        usual = _("Enter takes this army into battle. The enemy sees it once his own is fixed.")
        return Span(usual, "dim")

    def _row(self, name: str, *, faulty: bool) -> list[Span]:
        kind, n = self._allowance.rules.types.get(name), self._army[name]
        ink = "bad" if faulty else "title" if n else "dim"
        most = self._allowance.limit(self._army, kind) if kind else None
        return [
            Span(named(kind.name) if kind else plain(name), ink),
            Span(f"{kind.cost if kind and kind.cost else '-':>4}", ink),
            Span(f"{n or '·':>3}{f'/{most}' if most else ''}", "warn" if n == most else ink),
        ]

    def _show_points(self) -> None:
        points = self._allowance.points
        left = points - cost_of(self._allowance.rules, self._army)
        words = _("Points left: {left} of {points}").format(left=left, points=points)
        more = [
            _("Units: {n}").format(n=self._army.total()),
            _("Line: {n}").format(n=line_soldiers(self._allowance.rules, self._army)),
            *self._hooks.notes(),
        ]
        line = [Span(words, "title bad" if left < 0 else "title"), Span("   ".join(["", *more]))]
        self._points.update(literal(line))
