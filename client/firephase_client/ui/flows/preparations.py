"""The ways through turn 0: the army builder, and then the placement."""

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
from firephase_client.play.war.progress import battle_number
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.mode import Mode
from firephase_client.ui.battle.modes.deploy import DeployMode
from firephase_client.ui.battle.modes.preparing import unless_overtaken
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
        self._drafts: dict[tuple[int, Side], Draft] = {}

    async def ask(self, host: Mode[Any], side: Side) -> Order | None:
        choosing = self._controller.battle.phase is Phase.ARMY
        asking = self._army(host, side) if choosing else self._placement(host, side)
        return await unless_overtaken(host, self._controller, side, asking)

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
        if (key := (battle_number(controller.battle), side)) not in self._drafts:
            self._drafts[key] = Draft(controller.battle, host.journal, controller.entries)
        draft = self._drafts[key]
        draft.listeners.clear()  # of the mode that showed it last
        return await self._run(DeployMode(draft, host))
