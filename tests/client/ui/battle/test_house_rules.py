"""The house rules on the battle screen."""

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
