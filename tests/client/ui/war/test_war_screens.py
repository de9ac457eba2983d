"""A war played by keys and mouse, from the menu to its end."""

import asyncio
from functools import partial

import pytest

from firephase import FileError, Side, load_ruleset
from firephase.files.rulesets import parse_ruleset
from firephase.protocol.messages import Create
from firephase.rules.legal import default_order
from firephase.rules.model.orders import PickSector, Withdraw
from firephase_client.connection import joining
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.hosting.embedded import Embedded
from firephase_client.seats.seat import Seat
from firephase_client.ui.battle.modes.live import LiveMode
from firephase_client.ui.flows.battle import fight, show_replay
from firephase_client.ui.flows.menu import main_menu
from firephase_client.ui.flows.missions import pick_scenario
from firephase_client.user.shelf import shelf_folder
from tests.support.screen import playing, position, running
from tests.support.servers import Net, find_or_create
from tests.support.wars import RAID, whole_war

BOTH_ARMIES = "enter space enter space"


def page(game):
    return type(game.screen).__name__


async def test_a_whole_war_in_hot_seat():
    async with playing(RAID) as game:
        assert "Two fights, and a last one." in game.text
        await game.keys("enter")
        await game.click("The town")  # A click on the proposed sector would pick it.
        await game.click("The mill")
        await game.sees("Prize: 20 points of supply, the first move.")
        await game.keys(f"enter {BOTH_ARMIES}")
        assert "Battle 1/3 Turn 1/4" in game.lines[0]

        loser = game.controller.battle.side
        await game.keys("!")
        assert "Get away" in game.dialog
        await game.keys("enter")
        await game.sees("takes the sector, and for the last battle: 20 points of supply")
        await game.keys("enter")
        assert game.controller.battle.to_act is loser
        await game.click("The mill")
        await game.keys("enter")  # It is fought, and cannot be picked again.
        assert page(game) == "WarMapPage"
        await game.keys("right")
        assert "the whole front, +7 supply" in game.text
        await game.keys(f"enter {BOTH_ARMIES} escape")

        await game.click("resign the whole war")
        await game.keys("enter")  # It withdraws in its place.
        assert "Withdraw?" in game.text
        await game.keys(f"enter enter enter {BOTH_ARMIES} !")
        assert "Battle 3/3" in game.lines[0]
        assert "no withdrawing from the last battle" in game.hint
        await game.keys("escape")
        await game.click("resign the whole war")
        await game.keys("enter")
        await game.sees("wins the war.")
        assert "2. The ford." in game.text
        assert all(key in game.lines[-1] for key in ("save", "HTML", "rematch", "leave"))
        await game.keys("a")
        await game.sees("Two fights, and a last one.")


async def test_the_muster_counts_the_units_that_the_sector_lends():
    lent = [
        f'{{ id = "{side}", type = "{side}-sniper", side = "{side}", at = "{cell}" }}'
        for side, cell in (("steel", "D1"), ("empire", "I1"))
    ]
    war = RAID.replace('name = "The mill"', f'name = "The mill"\nunits = [{", ".join(lent)}]')
    async with playing(war) as game:
        await game.keys("enter")
        await game.click("The town")
        await game.click("The mill")
        await game.keys("enter")
        await game.sees(" + 1 lent")


async def test_the_muster_is_changed_by_keys_and_kept_through_a_look_at_the_map():
    async with playing(RAID) as game:
        await game.keys("enter enter n")
        await game.type("[b]Tom")
        await game.keys("tab + + + + +")
        assert "Over budget" in game.text
        await game.keys("enter")
        assert page(game) == "MusterPage"
        await game.keys("- - - - - escape space")
        assert "[b]Tom" in game.text
        await game.keys("f enter")
        await game.sees("brings: [b]Tom")


async def test_a_battle_of_a_stored_war_is_picked_replayed_and_reviewed():
    async with running(partial(show_replay, log=whole_war())) as game:
        second = whole_war().battle.war.fought[1].sector.scenario
        await game.click(second.name["en"])
        await game.keys("enter")
        await game.sees("Replay:")
        assert game.controller.battle.scenario.name == second.name
        await game.keys("q d")
        await game.sees("Battle 2 of 3")
        await game.keys("r")
        await game.until(lambda: type(getattr(game.screen, "mode", 0)).__name__ == "ReviewMode")


async def test_the_menu_starts_a_campaign():
    async with Embedded(load_ruleset()) as hosting, running(main_menu, hosting) as game:
        await game.click("Campaign")
        assert "Skirmish" not in game.text
        await game.keys("enter enter")
        await game.sees("Battle 1/5")
        assert list(game.controller.seats.players) == [Side.STEEL]


async def test_where_one_map_is_wanted_no_campaign_is_listed():
    async with running(pick_scenario) as game:
        await game.keys("end")
        assert "From a file" in game.text
        assert "campaign" not in game.text


async def test_a_campaign_of_ones_own_is_offered_to_play_and_not_to_edit():
    shelf_folder().mkdir(parents=True, exist_ok=True)
    (shelf_folder() / "raid.toml").write_text(RAID, "utf-8")
    async with Embedded(load_ruleset()) as hosting, running(main_menu, hosting) as game:
        await game.click("Make your own")
        await game.sees("Enter play")
        assert "edit" not in game.lines[-1]


def test_a_campaign_is_not_taken_for_a_faulty_ruleset():
    with pytest.raises(FileError, match="this is a campaign"):
        parse_ruleset(RAID)


async def test_a_place_that_each_side_scores_by_its_own_rule_is_listed_once():
    both = (f'{{ kind = "hold", name = "hill", cells = ["C3"], side = "{side}" }}' for side in Side)
    units = ("R steel-smg-gunner B4", "r empire-rifleman L4")
    field = position(*units, extra=f"objectives = [{', '.join(both)}]")
    async with playing(field, size=(120, 40)) as game:
        header, rest = (await game.still()).split("\n", 1)
        assert [part.count("◆ hill: nobody") for part in (header, rest)] == [1, 1]


@pytest.fixture
async def server(tmp_path):
    async with Net(tmp_path) as net:
        await net.start()
        yield net.server


@pytest.fixture
async def seats(server):
    """Both sides' sessions at a new war, by side."""
    listing = await find_or_create(server, Create("war", scenario=RAID))
    sit = (joining.sit_down(server, Seat.new(server.address, listing, s), s) for s in Side)
    sessions = dict(zip(Side, [await sitting for sitting in sit], strict=True))
    tasks = [asyncio.create_task(session.follow()) for session in sessions.values()]
    yield sessions
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


async def give(seats, order=None):
    first = seats[Side.STEEL]
    await first.until(lambda: first.log.begun)
    session = seats[first.log.battle.to_act]
    assert not await session.order(order or default_order(first.log.battle), first.log.last)
    for other in seats.values():
        await other.until(lambda: other.log.last.n >= session.log.last.n)  # noqa: B023


async def to_turn_1(seats):
    while seats[Side.STEEL].log.battle.preparing:
        await give(seats)


async def test_a_spectator_follows_the_war_from_map_to_map(server, seats, monkeypatch):
    watching = LocalSeats([await joining.watch(server, "war", "Ann", None)])
    async with running(partial(fight, seats=watching)) as game:
        await game.sees("picks a sector")
        await give(seats, PickSector("wood"))
        await game.keys("enter")
        await game.sees("picked by")
        await game.keys("enter")
        await to_turn_1(seats)
        await game.sees("Turn 1/4")
        await game.keys("# tab")
        assert "merit 0/2" in game.text
        await game.keys("escape escape")
        await give(seats, Withdraw())
        await game.sees("Battle 1 of 3: The wood")
        monkeypatch.setattr("firephase_client.ui.war.page._READING", 0)
        await to_turn_1(seats)  # The page makes way for it, with no key pressed.
        await game.sees("Battle 2/3 Turn 1/4")


@pytest.mark.parametrize("days", [None, 3])
async def test_a_winner_who_comes_back_sees_the_debrief_and_then_the_sector(server, days):
    listing = await find_or_create(server, Create("war", scenario=RAID, days=days))
    own = {side: Seat.new(server.address, listing, side) for side in Side}
    seats = {side: await joining.sit_down(server, own[side], side) for side in Side}
    tasks = {side: asyncio.create_task(seats[side].follow()) for side in Side}
    await give(seats, PickSector("mill"))
    await to_turn_1(seats)
    loser = seats[Side.STEEL].log.battle.side
    tasks[loser.enemy].cancel()
    await asyncio.wait([tasks[loser.enemy]])
    for order in (Withdraw(), PickSector("ford"), None, None):
        assert not await seats[loser].order(order or default_order(seats[loser].log.battle))

    back = LocalSeats([await joining.resume(server, own[loser.enemy])])
    async with running(partial(fight, seats=back), animations=bool(days)) as game:
        await game.sees("VICTORY.")
        await game.keys("escape")
        await game.sees("The ford picked by")
        await game.keys("enter")
        await game.sees("musters: The ford")
        await game.keys("enter space")
        await game.sees("Battle 2/3 Turn 1/4")
    tasks[loser].cancel()
    await asyncio.wait([tasks[loser]])


async def test_whoever_missed_two_battles_is_shown_both(server):
    listing = await find_or_create(server, Create("war", scenario=RAID))
    own = {side: Seat.new(server.address, listing, side) for side in Side}
    seats = {side: await joining.sit_down(server, own[side], side) for side in Side}
    other = asyncio.create_task(seats[Side.EMPIRE].follow())
    async with running(partial(fight, seats=LocalSeats([seats[Side.STEEL]]))) as game:
        await game.sees("pick a sector")
        await game.keys("escape escape")  # The menu stays open while the battles go by.
        for _battle in range(2):
            await to_turn_1(seats)
            await give(seats, Withdraw())
        await game.until(lambda: len(game.controller.battle.war.fought) == 2)
        await game.keys("escape")
        await game.sees("─ Battle 1 of 3")
        await game.keys("enter")
        await game.sees("─ Battle 2 of 3")
    other.cancel()
    await asyncio.wait([other])


async def test_the_pages_make_way_when_the_clock_answers_first(server):
    listing = await find_or_create(server, Create("war", scenario=RAID))
    own = {side: Seat.new(server.address, listing, side) for side in Side}
    seats = {side: await joining.sit_down(server, own[side], side) for side in Side}
    picker = seats[seats[Side.STEEL].log.battle.side]
    other = asyncio.create_task(seats[picker.side.enemy].follow())
    async with running(partial(fight, seats=LocalSeats([picker]))) as game:
        await game.sees("pick a sector")
        await game.keys("enter i")
        assert not await picker.order(PickSector("wood"))  # as the clock would, behind the pages
        await game.sees("The wood picked by")
        await game.keys("enter")
        while not picker.log.battle.waits_for(picker.side):
            await give(seats)
        await game.sees("musters: The wood")
        await game.keys("n")
        await give(seats)
        await game.sees("Space accepts this placement")
    other.cancel()
    await asyncio.wait([other])


@pytest.mark.parametrize("elsewhere", ["", "n", "e", "escape"])
async def test_a_changed_muster_is_sent_before_the_clock_runs_out(monkeypatch, elsewhere):
    async with playing(RAID) as game:
        left = [30]
        monkeypatch.setattr(LiveMode, "seconds_left", lambda _mode: left[0])
        await game.keys("enter enter n")
        await game.type("Tom")
        await game.keys(elsewhere)
        assert not game.controller.battle.war.fielded
        left[0] = 1
        await game.sees("brings: Tom")


async def test_a_veteran_is_marked_and_his_skills_are_named_where_they_count():
    skills = "[skills]\nrunner = { move = 2 }\nmarksman = { aim = 1 }\nlucky = { dodge = 2 }"
    units = (
        'R steel-smg-gunner B4 name = "Tom", skills = ["runner"]',
        "T khshal A8",
        'r empire-rifleman L4 name = "Kato", skills = ["marksman", "lucky"]',
    )
    async with playing(position(*units, extra=skills), size=(120, 40)) as game:
        await game.sees("Submachine gunner Tom★ B4")
        text = await game.still()
        assert all(words in text for words in ("R★", "runner: move +2", "Move, runner"))
        assert "(marksman)" in text  # in his threat
        await game.keys("space y")
        await game.click("Khshal gun")
        assert "2+ (lucky)" in game.text
