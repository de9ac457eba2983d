"""The recap of the last turn, and playing that turn again."""

from contextlib import asynccontextmanager

from firephase import Cell, Move, Side
from firephase_client.play.replay import Replay
from tests.support.last_turn import FIELD, ROUND
from tests.support.playing import HELD, answered, controlling

at = Cell.named


@asynccontextmanager
async def after_a_round():
    async with controlling(FIELD, dice=(6, 6, 6)) as game:
        for side, order in ROUND:
            await game.seats.order(side, order)
            await answered(game)
        yield game


async def test_the_recap_counts_no_move_that_was_taken_back():
    async with after_a_round() as game:
        assert (game.recap.came_from, game.recap.attacks) == ({"r": at("L5")}, 1)
        assert game.recap.harmed_by["C"].id == "r"


async def test_a_new_order_ends_the_repeat():
    async with after_a_round() as game:
        game.playback.slowness = HELD
        game.play_again()
        assert game.playing
        await game.seats.order(Side.STEEL, Move("R", at("C7")))
        assert not game.playing
        assert game.battle.units["R"].at == at("C7")


async def test_a_replay_has_the_recap_at_the_start_of_a_turn():
    async with after_a_round() as game:
        replay, live = Replay(game.session.log), game.recap
    assert replay.recap is None
    replay.next_turn()
    replay.next_turn()
    assert replay.recap == live is not None
