"""A war on the page: the map changes from battle to battle."""

import pytest
from playwright.async_api import expect

from firephase import Side
from firephase.protocol import messages as m
from firephase.rules.legal import default_order
from firephase.rules.model.orders import Muster, PickSector, Recruit, Withdraw
from firephase.words.chronicle import chronicle, roll_of_the_dead
from firephase.words.names import named
from tests.support.pages import phone
from tests.support.servers import eventually, in_step
from tests.support.wars import RAID, whole_war

MARKUP = "<img src=x>"
_WOOD = RAID.index("[sectors.wood]")
WIDE_WOOD = RAID[:_WOOD] + RAID[_WOOD:].replace(".\n", "....\n", 5)  # to column O


async def test_it_follows_a_live_war_to_the_next_map_and_names_stay_text(net, browse):
    await net.start()
    await net.server.ask(m.Create("yard", scenario=WIDE_WOOD), m.Found)
    seats = {side: await net.sit(side) for side in (Side.STEEL, Side.EMPIRE)}
    await eventually(lambda: seats[Side.STEEL].log.begun)

    async def give(*orders):
        for order in orders:
            battle = seats[Side.STEEL].log.battle
            assert await seats[battle.to_act].order(order or default_order(battle)) is None
            await in_step(*seats.values())

    page = await browse(f"http://{net.address}/")
    await page.get_by_role("link", name="Raid 1/3").click()
    await expect(page.locator("#turn")).to_have_text("Before battle 1 of 3")
    named_man = Muster(recruits=(Recruit("steel-smg-gunner", {"en": MARKUP}),))
    await give(PickSector("mill"), named_man, None, None, None)
    await expect(page.locator("#turn")).to_have_text("Battle 1/3 · Turn 1/4")
    await page.get_by_role("button", name="Forces").click()
    await expect(page.locator("#forces")).to_contain_text(MARKUP)
    last_column = page.locator(".ruler", has_text="O")
    await expect(last_column).to_have_count(0)

    await give(Withdraw())
    await expect(page.locator("#caption")).to_contain_text("Steel withdrew")
    await expect(page.locator("#chapters button.empire")).to_contain_text("The mill")
    await give(PickSector("wood"))
    await expect(page.locator('#chapters [aria-current="true"]')).to_contain_text("The wood")
    await expect(last_column).to_have_count(1)
    await expect(page.locator("#map .counter")).to_have_count(1)  # the wood's own tank
    await page.get_by_role("button", name="War", exact=True).click()
    await expect(page.locator("#war")).to_contain_text("The mill: Empire (20 points of supply")

    await page.reload()  # as a late spectator
    await expect(last_column).to_have_count(1)
    await page.keyboard.press("1")
    await expect(page.locator("#turn")).to_have_text("Battle 1/3 · Turn 1/4")
    await expect(last_column).to_have_count(0)
    await expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize("options", [{}, phone(320, 568)], ids=["desktop", "phone"])
async def test_an_exported_war_has_each_battle_the_chronicle_and_the_dead(exported, options):
    war = (log := whole_war()).battle.war
    page = await exported(log, **options)
    for n, past in reversed(list(enumerate(war.fought, 1))):
        await page.locator(f'[data-battle="{n}"]').click()
        await expect(page.locator("#turn")).to_have_text(f"Battle {n}/3 · Turn 1/4")
        current = page.locator('#chapters [aria-current="true"]')
        await expect(current).to_contain_text(named(past.sector.scenario.name))
        await expect(page.locator("#chance")).not_to_contain_text("100%")
    await page.get_by_role("button", name="War", exact=True).click()
    dead = [line for side in Side for line in roll_of_the_dead(war, side)]
    assert dead
    assert {*chronicle(war), *dead} <= set(await page.locator("#war p").all_text_contents())

    await page.keyboard.press("2")
    await page.locator("#language").select_option("ru")
    await expect(page.locator("#turn")).to_contain_text("2/3")
    await expect(page.locator("#war")).to_contain_text("Империя")
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
