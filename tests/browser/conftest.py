"""Real Chromium: `make browser`. CHROMIUM names it, if it is not on the PATH."""

import os
import shutil
from urllib.parse import urljoin

import pytest
from playwright.async_api import async_playwright, expect

from firephase_client.user.saving import save_battle
from tests.support.processes import PATIENCE

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_NAMES = ("chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
async def browse():
    """Opens an address. Any error of the page's, or request to another place, fails the test."""
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    assert program, "install Chromium, or name it in CHROMIUM"
    faults = []

    async def opened(url, **options):
        page = await (await browser.new_context(**DESKTOP | options)).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.addresses = []
        page.on("request", lambda request: page.addresses.append(request.url))
        page.on("websocket", lambda socket: page.addresses.append(socket.url))
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "WebSocket" in said.text or faults.append(said.text))
        pages.append((page, url.partition("#")[0]))
        await page.goto(url)
        return page

    async with async_playwright() as playwright:
        browser, pages = await playwright.chromium.launch(executable_path=program), []
        yield opened
        await browser.close()
    assert not faults
    for page, url in pages:
        assert set(page.addresses) <= {url, urljoin(url, "feed").replace("http", "ws", 1)}


@pytest.fixture
def exported(tmp_path, browse, monkeypatch):
    """Opens a log as a replay in one file. Its review is given little work, to be quick."""
    monkeypatch.setattr("firephase.analysis.review.analysis._MOST_WORK", 16)

    def opened(log, **options):
        save_battle(log, file := tmp_path / "battle.html")
        return browse(file.as_uri(), offline=True, **options)

    return opened
