"""A spectator on a phone: who is who, and where the last shot fell."""

import pytest
from playwright.async_api import expect

from firephase import load_mission
from tests.support.pages import fought, phone

PHONES = [(390, 844), (375, 553)]

# Steps through the whole battle, and lists whatever of each shot a reader could not see.
UNSEEN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const inside = (element, frame) => {
    const [box, room] = [element, all(frame)[0]].map((each) => each.getBoundingClientRect());
    return box.top >= room.top - 1 && box.bottom <= Math.min(room.bottom, innerHeight) + 1
      && box.left >= room.left - 1 && box.right <= room.right + 1;
  };
  const [faults, sizes] = [[], []];
  while (all("#on")[0].ariaDisabled === "false") {
    all("#on")[0].click();
    const block = all("#steps > div").at(-1);
    const before = block.previousSibling;
    const turnEnds = !block.querySelector(".odds") && block.children.length === 1;
    if (turnEnds && before?.querySelector(".odds") && !inside(before, "#log"))
      faults.push("before " + before.textContent);
    if (!block.querySelector(".odds")) continue;
    const tags = all(".tag.unit");
    const seen = {
      lines: inside(block, "#log"),
      ring: all(".aim.now").length && all(".aim.now").every((ring) => inside(ring, "#window")),
      names: tags.length > 1 && tags.every((tag) => inside(tag.querySelector("rect"), "#window")),
      shooter: tags.some((tag) => block.textContent.includes(tag.textContent)),
      rulers: all(".ruler.lit").length === 2,
    };
    faults.push(...Object.keys(seen).filter((k) => !seen[k]).map((k) => k + block.textContent));
    sizes.push(all("#map")[0].getScreenCTM().a * 10);
  }
  return [faults, sizes.sort((a, b) => a - b)];
}"""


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
