"""The controller, with no screen."""

import pytest

from firephase import Attack, Cell, EndPhase, Facing, Move, OfferDraw, Phase, Resign, Side
from firephase_client.play.intent import Strike, Walk
from firephase_client.play.viewer import LookAt, Moment
from tests.support.playing import HELD, answered, controlling
from tests.support.screen import position

at = Cell.named
DUEL = position("R steel-smg-gunner B5", "S steel-smg-gunner B7", "r empire-rifleman K5")
SHOT = Attack("R", "stub", ("r",))


async def test_the_cursor_stands_for_an_order_and_moves_on_once_it_is_given():
    async with controlling(DUEL) as game:
        assert game.cursor.unit.id == "R"
        game.look(game.cursor.point, at("D5"))
        assert isinstance(game.cursor.intent, Walk)
        assert game.propose(Side.STEEL, game.cursor.intent.order) is None
        assert game.cursor.unit.id == "S"
        assert LookAt(at("B7")) in game.signals


async def test_a_move_is_shown_ahead_of_the_log_and_then_the_logs_own_state_is():
    async with controlling(DUEL) as game:
        game.give(Side.STEEL, Move("R", at("C5")))
        game.give(Side.STEEL, Move("S", at("C7")))
        assert game.session.log.battle.units["R"].at == at("B5")
        assert [game.cursor.battle.units[unit].at for unit in "RS"] == [at("C5"), at("C7")]
        await answered(game)
        assert game.cursor.battle is game.battle is game.session.log.battle
        assert sum("moves to" in line.text for line in game.journal.lines) == 2


async def test_the_servers_answer_does_not_undo_a_facing_picked_meanwhile():
    tank = position("R steel-smg-gunner B5", 'T khshal B2 facing = "E"', "r empire-rifleman R8")
    async with controlling(tank) as game:
        game.give(Side.STEEL, Move("R", at("C5")))
        game.cursor.rotate()
        await answered(game)
        assert game.cursor.intent.route.facing is Facing.SE


async def test_a_refused_order_is_taken_back_with_those_that_followed_it():
    async with controlling(DUEL) as game:
        await game.session.close()
        game.give(Side.STEEL, Move("R", at("C5")))
        game.give(Side.STEEL, EndPhase())
        assert game.battle.phase is Phase.FIRE
        await answered(game)
        assert game.battle is game.session.log.battle
        assert (game.battle.phase, game.cursor.unit.at) == (Phase.MOVE, at("B5"))
        assert "taken back" in game.journal.lines[-1].text


async def test_an_illegal_order_is_explained_and_not_sent():
    async with controlling(DUEL) as game:
        assert game.propose(Side.STEEL, Move("R", at("R1"))) is None
        assert "Too far" in game.notice
        assert not game.outbox


async def test_playback_lags_behind_the_log_until_it_is_skipped():
    async with controlling(DUEL, dice=[4, 3, 4, 6, 6], animations=True) as game:
        game.playback.slowness = HELD
        game.give(Side.STEEL, EndPhase())
        assert isinstance(game.cursor.intent, Strike)
        game.give(Side.STEEL, SHOT)
        assert not game.ready
        await answered(game)
        assert game.playing
        assert game.session.log.battle.units["r"].state == "wounded"
        assert game.cursor.battle.units["r"].state == "healthy"
        game.signals.clear()
        game.skip()
        assert game.cursor.battle is game.session.log.battle
        assert Moment.CAUGHT_UP in game.signals


@pytest.mark.parametrize(
    ("before", "order", "heading"),
    [
        ([], EndPhase(), "End your moves?"),
        ([Move("R", at("C5"))], EndPhase(), "End your moves?"),
        ([Move("R", at("C5")), Move("S", at("C7"))], EndPhase(), None),
        ([EndPhase()], EndPhase(), "End your turn?"),
        ([EndPhase()], SHOT, None),
        ([EndPhase()], Attack("R", "frag-grenade", (at("B6"),)), "Attack all the same?"),
        ([], Resign(), "Resign?"),
        ([], OfferDraw(), None),
    ],
)
async def test_an_order_is_either_asked_about_or_sent(before, order, heading):
    async with controlling(DUEL) as game:
        for earlier in before:
            game.give(Side.STEEL, earlier)
        await answered(game)
        asked = game.propose(Side.STEEL, order)
        assert (asked and asked.heading, len(game.outbox)) == (heading, heading is None)


async def test_a_yes_gives_no_order_whose_meaning_has_changed():
    async with controlling(DUEL) as game:
        asked = game.propose(Side.STEEL, EndPhase())
        await game.seats.order(Side.STEEL, EndPhase())  # as the clock would
        game.confirm(asked)
        assert "moved on" in game.notice
        assert not game.outbox


async def test_the_players_turn_is_signalled_when_it_comes_round():
    async with controlling(DUEL, sides=[Side.EMPIRE]) as game:
        assert game.cursor.unit is None
        for _phase in range(2):
            assert Moment.TURN_CAME not in game.signals
            await game.seats.order(Side.STEEL, EndPhase())
        assert game.signals.count(Moment.TURN_CAME) == 1
        assert game.cursor.unit.id == "r"
