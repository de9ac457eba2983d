"""What the cursor aims at and offers, with no screen."""

import asyncio

from firephase import Cell, EndPhase
from firephase_client.play.forecasts.dangers import DangerWatch
from tests.support.playing import answered, controlling
from tests.support.screen import position

at = Cell.named


async def give(game, order):
    game.give(game.battle.to_act, order)
    await answered(game)


async def test_looking_at_a_unit_during_a_choice_leaves_the_choice_open():
    shelled = position('T khshal B5 facing = "E"', "r empire-rifleman K5")
    async with controlling(shelled, dice=[6, 6]) as game:
        await give(game, EndPhase())
        game.cursor.take("khshal-gun")
        await give(game, game.cursor.intent.plan.order)
        game.select(game.battle.units["T"])
        game.next_target()
        await give(game, game.cursor.intent.order)
        assert game.battle.units["r"].at == at("K4")


async def test_a_cell_behind_overwatch_is_not_offered_as_the_safest():
    watched = position(
        "R steel-smg-gunner C2", "r empire-rifleman K4", extra='house_rules = ["overwatch"]'
    )
    async with controlling(watched) as game:
        for _phase in range(4):
            await give(game, EndPhase())
        threats = DangerWatch(game.cursor, lambda: None)
        working = asyncio.create_task(threats.background.run())
        async with asyncio.timeout(60):
            while not threats.survey:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        working.cancel()
        offered = {cell for cell, _threat in threats.survey.safest}
        under_watch = game.cursor.selection.under_watch
        assert offered
        assert under_watch
        assert offered.isdisjoint(under_watch)
