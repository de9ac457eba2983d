"""Remakes the README's picture from the running game: `make screenshot`."""

import asyncio
import os
import re
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from firephase import Phase, Side, load_mission, rolled_by
from firephase.bots import make_bot
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.solo import start_solo
from firephase_client.hosting.embedded import Embedded
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.battle import fight
from firephase_client.user.settings import Settings

PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.svg"
SEED, TURN, SIZE = 3, 2, (144, 44)
KEYS = ("tab", "t")


async def play_up_to_a_move(seats: LocalSeats) -> None:
    """Seeded bots give the orders of both seats, on seeded dice."""
    view, bot = seats.view, make_bot("regular", SEED)
    while True:
        await view.until(lambda: view.log.begun and not view.log.waiting)
        battle = view.log.battle
        if (battle.turn, battle.side, battle.phase) == (TURN, Side.STEEL, Phase.MOVE):
            return
        assert battle.to_act, "the battle ended early: pick another seed"
        await seats.order(battle.to_act, bot.choose(battle, battle.to_act))


async def screenshot() -> str:
    scenario = load_mission("skirmish")
    dice = list(islice(rolled_by(Random(SEED)), 240))
    async with Embedded(scenario.ruleset) as hosting:
        server = hosting.scratch()
        seats = await start_solo(server, scenario, Side.STEEL, "Player 1", None, dice, kept=False)
        app = Firephase(partial(fight, seats=seats), Settings(animations=False))
        async with app.run_test(size=SIZE) as pilot:
            await play_up_to_a_move(seats)
            await pilot.pause(0.5)
            await pilot.press(*KEYS)
            await pilot.pause(2)  # for the threat
            return app.export_screenshot(title="firephase play skirmish")


os.environ["COLORTERM"] = "truecolor"
os.environ.pop("NO_COLOR", None)
# The picture should need nothing from the web, so the reader's own monospaced font draws it.
svg = re.sub(r"@font-face \{.*?\}", "", asyncio.run(screenshot()), flags=re.S)
PICTURE.write_text(svg.replace("Fira Code", "DejaVu Sans Mono, Menlo, Consolas"), encoding="utf-8")
