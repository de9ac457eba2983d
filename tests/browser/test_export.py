"""A replay in one file, opened from the disk."""

from functools import cache

import pytest
from playwright.async_api import expect

from firephase import load_mission
from firephase.page.document import replay_page
from firephase.words.narration import outcome
from firephase_client.user.saving import save_battle
from tests.support.pages import EVERYTHING, fought

fought = cache(fought)


@pytest.fixture
def exported(tmp_path, browse):
    def opened(log, **options):
        save_battle(log, file := tmp_path / "battle.html")
        return browse(file.as_uri(), offline=True, **options)

    return opened


def has_everything(log):
    """Which battle does depends on the bots and the prices."""
    written = replay_page(log)
    return all(sign in written for sign in ('"arrival"', '"harm"', '"watching":true', '"damage":1'))


async def test_a_battle_with_armies_arrivals_and_house_rules_from_start_to_end(exported):
    logs = (fought(EVERYTHING, seed=seed, battle="</script><!--") for seed in range(20))
    log = next(filter(has_everything, logs))
    page = await exported(log)
    await expect(page.locator("#title")).to_have_text("Field · </script><!--")
    await expect(page.locator(".zone.steel")).to_be_visible()
    await expect(page.locator("#map .counter")).to_have_count(0)
    await expect(page.locator("#caption")).to_contain_text("Steel: 1 unit in turn 2")

    seen = set()
    while await page.locator("#on").get_attribute("aria-disabled") == "false":
        await page.keyboard.press("ArrowRight")
        seen.update(
            await page.eval_on_selector_all("#map *", "all => all.flatMap(e => [...e.classList])")
        )
    assert seen >= {"move", "fire", "harm", "arrival", "on-watch", "vehicle", "wound"}
    await expect(page.locator("#doing")).to_have_text(outcome(log.battle, log.battle.result))
    await expect(page.locator("#map .counter")).to_have_count(len(log.battle.occupants))
    await expect(page.locator(".zone.steel")).to_be_hidden()
    for side in log.seats:
        await expect(page.locator(f".{side} .points")).to_have_text(str(log.battle.points(side)))

    place = await page.locator("#position").text_content()
    await page.locator("#language").select_option("ru")
    await expect(page.locator("#turn")).to_contain_text("Ход")
    await expect(page.locator("#position")).to_have_text(place)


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


@pytest.mark.parametrize("size", [(360, 640), (844, 390)])
async def test_on_a_phone_all_of_it_fits_and_a_tap_names_a_unit(exported, size):
    width, height = size
    phone = {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    page = await exported(fought(load_mission("skirmish").source), **phone)
    await page.locator("#end").tap()
    for part in ("#score", "#map", "#buttons", "#log"):
        await expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    await page.locator("#map .counter").first.tap()
    await expect(page.locator("#caption")).to_contain_text("): ")
    small = (await page.locator("#map").bounding_box())["width"]
    await page.locator("#zoomIn").tap()
    assert (await page.locator("#map").bounding_box())["width"] > small * 1.4
    assert await page.evaluate("document.documentElement.scrollWidth") == width
