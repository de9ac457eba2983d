"""First tries at the daily battle, and the streak."""

import asyncio
from datetime import date, timedelta

import pytest

from firephase import EndPhase, FileError, Resign, Side, load_mission, load_ruleset
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.my_battles.battle import WinOrLoss, local_battles
from firephase_client.my_battles.daily import Try, first_tries, line_to_share, note_try, streak
from firephase_client.my_battles.removing import remove
from firephase_client.user.home import home
from tests.support.servers import end

DAY = date(2027, 1, 31)


@pytest.mark.parametrize(
    ("days_ago", "length"), [((), 0), ((0,), 1), ((1, 2), 2), ((0, 1, 3), 2), ((2, 3), 0)]
)
def test_a_streak_counts_finished_days_and_waits_for_today(days_ago, length):
    tries = {DAY - timedelta(n): Try(None, None) for n in range(5)}
    tries |= {DAY - timedelta(n): Try(WinOrLoss.LOST, None) for n in days_ago}
    assert streak(tries, DAY) == length


@pytest.mark.parametrize(("first_try", "days"), [((EndPhase(), Resign()), 1), ((Resign(),), 0)])
async def test_only_the_first_try_counts_and_it_outlasts_its_battle(first_try, days):
    async with Embedded(load_ruleset()) as hosting:

        async def tried(*orders):
            seats = await start_solo(hosting, load_mission("duel"), Side.STEEL, "Ann", "regular")
            note_try(DAY, seats.view.seat.key)
            running = asyncio.create_task(seats.run())
            for order in orders:
                assert await seats.order(Side.STEEL, order) is None
            await asyncio.sleep(0)
            await end(running)
            return first_tries(local_battles(hosting.solo_battles()))

        await tried(*first_try)
        tries = await tried()
        line = "Firephase daily:2027-01-31, defeat, turn 1 of {}" + ", 1 day in a row" * days
        assert line_to_share(tries, DAY) == line.format(load_mission("duel").turns)
        remove(tries[DAY].battle, hosting.remove_solo)
        tries = first_tries(local_battles(hosting.solo_battles()))
        assert (tries[DAY][:2], streak(tries, DAY)) == ((WinOrLoss.LOST, None), days)


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "mend the file"), ('{"format": 2, "seats": 1}', "newer")]
)
def test_a_file_that_cannot_be_read_is_left_alone(text, cause):
    home().mkdir()
    (file := home() / "daily.json").write_text(text)
    with pytest.raises(FileError, match=cause):
        note_try(DAY, "key")
    assert file.read_text() == text
