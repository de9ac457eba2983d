"""The ways through turn 0: the army builder, and then the placement."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from random import Random
from typing import Any

from firephase.rules.model.events import Phase
from firephase.rules.model.orders import ChooseArmy, Deploy, Order
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Allowance, Army
from firephase.rules.setup.recruiting import random_army
from firephase_client.play.controller import Controller
from firephase_client.play.draft import Draft
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.mode import Mode
from firephase_client.ui.battle.modes.deploy import DeployMode
from firephase_client.ui.flows.armies import build_army

RunMode = Callable[[Mode[Deploy | None]], Awaitable[Deploy | None]]


class Preparations:
    """It keeps what a player has drawn up, so that he can look at the map and come back."""

    def __init__(
        self, app: Firephase, controller: Controller, run: RunMode, given: Mapping[Side, Army]
    ) -> None:
        """A side with a `given` army is not asked for one."""
        self._app, self._controller, self._run, self._given = app, controller, run, given
        self._armies: dict[Side, Counter[str]] = {}
        self._drafts: dict[Side, Draft] = {}

    async def ask(self, host: Mode[Any], side: Side) -> Order | None:
        """The pages close by themselves if the clock answers first, or the battle ends."""
        session, phase = self._controller.session, self._controller.battle.phase

        def too_late() -> bool:
            return session.log.battle.phase is not phase or not session.log.battle.waits_for(side)

        asking = self._army(host, side) if phase is Phase.ARMY else self._placement(host, side)
        answer, overtaken = map(asyncio.ensure_future, (asking, session.until(too_late)))
        try:
            await asyncio.wait((answer, overtaken), return_when=asyncio.FIRST_COMPLETED)
        finally:
            answer.cancel()
            overtaken.cancel()
        if answer.done():
            return answer.result()
        host.screen.pop_until_active()
        return None

    async def _army(self, host: Mode[Any], side: Side) -> Order | None:

        battle = self._controller.battle
        if side in self._given:
            return ChooseArmy(dict(self._given[side]))
        drawn = Counter(random_army(Allowance.of(battle.scenario, side), Random()))
        kept = self._armies.setdefault(side, drawn)
        army = await build_army(self._app, battle, side, kept, host.notes)
        return ChooseArmy(dict(army)) if army else None

    async def _placement(self, host: Mode[Any], side: Side) -> Order | None:
        controller = self._controller
        if side not in self._drafts:
            self._drafts[side] = Draft(controller.battle, host.journal, controller.entries)
        draft = self._drafts[side]
        draft.listeners.clear()  # of the mode that showed it last
        return await self._run(DeployMode(draft, host))
