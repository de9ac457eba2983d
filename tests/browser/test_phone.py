"""A spectator on a phone: who is who, and where the last shot fell."""

from contextlib import suppress

import pytest
from playwright.async_api import expect

from firephase import Side, load_mission
from firephase.rules.model.orders import Resign
from tests.support.logs import begun, give
from tests.support.pages import UNSEEN, fought, phone
from tests.support.wars import whole_war

PHONES = [(390, 844), (375, 553)]


def offensive():
    return fought(load_mission("offensive").source)


async def go_to_a_shot(page):
    await page.evaluate("() => { while (!document.querySelector('.harm.now')) window.on.click() }")


@pytest.mark.parametrize("size", PHONES)
@pytest.mark.parametrize(("mission", "locale"), [("offensive", "en"), ("generated-medium:7", "ru")])
async def test_every_shot_is_named_on_the_map_and_whole_in_the_log(exported, mission, locale, size):
    page = await exported(fought(load_mission(mission).source), locale=locale, **phone(*size))
    faults, cell_sizes = await page.evaluate(UNSEEN)
    assert faults == []
    assert len(cell_sizes) > 20
    assert cell_sizes[len(cell_sizes) // 2] >= 20


@pytest.mark.parametrize("size", [*PHONES, (360, 640), (844, 390)])
async def test_all_of_it_fits_and_a_near_tap_tells_all_about_a_unit(exported, size):
    page = await exported(offensive(), locale="ru", **phone(*size))
    await expect(page.locator(".tag.place")).to_have_count(3)
    box = await page.locator("#map .vehicle.steel").first.bounding_box()
    for part in ("#score", "#window", "#buttons", "#log"):
        await expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] - 6)
    caption = page.locator("#caption")
    await expect(caption).to_contain_text("(Сталь): ")
    await expect(caption).to_be_in_viewport(ratio=0.99)
    assert await caption.evaluate("e => e.scrollWidth <= e.clientWidth")
    assert await page.evaluate("document.documentElement.scrollWidth") == size[0]


async def test_a_line_of_the_log_is_found_on_the_map_at_any_zoom(exported):
    page = await exported(offensive(), **phone(*PHONES[0]))
    await go_to_a_shot(page)
    lines = await page.locator("#steps > div").count()
    await page.locator("#zoomIn").tap()
    line = page.locator("#steps > div", has_text="moves to").nth(3)
    await line.tap()
    cell = (await line.text_content()).rpartition("moves to ")[2].split()[0]
    await expect(page.locator(".tag.unit")).to_contain_text(cell)
    assert "".join(await page.locator(".ruler.lit").all_text_contents()) == cell
    await expect(page.locator("#steps > div")).to_have_count(lines)


async def test_fingers_pinch_and_drag_the_map_and_a_button_shows_it_whole(exported):
    page = await exported(offensive(), **phone(*PHONES[0]))
    await go_to_a_shot(page)
    ground, touch = page.locator("#map .open"), await page.context.new_cdp_session(page)

    async def slide(*places):
        for kind, xs in zip(("touchStart", "touchMove", "touchEnd"), (*places, ()), strict=True):
            points = [{"x": x, "y": 250} for x in xs]
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return await ground.bounding_box()

    before = await ground.bounding_box()
    pinched = await slide((150, 250), (100, 300))
    assert pinched["width"] == pytest.approx(2 * before["width"])
    assert (await slide((200,), (150,)))["x"] == pytest.approx(pinched["x"] - 50, abs=1)
    await page.locator("#whole").click()  # Chromium takes a tap after a fling as a brake.
    await expect(ground).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("touched", ["#map .counter", "#map", "#forces button"])
async def test_the_view_follows_the_playing_whatever_was_tapped(exported, touched):
    page = await exported(offensive(), **phone(*PHONES[0]))
    await page.clock.install()
    await page.get_by_role("button", name="Forces").tap()
    await page.keyboard.press("Space")
    await page.locator(touched).first.tap(force=True)
    shots = set()
    while len(shots) < 4:
        await page.clock.run_for(2000)
        if await (ring := page.locator(".aim.now").last).count():
            await expect(ring).to_be_in_viewport(ratio=0.99)
            shots.add(await page.locator("#position").text_content())


@pytest.mark.parametrize("keys", [["End"], ["0", "0"]])
async def test_a_key_returns_from_a_chosen_unit_to_the_action(exported, keys):
    page = await exported(offensive(), **phone(*PHONES[0]))
    await page.keyboard.press("End")
    await page.get_by_role("button", name="Forces").tap()
    for _ in range(2):
        await page.locator("#zoomIn").tap()
    for unit in await page.locator("#forces button.active").all():  # until one is far from it
        await unit.tap()
        with suppress(AssertionError):
            await expect(page.locator(".mark.now").last).not_to_be_in_viewport(timeout=700)
            break
    await expect(page.locator(".chosen")).to_be_in_viewport()
    await expect(page.locator(".mark.now").last).not_to_be_in_viewport()
    for key in keys:
        await page.keyboard.press(key)
    await expect(page.locator(".mark.now").last).to_be_in_viewport()


@pytest.mark.parametrize("locale", ["en", "ru"])
@pytest.mark.parametrize("size", [(375, 553), (667, 375), (800, 600)])
async def test_the_result_leaves_room_for_the_names(exported, size, locale):
    page = await exported(give(begun(), Side.STEEL, Resign()), locale=locale, **phone(*size))
    await page.keyboard.press("End")
    whole = "names => names.map((name) => name.scrollWidth <= name.clientWidth)"
    assert await page.eval_on_selector_all(".name", whole) == [True, True]
    await expect(page.locator("#doing")).to_be_in_viewport(ratio=0.99)


async def test_a_short_phone_has_room_for_the_graph_and_the_wars_story(exported):
    page = await exported(whole_war(), **phone(375, 553))
    graph = await page.locator("#graph").bounding_box()
    assert graph["height"] >= 36
    await page.mouse.move(graph["x"] + 9, graph["y"] + 9)
    await page.mouse.down()
    await page.mouse.move(374, graph["y"])
    await page.mouse.up()
    await expect(page.locator("#doing")).to_contain_text("wins the war")
    for tab in ("war", "mission"):
        await page.locator(f'[data-panel="{tab}"]').tap()
        assert (await page.locator(f"#{tab}").bounding_box())["height"] >= 350
    await page.locator('[data-panel="log"]').tap()
    await expect(page.locator(".mark.now").last).to_be_in_viewport()
