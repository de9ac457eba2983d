"""A replay in one file, opened from the disk."""

import re

import pytest
from playwright.async_api import expect

from firephase import Cell, Move, Side, load_mission, signs
from firephase.inks import INKS
from firephase.page.document import replay_page
from firephase.words.narration import outcome
from tests.support.logs import begun, give, shares, write
from tests.support.pages import EVERYTHING, fought
from tests.support.reviewed import walked_away
from tests.support.screen import position


def has_everything(log):
    """Which battle does depends on the bots and the prices."""
    written = replay_page(log)
    wanted = ('"arrival"', '"harm"', r'"sign":"!*\?"', '"sign":"!"')
    return all(re.search(sign, written) for sign in wanted)


async def test_a_battle_with_armies_arrivals_and_house_rules_from_start_to_end(exported):
    logs = (fought(EVERYTHING, seed=seed, battle="</script><!--") for seed in range(20))
    log = next(filter(has_everything, logs))
    page = await exported(log)
    await expect(page.locator("#title")).to_have_text("Field · </script><!--")
    await expect(page.locator("#map .counter").first).to_be_visible()
    await page.keyboard.press("Home")
    await expect(page.locator(".zone.steel")).to_be_visible()
    await expect(page.locator("#map .counter")).to_have_count(0)
    await expect(page.locator("#caption")).to_contain_text("Steel: 1 unit in turn 2")

    seen = set()
    while await page.locator("#on").get_attribute("aria-disabled") == "false":
        await page.keyboard.press("ArrowRight")
        seen.update(
            await page.eval_on_selector_all("#map *", "all => all.flatMap(e => [...e.classList])")
        )
    assert seen >= {"move", "fire", "harm", "arrival", "aim", "vehicle", "sign"}
    await expect(page.locator("#doing")).to_have_text(outcome(log.battle, log.battle.result))
    await expect(page.locator("#map .counter")).to_have_count(len(log.battle.occupants))
    await expect(page.locator(".zone.steel")).to_be_hidden()
    for side in log.seats:
        await expect(page.locator(f".{side} .points")).to_have_text(str(log.battle.points(side)))

    place = await page.locator("#position").text_content()
    await page.locator("#language").select_option("ru")
    await expect(page.locator("#turn")).to_contain_text("Ход")
    await expect(page.locator("#position")).to_have_text(place)


async def test_the_review_tells_the_account_and_leads_to_a_mistake(exported):
    page = await exported(walked_away(Move("s", Cell.named("A1"))))
    await page.keyboard.press("End")
    await page.get_by_role("button", name="Review").click()
    await expect(page.locator("#review")).to_contain_text("Play cost Steel")
    await page.get_by_role("button", name="Turn 1, Steel: lost ground").click()
    await expect(page.locator("#position")).to_contain_text("1/")
    await page.locator("#language").select_option("ru")
    await expect(page.locator("#review button")).to_contain_text("Ход 1")


async def test_it_plays_by_itself_and_jumps_by_turns(exported):
    page = await exported(fought(load_mission("skirmish").source))
    await page.keyboard.press("Space")
    await expect(page.locator("#doing")).to_contain_text("moves")
    await page.keyboard.press("Space")
    await page.keyboard.press("Home")
    for _ in range(2):
        await page.keyboard.press("Shift+ArrowRight")
    await expect(page.locator("#turn")).to_contain_text("Turn 2/")


async def test_the_graph_ends_at_the_result_and_a_click_on_it_goes_there(exported):
    log = fought(load_mission("skirmish").source)
    page = await exported(log)
    await expect(page.locator("#chance")).not_to_contain_text("100%")
    box = await page.locator("#graph").bounding_box()
    await page.mouse.click(box["x"] + box["width"] - 1, box["y"] + 9)
    await expect(page.locator("#chance")).to_contain_text(
        f"{log.battle.result.winner.title()} 100%"
    )


async def test_it_opens_at_the_battles_start_in_the_readers_language(exported):
    log = fought(load_mission("skirmish").source)
    for locale, doing in (("ru-RU", "Ход 1/"), ("de-DE", "Turn 1/")):
        page = await exported(log, locale=locale)
        await expect(page.locator("#turn")).to_contain_text(doing)
    await page.keyboard.press("Home")
    await expect(page.locator("#doing")).to_contain_text("moves")
    await expect(page.locator("#position")).to_contain_text("0/")


@pytest.mark.parametrize("control", ["#language", "#zoomIn", "#end", "#slider", "#tabs button"])
async def test_no_control_takes_the_viewers_keys(exported, control):
    page = await exported(fought(load_mission("skirmish").source))
    await page.locator(control).first.focus()
    for key, place in (("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        await page.keyboard.press(key)
        await expect(page.locator("#position")).to_have_text(re.compile(f"^{place}/"))
    await page.keyboard.press("Space")
    await expect(page.locator("#play")).to_have_attribute("aria-pressed", "true")
    await expect(page.locator("#end")).to_have_attribute("aria-disabled", "false")
    await expect(page.locator("html")).to_have_attribute("lang", "en")


async def test_the_start_of_a_long_log_can_be_reached(exported):
    page = await exported(fought(load_mission("offensive").source, "random"))
    await page.keyboard.press("End")
    start = page.get_by_text("takes the seat").first
    await expect(start).to_have_count(0)
    while await page.locator("#earlier").is_visible():
        await page.locator("#earlier").click()
    await start.scroll_into_view_if_needed()
    await expect(start).to_be_in_viewport()


async def test_it_has_the_terminals_colours_and_signs(exported):
    page = await exported(fought(load_mission("skirmish").source))
    for side in ("steel", "empire"):
        body = page.locator(f"#map .soldier.{side} .body").first
        await expect(body).to_have_css(
            "fill", "rgb({}, {}, {})".format(*bytes.fromhex(INKS[side][0][-6:]))
        )
    await expect(page.locator(".tag.place").first).to_contain_text(signs.OBJECTIVE)


async def test_a_car_and_each_man_that_it_overruns_have_one_tag(exported):
    men = [f"{man} empire-rifleman {at}" for man, at in (("a", "D4"), ("b", "F4"), ("c", "R8"))]
    log = begun(scenario=position('C amolo B4 facing = "E"', *men))
    give(log, Side.STEEL, Move("C", Cell.named("G4")))
    page = await exported(write(log, log.roll(shares(log))))  # the second man dodges
    await page.keyboard.press("End")
    tags = ["Amolo staff car E4", "Rifleman D4", "Rifleman F4"]
    await expect(page.locator(".tag.unit")).to_have_text(tags)


async def test_the_zooms_buttons_cover_none_of_the_map(exported):
    page = await exported(begun())
    window, zoom = [await page.locator(part).bounding_box() for part in ("#window", "#zoom")]
    assert zoom["y"] >= window["y"] + window["height"] - 1
