"""The ways through turn 0: the army builder, and then the placement."""

from collections import Counter
from collections.abc import Awaitable, Mapping
from random import Random
from typing import Any

from firephase.rules.model.events import Phase
from firephase.rules.model.orders import ChooseArmy, Order
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Allowance, Army
from firephase.rules.setup.recruiting import random_army
from firephase_client.play.controller import Controller
from firephase_client.play.placing import Placing
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.mode import Mode
from firephase_client.ui.battle.modes.deploy import DeployMode
from firephase_client.ui.battle.modes.preparing import unless_overtaken
from firephase_client.ui.flows.armies import build_army
from firephase_client.ui.flows.modes import run_mode


async def prepare(
    app: Firephase, controller: Controller, given: Mapping[Side, Army], host: Mode[Any], side: Side
) -> Order | None:
    """Asks for the army or the placement that is due. A side with a `given` army is not asked."""
    asking: Awaitable[Order | None]
    if controller.battle.phase is not Phase.ARMY:
        asking = run_mode(app, DeployMode(Placing(controller), host))
    elif side in given:
        return ChooseArmy(dict(given[side]))
    else:
        asking = _army(app, controller, host, side)
    return await unless_overtaken(host, controller, side, asking)


async def _army(
    app: Firephase, controller: Controller, host: Mode[Any], side: Side
) -> Order | None:
    def keep(army: Army) -> None:
        controller.keep_drafts(side, [ChooseArmy(dict(army))])

    battle = controller.battle
    match controller.notes.drafts_of(battle, side):
        case [ChooseArmy(units)]:
            army = Counter(units)
        case _:  # The enemy must not be able to work this one out, so nothing in the log seeds it.
            keep(army := Counter(random_army(Allowance.of(battle.scenario, side), Random())))
    built = await build_army(app, battle, side, army, host.notes, keep)
    return ChooseArmy(dict(built)) if built else None
