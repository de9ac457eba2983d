"""Whole turns in few keys or clicks, and what the panel says of each plan."""

import pytest
from textual import events

from firephase import Cell, Side, dump_scenario, load_mission
from tests.support.screen import playing, position

EIGHT = position(
    *(f"R{n} steel-smg-gunner A{n}" for n in range(1, 9)),
    *(f"r{n} empire-rifleman L{n}" for n in range(1, 9)),
    map_="\n" + "............\n" * 8,
)


async def test_everyone_goes_forward_in_turn_1_of_the_offensive_in_5_keys():
    async with playing(dump_scenario(load_mission("offensive"))) as game:
        before = list(game.controller.battle.force(Side.STEEL))
        await game.keys("* shift+right enter space space")
        assert game.controller.battle.side is Side.EMPIRE
        assert all(game.unit(unit.id).at.x > unit.at.x for unit in before)


@pytest.mark.parametrize(
    ("keys", "count"),
    [
        ("t enter " * 8 + "space * enter space", 20),
        ("е enter " * 8 + "space ctrl+ф enter space", 20),
        ("* shift+right enter space * enter space", 7),
    ],
)
async def test_eight_units_move_and_fire(keys, count):
    async with playing(EIGHT, [1] * 16) as game:
        await game.keys(keys)
        assert len(keys.split()) == count
        assert game.controller.session.log.rolls == 8
        assert all(game.unit(f"R{n}").at.x > 0 for n in range(1, 9))
        assert game.controller.battle.side is Side.EMPIRE


async def test_the_mouse_boxes_a_group_sends_it_and_fires_all():
    async with playing(EIGHT, [1] * 16) as game:
        view = game.screen.map_view
        spots = {
            view.cell_at(x, y): (view.region.x + x, view.region.y + y)
            for x in range(view.size.width)
            for y in range(view.size.height)
        }
        for kind, cell in (("Down", "B1"), ("Move", "A3"), ("Up", "A3")):
            await game.mouse(getattr(events, "Mouse" + kind), *spots[Cell.named(cell)])
        assert "Group of 3" in game.text
        await game.click("* all")
        for _click in range(2):
            await game.click_at(*spots[Cell.named("F4")])
        for label in ("end moves", "fire all", "Enter fire ", "end turn"):
            await game.click(label)
        assert (game.controller.session.log.rolls, game.controller.battle.side) == (8, Side.EMPIRE)


async def test_the_previews_give_each_stop_with_its_risk_and_each_shot():
    async with playing(EIGHT) as game:
        await game.keys("* shift+right")
        rows = [line for line in (await game.still()).splitlines() if " → " in line]
        assert [row[-1] for row in rows] == ["%"] * 8
        assert "8 shots" in game.text
        await game.keys("enter space *")
        assert (await game.still()).count(" → ") == 8
        assert "enemies down" in game.text


async def test_the_panel_names_who_stops_short_and_a_click_presses_on():
    gunners = (f"m{n} empire-machine-gunner T{n}" for n in range(1, 7))
    async with playing(position("F steel-flamer A2", *gunners, map_=f"\n{'.' * 20}" * 6)) as game:
        await game.keys("* shift+right")
        assert "Danger holds these" in await game.still()
        await game.click("Danger holds")
        await game.keys("enter")
        assert game.unit("F").at == Cell.named("F2")


async def test_the_panel_says_that_a_friend_would_block_the_sniper():
    units = "S steel-sniper E5", "R steel-smg-gunner I3", "r empire-rifleman Q5"
    async with playing(position(*units)) as game:
        await game.point("I5")
        assert "Blocks the shot of" in game.text
        await game.keys("up")
        assert "Blocks" not in game.text


async def test_only_the_key_for_it_ticks_a_unit_off():
    async with playing(EIGHT) as game:
        await game.keys("enter enter")
        assert len(game.controller.cursor.to_act) == 8
        assert "To stay here, press 0" in game.hint
        await game.keys("0")
        assert len(game.controller.cursor.to_act) == 7


async def test_the_plan_of_fire_shows_whom_a_medic_treats():
    men = "M steel-medic A1", "W steel-sniper A2 damage = 2", "r empire-rifleman R8"
    async with playing(position(*men)) as game:
        await game.keys("0 space *")
        assert "H  A1 treats S_ A2" in await game.still()
        await game.keys("enter space")
        assert game.controller.battle.side is Side.EMPIRE
