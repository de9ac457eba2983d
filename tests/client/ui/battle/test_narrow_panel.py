"""What a narrow or low panel keeps whole."""

from firephase import Battle, Cell, Side, parse_scenario
from firephase.locales import set_language
from firephase_client.keys import Keymap
from firephase_client.play.beats import Scene
from firephase_client.ui.battle.panel.layout import panel
from firephase_client.ui.cards.units import card, chip
from tests.support.screen import playing, position

RIDING = position("R steel-smg-gunner B5", "j dakhsa K5", "r empire-rifleman L5")


def words(*lines):
    return " ".join("".join(span.text for span in line) for line in lines)


def test_a_card_has_its_cell_once_at_any_width():
    battle = Battle.start(parse_scenario(RIDING))
    assert {words(*card(battle, battle.units["R"], n)).count("B5") for n in range(18, 40)} == {1}


def test_a_rider_is_named_by_the_vehicle_that_the_map_shows():
    battle = Battle.start(parse_scenario(RIDING))
    rider = battle.units["r"].but(inside="j", at=Cell.named("K5"))
    assert words(chip(battle, rider)) == f"r in {chip(battle, battle.units['j'])[0].text}"


async def test_the_odds_over_the_dice_are_whole_or_left_out():
    async with playing(RIDING.replace("L5", "H5"), dice=(6, 6, 6)) as game:
        await game.keys("space y")
        cursor = game.controller.cursor
        plan = cursor.intent.plan
    (shot,) = plan.shots
    scene = Scene(plan.attacker, plan.aim, weapon=plan.weapon, target=shot.target, shot=shot)
    told = [words(*panel(cursor, scene, None, 30, rows, Keymap())) for rows in range(5, 16)]
    assert {("dead" in text, "wounded" in text) for text in told} == {(False, False), (True, True)}


async def test_a_groups_heading_is_whole_in_russian_beside_a_wide_map():
    wide = position("R steel-smg-gunner B2", "r empire-rifleman L2", map_=("." * 60 + "\n") * 4)
    set_language("ru")
    async with playing(wide, side=Side.STEEL) as game:
        await game.keys("* right")
        assert "врага" in await game.still()
