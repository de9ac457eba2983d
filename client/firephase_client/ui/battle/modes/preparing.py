"""Turn 0 in a mode that gives orders: it opens the builder and the placement as each falls due."""

from collections.abc import Awaitable, Callable
from typing import Any

from firephase.locales import _
from firephase.rules.model.events import Phase
from firephase.rules.model.orders import Order
from firephase.rules.model.units import Side
from firephase.words.names import side_name
from firephase_client.keys import Action
from firephase_client.play.controller import Controller
from firephase_client.ui.battle.mode import KeyAction, Mode
from firephase_client.ui.text import Span

AskOrder = Callable[[Mode[Any], Side], Awaitable[Order | None]]
"""Asks a player for the army or the placement that is due. None: he went back to the map."""


class Preparing:
    """Each opens by itself once, and by Space after that."""

    def __init__(self, mode: Mode[Any], controller: Controller, ask: AskOrder) -> None:
        self._mode, self._controller, self._ask = mode, controller, ask
        self._opened: set[tuple[Phase, Side]] = set()

    def open_if_due(self) -> None:
        """Unless another page is on top."""
        side = self._due
        new = (self._controller.battle.phase, side) not in self._opened
        if side and new and self._mode.screen.is_active:
            self._open(side)

    def actions(self) -> list[KeyAction]:
        """The key that opens it again."""
        if not (side := self._due):
            return []
        choosing = self._controller.battle.phase is Phase.ARMY
        label = _("choose army") if choosing else _("deploy")
        return [KeyAction(Action.END_PHASE, lambda: self._open(side), label, urgent=True)]

    def hint(self) -> Span | None:
        """What turn 0 waits for."""
        battle = self._controller.battle
        if not (battle.preparing and battle.to_act):
            return None
        choosing = battle.phase is Phase.ARMY
        if self._due:
            return Span(_("Space opens your army.") if choosing else _("Space places your army."))
        words = (
            _("Waiting for {side} to show its sealed army.")
            if battle.revealing
            else _("{side} is choosing an army.")
            if choosing
            else _("{side} is placing its army.")
        )
        return Span(words.format(side=side_name(battle.to_act)), "dim")

    @property
    def _due(self) -> Side | None:
        controller, battle = self._controller, self._controller.battle
        if not (battle.preparing and controller.ready) or battle.revealing or controller.playing:
            return None
        return next(filter(battle.waits_for, controller.cursor.sides), None)

    def _open(self, side: Side) -> None:
        async def ask() -> None:
            if order := await self._ask(self._mode, side):
                self._controller.give(side, order)

        self._opened.add((self._controller.battle.phase, side))
        self._mode.screen.start(ask())
