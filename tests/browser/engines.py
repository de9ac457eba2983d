"""The page in Firefox and in WebKit, which an iPhone runs: `make engines`.

The file is not named as a test, so that `make browser` needs only Chromium.
"""

import asyncio
import shutil
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from firephase import Side, load_mission
from firephase.bots import make_bot
from firephase.bots.base import next_order
from firephase.protocol import messages as m
from firephase.rules.model.events import Attacked
from firephase_client.user.saving import save_battle
from tests.support.pages import UNSEEN, fought
from tests.support.processes import PATIENCE
from tests.support.servers import eventually, in_step
from tests.support.wars import whole_war

NARROW, WIDE = (500, 700), (1200, 800)  # Firefox has no window narrower than that

NOTE_ERRORS = """
window.errors = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (event) => errors.push(`${kind}: ${event.message ?? event.reason}`));
"""
INSIDE = """
const [box, room] = [...arguments].map((selector) =>
  [...document.querySelectorAll(selector)].at(-1)?.getBoundingClientRect());
return box?.height > 0 && box.top >= room.top - 1 && box.bottom <= room.bottom + 1
  && box.left >= room.left - 1 && box.right <= room.right + 1;
"""


def installed(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, f"install {names[0]}, as docs/architecture.md says"
    return program


def firefox(still, _folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.set_preference("ui.prefersReducedMotion", int(still))
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


def webkit(still, folder):
    (settings := folder / ".config/gtk-3.0/settings.ini").parent.mkdir(parents=True)
    settings.write_text(f"[Settings]\ngtk-enable-animations={int(not still)}\n")
    service = webdriver.WebKitGTKService(installed("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Window:
    """A browser at one address. It blocks, so a test with a server waits for it in a thread."""

    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def press(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()

    def tap(self, selector):
        """Clicks the middle of it by its place, since WebKit's driver finds no shape clickable."""
        box = self.run("return arguments[0].getBoundingClientRect().toJSON()", self.find(selector))
        mouse = webdriver.ActionChains(self.driver).w3c_actions
        middle = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
        mouse.pointer_action.move_to_location(*middle).click()
        mouse.perform()

    def reads(self, selector, words):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        self._until(lambda: words in self.run(script, selector), f"{selector} lacks {words!r}")

    def shows(self, selector, within="body"):
        self._until(lambda: self.run(INSIDE, selector, within), f"{selector} is not in {within}")

    def _until(self, condition, fault):
        WebDriverWait(self.driver, PATIENCE, 0.1).until(lambda _driver: condition(), fault)


@pytest.fixture(params=[firefox, webkit])
def visit(request, tmp_path, monkeypatch):
    """Opens an address, in a `still` browser with no glides. An error of the page's fails."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    windows = []

    def opened(url, size, still=False):
        driver = stack.enter_context(request.param(still, tmp_path))
        driver.set_window_size(*size)
        driver.get(url)
        driver.execute_script(NOTE_ERRORS)
        windows.append(Window(driver))
        return windows[-1]

    with ExitStack() as stack:
        yield opened
        assert [error for window in windows for error in window.run("return errors")] == []


async def test_it_follows_a_live_battle_after_a_tap_and_a_restart(net, visit):
    await net.start()
    await net.server.ask(m.Create("yard", scenario=load_mission("offensive").source), m.Found)
    seats = {side: await net.sit(side) for side in Side}
    steel, bot = seats[Side.STEEL], make_bot("regular", 1)
    await eventually(lambda: steel.log.begun)

    async def play_to_a_shot():
        told = steel.log.last.n
        while not any(isinstance(e, Attacked) for n in steel.log.entries[told:] for e in n.events):
            side = steel.log.battle.to_act
            assert await seats[side].order(next_order(bot, steel.log.battle, side)) is None
            await eventually(lambda: not seats[side].log.waiting)  # noqa: B023
            await in_step(*seats.values())

    def sees_the_shot():
        page.shows('#end[aria-disabled="true"]')
        page.shows(".aim", "#window")
        page.shows(".tag.unit rect", "#window")
        page.shows("#steps > div", "#log")
        page.reads("#position", "Live")

    page = await asyncio.to_thread(visit, f"http://{net.address}/", NARROW)
    await asyncio.to_thread(page.reads, "#battles", "yard")
    page.find("#battles a").click()
    await asyncio.to_thread(page.reads, "#position", "Live")
    await play_to_a_shot()
    await asyncio.to_thread(sees_the_shot)
    page.tap(".aim")
    for _ in range(3):
        await play_to_a_shot()
        await steel.send(m.Say(said := f"entry {steel.log.last.n}"))
        await asyncio.to_thread(page.reads, "#chat", said)
        await asyncio.to_thread(sees_the_shot)

    await net.stop()
    await asyncio.to_thread(page.reads, "#notice", "The link is down")
    await net.start()
    await asyncio.to_thread(sees_the_shot)


def test_an_exported_battle_shows_every_shot_on_a_narrow_screen(visit, tmp_path):
    save_battle(fought(load_mission("offensive").source), file := tmp_path / "battle.html")
    page = visit(file.as_uri(), NARROW, still=True)
    for part in ("#score", "#window", "#graph", "#buttons", "#log", "#tabs"):
        page.shows(part)
    faults, cell_sizes = page.run(f"return ({UNSEEN})()")
    assert faults == []
    assert len(cell_sizes) > 20
    page.reads("#doing", "wins")


def test_an_exported_war_answers_to_keys_and_clicks_in_both_languages(visit, tmp_path):
    save_battle(whole_war(), file := tmp_path / "war.html")
    page = visit(file.as_uri(), WIDE)
    page.press("2")
    page.reads("#turn", "Battle 2/3 · Turn 1/4")
    page.tap("#map .counter")
    page.shows("#caption.of-cell")
    page.find("#zoomIn").click()
    page.press(Keys.SPACE)
    page.shows(".mark.move.now")
    page.tap("#graph")
    page.shows('#play[aria-pressed="false"]')
    page.press(Keys.END)
    page.reads("#doing", "wins the war")
    Select(page.find("#language")).select_by_value("ru")
    page.find('[data-panel="war"]').click()
    page.reads("#war", "Хроника")
    page.shows("#war")
