"""From the main menu into a battle, out, and back again."""

import random
import re
from contextlib import asynccontextmanager

import pytest

from firephase import Side, load_mission, load_ruleset
from firephase.protocol.messages import Create
from firephase.protocol.records import verify_record
from firephase_client.connection import joining
from firephase_client.hosting.embedded import Embedded
from firephase_client.seats.seat import Seat, seats_folder
from firephase_client.ui.flows.menu import main_menu
from firephase_client.user.home import server_folder
from firephase_client.user.saved_armies import saved_armies
from firephase_client.user.settings import Settings
from firephase_server.guests import Guests
from tests.support.screen import playing, position, running
from tests.support.servers import find_or_create


@asynccontextmanager
async def menu():
    async with Embedded(load_ruleset()) as hosting, running(main_menu, hosting) as game:
        yield game


async def test_it_has_five_rows_and_every_way_is_reached_by_keys():
    async with menu() as game:
        rows = ["My battles", "Learn", "Play", "Network", "Tools"]
        top = next(n for n, line in enumerate(game.lines) if rows[0] in line)
        shown = [line.strip("│ ▸") for line in game.lines[top : top + 6]]
        assert all(map(str.startswith, shown, rows)) and not shown[5]
        assert shown[3].split() == ["Network", "Join", "Watch", "Host"]
        await game.keys("down down right right")
        assert "▸ Host" in game.text
        await game.keys("right left left tab tab")
        assert "▸ Make your own" in game.text


async def test_a_newcomer_is_in_the_first_lesson_after_two_keys():
    async with menu() as game:
        await game.keys("enter enter")
        assert game.controller.lesson.id == "first-steps"


async def test_a_solo_battle_is_continued_another_day():
    async with menu() as game:
        assert "My battles (" not in game.text
        await game.click("Against a bot")
        await game.keys("enter enter t shift+right enter")
        units = game.controller.battle.units
        assert any(unit.spent for unit in units.values())
        await game.keys("q enter")
    async with menu() as game:
        assert game.text.index("Continue") < game.text.index("My battles (1)")
        await game.keys("enter")
        await game.sees("(you)")
        assert game.controller.battle.units == units
        assert "(you)" in game.lines[0]


async def test_a_finished_battle_is_saved_replayed_and_fought_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with menu() as game:
        await game.click("Hot-seat")
        await game.keys("enter enter shift+right enter escape")
        await game.click("resign")
        await game.keys("enter")
        await game.sees("Empire wins: Steel resigned.")
        await game.keys("x enter")
        (record,) = tmp_path.glob("*.jsonl")
        assert "The record is saved" in game.text
        assert str(record) in "".join(
            line.partition("│")[2].partition("│")[0].strip() for line in game.lines
        )
        await game.keys("enter")
        assert verify_record(record).last.hash not in game.text
        await game.keys("a")
        await game.sees("Steel: Player 2 takes the seat")
        await game.keys("q enter")
        await game.click("My battles")
        await game.keys("down enter n")
        assert "1/2" in game.lines[0]
        assert "moves to" in game.text
        await game.keys("p")
        assert "moves to" not in game.text


async def test_a_replay_shows_the_odds_and_dice_of_a_shot_and_the_luck():
    duel = position("R steel-smg-gunner B5", "r empire-rifleman K5")
    async with playing(duel, dice=[6, 6, 6]) as game:
        await game.keys("space y enter")
        await game.sees("of win chance")
        (steel,) = re.findall(r"The dice gave Steel (\d+) points", game.text)
        await game.keys("tab")
        assert re.search(rf"All +│█* \+{steel}", game.text)
        await game.keys("r end")
        await game.sees(f"The dice cost Empire {steel}")
        await game.keys("q")
        await game.keys("v end")
        assert "dead 3%" in game.text  # 1/2 × (1/36 + 2/36 × 26/36)
        assert "[6][6] = 12" in game.text
        await game.keys("[")
        assert "0/2" in game.lines[0]


async def test_settings_are_kept():
    async with menu() as game:
        await game.click("Settings")
        await game.click("Bell")
        await game.click("Name")
        await game.type("Томоко")
        await game.click("Save")
    assert (Settings.load().bell, Settings.load().name) == (False, "Томоко")


async def test_a_bad_address_is_explained_and_the_menu_goes_on():
    async with menu() as game:
        await game.click("Join")
        await game.type("no such:thing")
        await game.sees("is not an address")
        await game.keys("escape")
        assert "Hot-seat" in game.text


@pytest.mark.parametrize(("seed", "size"), [(1, (80, 24)), (2, (130, 42))])
async def test_random_keys_never_break_the_screen(seed, size):
    keys = "up down left right shift+left shift+right tab shift+tab t t w f s r e h b u d o z i l ?"
    keys += " enter enter enter enter enter space space y y pageup pagedown 1 9 x k p"
    dice = random.Random(seed).choices(range(1, 7), k=200)
    async with playing(load_mission("skirmish").source, dice, size=size) as game:
        log = game.controller.session
        for key in random.Random(seed).choices(keys.split(), k=350):
            await game.keys(key)
        assert not game.over
        assert log.log.last.n > 10


async def test_an_army_is_built_and_saved_outside_a_battle():
    async with menu() as game:
        await game.click("Armies")
        await game.sees("small battle: 160")
        await game.keys("enter")
        await game.sees("Points left: 160 of 160")
        await game.keys("2 enter")
        await game.type("Mine")
        await game.sees("Saved as Mine.")
        (army,) = saved_armies(Side.STEEL).values()
        assert army.units["ensar-shail"] == 1
        await game.keys("escape escape")
        await game.sees("Make your own")


@pytest.mark.parametrize("leave", ["escape escape", "ctrl+q"])
async def test_an_unsaved_army_is_not_lost_without_a_question(leave):
    async with menu() as game:
        await game.click("Armies")
        await game.keys(f"enter 2 {leave}")
        await game.sees("The changes are not saved")
        await game.keys("escape" if leave == "ctrl+q" else "escape enter")
        await game.sees("Points left")
        assert "Units: 0" not in game.text
        await game.keys("escape escape enter")
        await game.sees("Make your own")


async def test_it_shows_that_my_server_runs_and_its_lobby_gives_a_guests_seat_back():
    async with Embedded(load_ruleset(), ports=[0]) as hosting:
        hosted = await hosting.host(lan=False)
        hosting.hosted = hosted._replace(guests=(guests := Guests(server_folder())))
        listing = await find_or_create(hosted.server, Create("friday"))
        seat = Seat.new(hosted.server.address, listing, "ann")
        await (await joining.sit_down(hosted.server, seat, None)).close()
        (lost := guests.newcomer("ann").home).mkdir(parents=True)
        seats_folder().rename(lost / "seats")

        async with running(main_menu, hosting) as game:
            await game.click("Your server is running")
            await game.sees("g give a seat back")
            await game.keys("g enter")
            await game.sees("Tell ann")
            login = re.search(r"ann\+[\w-]{14}", game.text)[0]
        assert guests.by_code("ann", login).seats == {seat.key}
