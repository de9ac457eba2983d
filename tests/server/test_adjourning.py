"""Leaving a live battle by agreement, and whose chat a spectator hears."""

from firephase import EndPhase, Side
from firephase.protocol import messages as m
from firephase.rules.model.orders import ClaimWin
from firephase_client.connection import joining
from firephase_client.play.notes import hints_taken
from firephase_client.play.other_people import leave, leaving_words
from tests.support.servers import end, eventually


async def asked_by_the_empire(net, **terms):
    await net.start(grace=0)
    steel, empire = await net.battle(**terms)
    await empire.until(lambda: empire.presence.present)
    await leave(empire)
    await end(empire.task)
    await eventually(lambda: steel.presence.gone == steel.presence.adjourning == (Side.EMPIRE,))
    return steel, empire


async def test_a_request_alone_protects_nobody(net):
    steel, _empire = await asked_by_the_empire(net)
    assert await steel.order(ClaimWin()) is None


async def test_an_agreement_outlasts_a_restart_and_ends_when_both_are_back(net):
    steel, empire = await asked_by_the_empire(net, clock=600)
    await leave(steel)
    await eventually(lambda: steel.presence.adjourned)
    await end(steel.task)
    await net.stop()
    await net.start(grace=0)

    steel = net.follow(await joining.resume(net.server, steel.seat))
    assert (await steel.order(ClaimWin())).code == "not-gone"
    assert (steel.presence.adjourned, steel.presence.ticking) == (True, None)

    empire = net.follow(await joining.resume(net.server, empire.seat))
    await empire.until(lambda: empire.presence.ticking and not empire.presence.adjourning)
    await end(empire.task)
    await eventually(lambda: steel.presence.gone)


async def test_coming_back_withdraws_a_request(net):
    steel, empire = await asked_by_the_empire(net)
    net.follow(await joining.resume(net.server, empire.seat))
    await eventually(lambda: not steel.presence.adjourning)


async def test_only_a_player_in_a_live_battle_may_ask(net):
    await net.start()
    await net.create(days=3)
    player, watcher = await net.raw(), await net.raw()
    await player.join()
    await net.sit(Side.EMPIRE)
    await watcher.ask(m.Watch("yard"), m.Admitted)
    assert [(await c.ask(m.Adjourn())).code for c in (player, watcher)] == [
        "unexpected",
        "spectator",
    ]


async def test_the_one_who_leaves_is_told_what_he_risks(net):
    await net.start()
    steel, _empire = await net.battle(clock=600)
    assert leaving_words(steel).endswith(
        "Your opponent will be asked to adjourn. Unless he agrees to wait, he may claim the win "
        "after 2 minutes. Until then your clock runs."
    )


async def test_by_correspondence_no_spectator_hears_the_players(net):
    await net.start()
    steel, empire = await net.battle(days=3)
    early = await net.watch()
    await steel.send(m.Say("between us"))
    await eventually(lambda: empire.chat)
    late = await net.watch()
    await late.send(m.Say("hello"))
    for watcher in (early, late):
        await watcher.until(lambda watcher=watcher: watcher.chat)
        assert [said.text for said in watcher.chat] == ["hello"]


async def test_hints_go_into_the_log_with_the_next_order(net):
    await net.start()
    steel, _empire = await net.battle()
    steel.orders.hints = 2
    for _phase in range(2):
        assert await steel.order(EndPhase()) is None
    assert hints_taken((await net.watch()).log) == 2
