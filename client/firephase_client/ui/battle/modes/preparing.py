"""Turn 0 in a mode that gives orders: it opens the builder and the placement as each falls due."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from firephase.locales import N_, _
from firephase.rules.model.events import Phase
from firephase.rules.model.orders import Order
from firephase.rules.model.units import Side
from firephase.words.names import side_name
from firephase_client.keys import Action
from firephase_client.play.controller import Controller
from firephase_client.play.notes import PhaseKey, phase_of
from firephase_client.ui.battle.mode import KeyAction, Mode
from firephase_client.ui.text import Span

AskOrder = Callable[[Mode[Any], Side], Awaitable[Order | None]]
"""Asks a player for the army or the placement that is due. None: he went back to the map."""

_LABELS = {
    Phase.ARMY: N_("choose army"),
    Phase.SECTOR: N_("pick a sector"),
    Phase.MUSTER: N_("muster"),
    Phase.DEPLOY: N_("deploy"),
}


async def unless_overtaken(
    host: Mode[Any], controller: Controller, side: Side, asking: Awaitable[Order | None]
) -> Order | None:
    """Awaits the pages' order. They close if the clock answers first, or the battle ends."""
    session, phase = controller.session, controller.battle.phase

    def too_late() -> bool:
        return session.log.battle.phase is not phase or not session.log.battle.waits_for(side)

    answer, overtaken = asyncio.ensure_future(asking), asyncio.create_task(session.until(too_late))
    try:
        await asyncio.wait((answer, overtaken), return_when=asyncio.FIRST_COMPLETED)
    finally:
        answer.cancel()
        overtaken.cancel()
    if answer.done():
        return answer.result()
    host.screen.pop_until_active()
    return None


class Preparing:
    """Opens the pages that come before turn 1. Each opens by itself the first time."""

    def __init__(self, mode: Mode[Any], controller: Controller, ask: AskOrder) -> None:
        self._mode, self._controller, self._ask = mode, controller, ask
        self._opened: set[tuple[PhaseKey, Side]] = set()
        self._showing = False

    def open_if_due(self) -> None:
        """Opens the page that has fallen due, unless another is on top."""
        side = self._due
        if side and self._step(side) not in self._opened and self._mode.screen.is_active:
            self._open(side)

    def send_draft(self) -> None:
        """Gives the order that the player has drawn up, before the clock gives its own."""
        controller, battle = self._controller, self._controller.battle
        if (side := battle.to_act) and side in controller.cursor.sides and self._due:
            for draft in controller.notes.drafts_of(battle, side)[-1:]:
                controller.give(side, draft)

    def actions(self) -> list[KeyAction]:
        """The key that opens it again."""
        if not (side := self._due):
            return []
        label = _(_LABELS[self._controller.battle.phase])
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

        self._opened.add(self._step(side))
        self._show(ask())

    def _step(self, side: Side) -> tuple[PhaseKey, Side]:
        return phase_of(self._controller.battle), side

    def _show(self, pages: Awaitable[None]) -> None:
        """Whatever fell due under the pages opens as they close."""

        async def show() -> None:
            await pages
            self._showing = False
            self.open_if_due()

        self._showing = True
        self._mode.screen.start(show())
