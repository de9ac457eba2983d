"""Watching a server's battles."""

import pytest
from playwright.async_api import expect

from firephase import Cell, Move, Side, Undo
from firephase.protocol import messages as m
from firephase.rules.model.orders import EndPhase, Resign
from firephase_client.connection import joining
from firephase_client.seats.seat import Seat
from tests.support.pages import phone
from tests.support.servers import eventually, shoot

MARKUP = "<img src=x onerror=y>"


async def dither(steel):
    assert await steel.order(Move("s2", Cell.named("B2"))) is None
    assert await steel.order(Undo()) is None


async def test_from_the_list_to_a_battle_live_and_back_and_forth_by_keys(net, browse):
    await net.start()
    page = await browse(f"http://{net.address}/")
    await expect(page.get_by_text("No battles yet")).to_be_visible()
    steel, _empire = await net.battle(clock=300)
    await expect(page.locator("#battles")).to_contain_text("turn 1/20")
    await page.get_by_role("link", name="yard").press("Enter")
    await expect(page.locator("#map .counter")).to_have_count(4)
    await expect(page.locator("#watching")).to_have_text("1 watching")
    await expect(page.locator("#clock-steel")).to_contain_text("4:5")
    await expect(page.locator("#clock-empire")).to_have_text("5:00")

    await steel.order(Move("s2", Cell.named("B2")))
    await expect(page.locator("#map .mark.move")).to_have_count(1)
    await shoot(steel)
    await expect(page.locator("#map .mark.fire")).to_have_count(1)
    await expect(page.locator("#log .odds")).to_contain_text("%")
    dice = [str(die) for roll in steel.log.last.events[1].rolls for die in roll.dice]
    assert [
        await die.get_attribute("aria-label") for die in await page.locator(".die").all()
    ] == dice

    await page.keyboard.press("ArrowLeft")
    await expect(page.locator(".die")).to_have_count(0)
    await steel.order(Resign())
    await expect(page.locator("#position")).to_have_text("2/4")  # he is left where he is
    await page.keyboard.press("Home")
    await expect(page.locator("#doing")).to_have_text("Steel moves")
    await page.keyboard.press("End")
    await expect(page.locator("#doing")).to_contain_text("Steel resigned")
    await page.go_back()
    await expect(page.locator("#battles")).to_contain_text("Empire won")


async def test_by_a_players_link_it_outlasts_a_restart_and_follows_a_rematch(net, browse):
    await net.start(password="sesame")
    await net.create(password="inner")
    steel, _empire = [await net.sit(side, password="inner") for side in (Side.STEEL, Side.EMPIRE)]
    for path, locked in (("/", "This server"), (f"{net.doors.page}#yard", "This battle")):
        page = await browse(f"http://{net.address}{path}")
        await expect(page.locator("#notice")).to_contain_text(locked)
        assert await page.locator("input[type=password]").count() == 0
    page = await browse(steel.watch_link)
    await expect(page.locator("#position")).to_have_text("Live")

    await net.stop()
    await expect(page.locator("#notice")).to_contain_text("The link is down")
    await eventually(lambda: not steel.online)
    await net.start(password="sesame")
    await eventually(lambda: steel.online)
    await steel.order(EndPhase())
    await expect(page.locator("#doing")).to_have_text("Steel fires")
    await expect(page.locator("#notice")).to_be_hidden()
    await expect(page.get_by_text("Turn 1: Steel moves")).to_have_count(1)

    await steel.order(Resign())
    await steel.send(m.Rematch())
    await expect(page.locator("#title")).to_have_text("yard-2")
    assert page.url == f"{steel.watch_link}-2"

    await page.evaluate("location.hash = 'yard'")
    await expect(page.get_by_role("link", name="Rematch: yard-2")).to_be_visible()


async def test_names_and_chat_stay_text_in_either_language(net, browse):
    await net.start()
    listing = await net.create(name := "<b>50% #戦車</b>")
    seat = Seat.new(net.address, listing, MARKUP)
    player = net.follow(await joining.sit_down(net.server, seat, Side.STEEL))
    await player.send(m.Say(f"{MARKUP} [3] {{battle}}"))
    page = await browse(f"http://{net.address}/", locale="ru-RU")
    await page.get_by_text(name).click()
    await expect(page.locator(".player.steel .name")).to_have_text(MARKUP)
    await page.get_by_role("button", name="Чат").click()
    await expect(page.locator("#chat")).to_have_text(f"{MARKUP}: {MARKUP} [3] {{battle}}")

    await page.locator("#language").select_option("en")
    await expect(page.locator("#log")).to_contain_text(f"Steel: {MARKUP} takes the seat")
    await expect(page.locator("#chat p")).to_have_count(1)
    assert await page.locator("img").count() == 0
    await page.reload()
    await expect(page.locator("#doing")).to_have_text("Waiting for the players")


async def test_a_battle_that_is_not_there_is_named(net, browse):
    await net.start()
    page = await browse(f"http://{net.address}/#100%")
    await expect(page.locator("#notice")).to_contain_text("There is no battle '100%'.")
    await page.get_by_role("link", name="Battles").click()
    await expect(page.get_by_text("No battles yet")).to_be_visible()


async def test_a_battle_that_is_made_later_opens_by_itself(net, browse):
    await net.start()
    page = await browse(f"http://{net.address}/#yard")
    await expect(page.locator("#notice")).to_contain_text("There is no battle 'yard'.")
    await net.battle()
    await expect(page.locator("#position")).to_have_text("Live")
    await expect(page.locator("#notice")).to_be_hidden()


async def test_a_page_that_is_locked_out_comes_in_once_it_may(net, browse):
    await net.start(password="sesame")
    await net.create()
    page = await browse(f"http://{net.address}/#yard")
    await expect(page.locator("#notice")).to_contain_text("This server is locked")
    await net.stop()
    await net.start()
    await expect(page.locator("#map .counter")).to_have_count(4)


async def test_the_chat_outlasts_a_restart_and_is_never_told_twice(net, browse):
    await net.start()
    steel, _empire = await net.battle()
    page = await browse(f"http://{net.address}/#yard")
    await steel.send(m.Say("before"))
    await expect(page.locator("#chat p")).to_have_text(["steel: before"])
    await net.stop()
    await eventually(lambda: not steel.online)
    await net.start()
    await eventually(lambda: steel.online)
    await steel.send(m.Say("after"))
    await expect(page.locator("#chat p")).to_have_text(["steel: before", "steel: after"])
    await page.locator("#language").select_option("ru")
    await expect(page.locator("#turn")).to_contain_text("Ход")
    await expect(page.locator("#chat p")).to_have_text(["steel: before", "steel: after"])


async def test_the_log_follows_through_zooming_and_turning_the_phone(net, browse):
    await net.start()
    steel, _empire = await net.battle()
    for _ in range(10):
        await dither(steel)
    page = await browse(f"http://{net.address}/#yard", **phone(390, 844))
    steps = page.locator("#steps > div")
    for n, size in enumerate([(844, 390), (375, 553), (390, 844)]):
        await page.locator("#zoomIn").tap()
        await page.set_viewport_size(phone(*size)["viewport"])
        await expect(steps.last).to_be_in_viewport(ratio=0.9)
        await dither(steel)
        await expect(steps).to_have_count(25 + 2 * n)
        await expect(steps.last).to_be_in_viewport(ratio=0.9)
        await expect(page.locator("#position")).to_have_text("Live")


async def test_end_brings_back_a_log_that_was_scrolled_away(net, browse):
    await net.start()
    steel, _empire = await net.battle()
    for _ in range(10):
        await dither(steel)
    page = await browse(f"http://{net.address}/#yard", **phone(375, 553))
    last = page.locator("#steps > div").last
    await expect(last).to_be_in_viewport()
    await page.locator("#log").evaluate(
        "log => new Promise((done) => { log.onscrollend = done; log.scrollTop = 0 })"
    )
    await page.keyboard.press("End")
    await dither(steel)
    await expect(last).to_be_in_viewport()


async def held_click(page, selector, meanwhile):
    await page.locator(selector).first.hover()
    await page.mouse.down()
    await meanwhile
    await page.wait_for_timeout(100)
    await page.mouse.up()


async def test_a_click_counts_though_the_battle_goes_on_under_it(net, browse):
    await net.start()
    steel, _empire = await net.battle()
    page = await browse(f"http://{net.address}/")
    await held_click(page, "#battles a", net.create("other"))
    await page.get_by_role("button", name="Forces").click()
    await held_click(page, "#forces button", dither(steel))
    await expect(page.locator('#forces [aria-pressed="true"]')).to_have_count(1)
    await expect(page.locator("#steps > div")).to_have_count(5)


async def test_a_press_that_never_ends_does_not_stop_the_battle(net, browse):
    await net.start()
    steel, _empire = await net.battle()
    page = await browse(f"http://{net.address}/#yard")
    await page.locator("#map").hover()
    await page.mouse.down()
    await steel.order(EndPhase())
    await expect(page.locator("#doing")).to_have_text("Steel fires")


@pytest.mark.parametrize("other", ["vault", "nowhere"])
async def test_a_refusal_stands_under_its_own_title(net, browse, other):
    await net.start()
    await net.battle()
    await net.create("vault", password="inner")
    page = await browse(f"http://{net.address}/#yard")
    await expect(page.locator("#title")).to_contain_text("yard")
    await page.evaluate(f"location.hash = '{other}'")
    await expect(page.locator("#notice a")).to_have_text("Battles")
    await expect(page.locator("#title")).to_have_text(other)
    await expect(page).to_have_title(f"{other} · Firephase")
