"""The house rules and the terms of victory on the battle screen."""

from firephase import Side
from firephase_client.ui.battle.status import status_line, to_act_tag
from tests.support.screen import playing, position

LANE = position(
    "R steel-smg-gunner C2",
    "r empire-rifleman N4",
    extra='first = "empire"\nhouse_rules = ["cover", "overwatch"]',
)


async def test_a_move_under_overwatch_is_foreseen_and_then_told():
    async with playing(LANE, dice=[6, 4, 4], ask_unmoved=False) as game:
        assert ("house rules" in game.lines[0], "on watch" in game.text) == (True, True)
        await game.keys("space space")
        await game.sees("STEEL moves")
        await game.point("D4")
        assert "r?" in game.text
        assert "Overwatch: 28% to be harmed" in game.text
        assert "under overwatch: 28%" in game.hint
        await game.keys("enter")
        await game.sees("Wounded: Submachine gunner")
        assert ("(overwatch)" in game.text, "r?" in game.text) == (True, False)


async def test_the_panel_and_the_briefing_tell_of_cover():
    async with playing(LANE) as game:
        await game.point("O7")
        assert "In cover from all sides." in game.text
        await game.keys("i")
        await game.sees("House rules, not the book's")


async def test_a_vehicle_is_warned_off_a_place_and_losses_show_in_the_top_line():
    goal = 'objectives = [{ kind = "hold", cells = ["D4"] }]'
    terms = f"only_soldiers_hold = true\nbreaks_below = 33\n{goal}"
    units = "T khshal C4", "r empire-rifleman P4", "m empire-rifleman P5"
    async with playing(position(*units, extra=terms)) as game:
        await game.point("D4")
        assert "Only soldiers hold a place." in game.text
        battle = game.controller.battle
    hurt = battle.with_units(battle.units["r"].but(damage=2))
    line = status_line(hurt, [Side.STEEL], to_act_tag(hurt, [Side.STEEL]), ["? help  Esc menu"], 80)
    assert "100%:50%" in "".join(span.text for span in line)
