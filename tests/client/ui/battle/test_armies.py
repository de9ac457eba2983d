"""The army builder and the placement, on the real screen and server."""

import pytest

from firephase import Cell, ChooseArmy, Facing, Phase, Resign, Side, load_army, load_ruleset
from firephase.files.armies import SavedArmy
from firephase.locales import set_language
from firephase_client.ui.pages.army import ArmyBuilder
from firephase_client.user import saved_armies as armies
from tests.support.armies import EMPIRE_ARMY, FIELD
from tests.support.screen import playing

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE
TYPES = load_ruleset().types
EMPIRE_FIRST = 'first = "empire"\n' + FIELD


async def placing(game):
    """With three riflemen, two of them in the car."""
    await game.sees("Your army: Empire")
    await game.keys("c + + + " + "down " * 10 + "+ enter")
    await game.sees("Space accepts this placement")
    assert game.controller.battle.armies[EMPIRE] == EMPIRE_ARMY


@pytest.mark.parametrize("side", Side)
async def test_two_keys_lead_from_the_builder_to_turn_1(side):
    async with playing(FIELD, bot="random", side=side) as game:
        await game.sees("Points left")
        await game.keys("enter")
        await game.sees("Space accepts this placement")
        await game.keys("space")
        await game.until(lambda: game.controller.session.log.battle.turn == 1)
        assert any(game.controller.battle.force(side))


async def test_in_hot_seat_each_side_is_asked_in_turn_and_sees_nothing_of_the_other():
    async with playing(FIELD) as game:
        await game.sees("Your army: Steel")
        await game.keys("enter")
        await game.sees("Your army: Empire")
        await game.keys("escape")
        assert "Steel has sealed its army" in game.text
        assert "brings" not in game.text
        await game.keys("space enter")
        await game.sees("STEEL deploys")
        await game.sees("Space accepts")
        await game.keys("space")
        await game.sees("EMPIRE deploys")


async def test_the_builder_shows_every_fault_and_takes_only_a_sound_army():
    async with playing(FIELD, bot="random") as game:
        await game.sees("Points left")
        await game.keys("c")
        assert "The army has no units." in game.text
        await game.keys("down " + "+ " * 12 + "enter")
        assert isinstance(game.screen, ArmyBuilder)
        assert f"Points left: {120 - 12 * TYPES['steel-commander'].cost} of 120" in game.text
        assert "12 taken, and the limit is 1" in game.text
        assert "Over budget" in game.text
        assert "Friends within" in game.text


async def test_a_second_click_adds_a_unit_and_leaving_the_builder_loses_nothing():
    async with playing(FIELD, bot="random") as game:
        await game.sees("Points left")
        await game.keys("c")
        for _ in range(2):
            await game.click("▸ Sub")
        await game.keys("escape space")
        assert "Units: 2" in game.text


async def test_an_army_is_saved_loaded_and_deleted_under_any_name():
    async with playing(FIELD, bot="random") as game:
        await game.sees("Points left")
        await game.keys("c + + s")
        await game.type("../[red]x")
        (path,) = armies.saved_armies(STEEL)
        assert path.parent.name == "armies"
        assert load_army(path) == SavedArmy(STEEL, "../[red]x", {"steel-smg-gunner": 2})
        await game.keys("c l")
        assert "../[red]x" in game.text
        await game.keys("enter")
        assert "Units: 2" in game.text
        await game.keys("l d enter escape")
        assert not armies.saved_armies(STEEL)


async def test_a_loaded_army_with_a_foreign_type_can_be_mended():
    armies.save_army(SavedArmy(STEEL, "old", {"khshal": 1, "walker": 1}))
    async with playing(FIELD, bot="random") as game:
        await game.sees("Points left")
        await game.keys("l enter")
        assert "There is no type walker." in game.text
        await game.keys("end - enter")
        await game.sees("STEEL deploys")
        assert any(
            line.text.startswith("Steel brings: Khshal") for line in game.controller.journal.lines
        )


async def test_a_saved_army_beyond_the_limits_opens_with_what_must_change():
    armies.save_army(SavedArmy(STEEL, "old", {"steel-smg-gunner": 1, "steel-sniper": 2}))
    async with playing(FIELD, bot="random") as game:
        await game.sees("Points left")
        await game.keys("l enter enter")
        assert "2/1" in game.text
        assert "Sniper: 2 taken, and the limit is 1." in game.text
        await game.keys("+ +")
        assert "2/2" in game.text
        await game.keys("enter")
        await game.sees("Steel brings")


async def test_a_named_army_takes_one_key_or_one_click():
    async with playing(FIELD, bot="random") as game:
        await game.sees("Points left")
        await game.click("Raiders")
        await game.sees("Quick tanks take the objectives")
        await game.keys("2 enter")
        await game.sees("Space accepts this placement")
        assert game.controller.battle.armies[STEEL]["ensar-shail"] == 1


async def test_a_player_moves_turns_and_seats_his_units():
    async with playing(EMPIRE_FIRST, bot="random", side=EMPIRE) as game:
        await placing(game)
        await game.keys("shift+tab")
        await game.point("N2")
        await game.keys("enter r")
        car = game.unit("empire-4")
        assert (car.at, car.facing) == (Cell.named("N2"), Facing.NW)
        rider, other = game.controller.battle.aboard(car)
        assert rider.at == car.at

        game.controller.select(rider)
        await game.point("K2")
        assert "K2 is outside your zone" in game.hint
        await game.point("N5")
        await game.keys("enter")
        assert game.controller.battle.aboard(car) == [other]
        await game.point("N2")
        await game.keys("enter u space")
        await game.until(lambda: rider.id in game.controller.session.log.battle.units)
        placed = game.controller.session.log.battle.began
        assert {(u.id, str(u.at)) for u in placed} >= {(rider.id, "N5"), (other.id, "N2")}


async def test_the_builder_closes_when_the_battle_goes_on_without_it():
    async with playing(FIELD) as game:
        await game.sees("Points left")
        await game.keys("i")
        await game.controller.seats.order(STEEL, ChooseArmy({"khshal": 1}))
        await game.sees("Your army: Empire")
        await game.controller.seats.order(EMPIRE, Resign())
        await game.sees("Steel wins")
        assert game.controller.battle.phase is Phase.ARMY


async def test_both_pages_speak_russian():
    set_language("ru")
    async with playing(FIELD, bot="random", language="ru") as game:
        await game.sees("Осталось очков")
        await game.keys("enter")
        await game.sees("Пробел — принять расстановку")
