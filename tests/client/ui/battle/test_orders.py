"""Every kind of order, given by keys on the real screen."""

from firephase import Cell, EndPhase, Facing, Phase, Resign, Side
from firephase_client.play.confirming import confirmation
from firephase_client.ui.battle.panel.layout import ToolLink
from tests.support.playing import HELD
from tests.support.screen import playing, position

at = Cell.named
DUEL = position("R steel-smg-gunner B5", "r empire-rifleman K5", "h empire-medic R1")


async def test_a_move_and_an_attack():
    async with playing(DUEL, dice=[4, 3, 4, 6, 6]) as game:
        await game.keys("right right enter")
        assert game.unit("R").at == at("D5")
        await game.keys("space y")
        assert "hits on 4+" in game.text
        await game.keys("enter")
        assert game.unit("r").state == "wounded"
        assert game.controller.session.log.battle.units["r"].state == "wounded"
        assert "Wounded: Rifleman K5 ← Submachine gunner D5" in game.text
        await game.keys("k")
        assert "accuracy [4] needs 4+: hit" in game.text


async def test_undo_puts_the_unit_back_and_selects_it():
    async with playing(DUEL) as game:
        await game.keys("shift+right enter u")
        assert game.controller.session.log.battle.units["R"].at == at("B5")
        assert game.controller.cursor.unit.id == "R"


async def test_ending_the_turn_with_a_shot_unused_asks_first():
    async with playing(DUEL) as game:
        await game.keys("space y space")
        assert "1 unit can still act" in game.text
        await game.keys("space space escape")  # a held Space does not answer for him
        assert game.controller.battle.side is Side.STEEL
        await game.keys("space enter")
        assert game.controller.battle.side is Side.EMPIRE


async def test_a_grenade_among_friends_is_no_reason_to_ask():
    screened = position("R steel-smg-gunner B5", "M steel-medic E5", "r empire-rifleman F5")
    async with playing(screened) as game:
        await game.keys("space y")
        battle = game.controller.battle
        assert battle.units["R"] in game.controller.cursor.to_act
        assert confirmation(battle, Side.STEEL, EndPhase(), [battle.units["R"]]) is None


async def test_a_held_space_throws_no_turn_away():
    async with playing(DUEL) as game:
        await game.keys("space " * 20 + "escape")
        assert (game.controller.battle.turn, game.controller.battle.phase) == (1, Phase.MOVE)


async def test_hitting_a_friend_asks_first():
    crowd = position("R steel-smg-gunner B5", "M steel-medic E4", "r empire-rifleman F5")
    async with playing(crowd, dice=[6, 6, 6, 6]) as game:
        await game.keys("space y")
        game.screen.follow_link(ToolLink("frag-grenade"))
        await game.keys("enter")
        assert "This also hits your own: Medic E4" in game.text
        await game.keys("escape")
        assert game.unit("R").ammo["frag-grenade"] == 1
        await game.keys("enter enter")
        await game.keys("escape")
        assert (game.unit("M").state, game.unit("r").state) == ("dead", "dead")


async def test_a_machine_gun_takes_a_second_target_unless_told_not_to():
    pair = position("M steel-machine-gunner B5", "r empire-rifleman K4", "m empire-medic K5")
    for keys, shots in (("enter", 2), ("s enter", 1)):
        async with playing(pair, dice=[1, 1]) as game:
            await game.keys(f"space y {keys} k")
            assert game.text.count("needs 4+: miss") == shots


async def test_the_off_sector_shot():
    flank = position("A steel-at-gunner B4", 'k khara K5 facing = "W"')
    # The Khara's side is so thin that the gamble is the better shot, and is offered first.
    for keys, told in (("", "right side (off-sector shot)"), ("f", "front")):
        async with playing(flank, dice=[1]) as game:
            await game.keys(f"space y {keys} enter k")
            assert f"K5 {told}: accuracy [1]" in game.text


async def test_the_dodger_is_placed_by_his_owner():
    shelled = position('T khshal B5 facing = "E"', "r empire-rifleman K5")
    async with playing(shelled, dice=[6, 6]) as game:
        await game.keys("space y")
        game.screen.follow_link(ToolLink("khshal-gun"))
        await game.keys("enter")
        assert "YOUR CHOICE: K5 has dodged" in game.hint
        assert "EMPIRE chooses" in game.lines[0]
        await game.keys("t enter")
        assert game.unit("r").at == at("L4")
        assert game.controller.cursor.unit.id == "T"  # its machine gun is still to fire


async def test_enter_leads_a_stray_cursor_back_to_where_the_dodger_can_go():
    road = position('T khshal B4 facing = "E"', "r empire-rifleman D4")
    async with playing(road, dice=[6]) as game:
        await game.point("F4")
        await game.keys("enter up up enter")
        assert (game.controller.cursor.cell, game.unit("r").at) == (at("D3"), at("D4"))


async def test_an_overrun_goes_on_after_the_dodge():
    road = position('T khshal B4 facing = "E"', "r empire-rifleman D4")
    async with playing(road, dice=[6]) as game:
        await game.point("F4")
        assert "over the enemy" in game.hint
        assert "D4 run over: 50%" in game.text
        await game.keys("enter enter")
        assert (game.unit("T").at, game.unit("r").at) == (at("F4"), at("D3"))


async def test_a_crew_bails_out_when_hit_and_an_enemy_crew_takes_the_tank():
    hunt = position("A steel-at-gunner H4", "K steel-crew H5", 'd dakhsa K4 facing = "W"')
    async with playing(hunt, dice=[4, 5]) as game:
        await game.keys("space y enter")
        assert "YOUR CHOICE: K4 is hit" in game.hint
        assert "Left now, it cannot fire" in game.text
        await game.keys("enter")  # on the tank itself: nothing happens
        assert game.unit("d").crewed
        await game.keys("right enter")
        assert game.unit("d-crew").at == at("L4")
        await game.keys("space y")
        await game.point("Q4")
        await game.keys("enter space space y tab")
        await game.point("K4")
        assert "climbs into" in game.hint
        await game.keys("enter")
        assert (game.unit("d").side, game.unit("d").crewed) == (Side.STEEL, True)
        assert await game.controller.seats.order(Side.EMPIRE, Resign()) is None
        await game.sees("captured")


async def test_a_crew_bails_out_unasked_in_the_enemys_turn():
    async with playing(position("R steel-smg-gunner B5", "d dakhsa K4")) as game:
        await game.point("K4")
        await game.keys("b up")
        assert "puts the crew out" in game.hint
        assert "Left now, it cannot fire" in game.text
        await game.keys("enter")
        assert game.unit("d-crew").at == at("K3")
        assert game.controller.battle.side is Side.STEEL


async def test_a_vehicle_ends_facing_as_it_is_turned():
    async with playing(position('T khshal B4 facing = "E"', "r empire-rifleman R8")) as game:
        await game.keys("right right e e enter")
        assert (game.unit("T").at, game.unit("T").facing) == (at("D4"), Facing.N)


async def test_a_passenger_boards_rides_and_gets_off():
    lift = position(
        "r empire-rifleman B5",
        'b kish-amolo B4 facing = "E"',
        "R steel-medic R8",
        extra='first = "empire"',
    )
    async with playing(lift) as game:
        await game.keys("up enter right right enter")
        assert (game.unit("r").inside, game.unit("r").at) == ("b", at("D4"))
        await game.keys("space space space y space down enter")
        assert (game.unit("r").inside, game.unit("r").at) == (None, at("D5"))


async def test_a_medic_treats_a_neighbour():
    aid = position("H steel-medic B5", "R steel-smg-gunner B6 damage = 2", "r empire-crew R1")
    async with playing(aid) as game:
        await game.keys("space y")
        assert "Enter treats" in game.hint
        await game.keys("enter space space y space")
        assert game.unit("R").state == "wounded"


async def test_melee_and_running_from_it():
    locked = position("R steel-smg-gunner B5", "r empire-rifleman C5")
    async with playing(locked, dice=[3, 3]) as game:
        await game.keys("space y enter")
        assert game.unit("r").state == "wounded"
        await game.keys("space y right right")
        assert "runs from melee" in game.hint
        await game.keys("enter space")
        assert "No more shots" in game.hint


async def test_the_mouse_alone_plays_a_turn():
    async with playing(DUEL, dice=[1]) as game:
        y = next(y for y, line in enumerate(game.lines) if line.lstrip().startswith("5 "))
        for _ in range(2):
            await game.click_at(game.lines[y].index("R") + 4, y)
        assert game.unit("R").at == at("D5")
        await game.click("end moves")
        assert game.controller.battle.phase is Phase.FIRE
        await game.click("Enter fire")
        await game.click("end turn")
        assert (game.controller.session.log.rolls, game.controller.battle.side) == (1, Side.EMPIRE)


async def test_a_whole_turn_on_a_russian_layout_plays_the_same():
    battles = []
    for keys in (
        "t enter u d w w w w w t enter space t enter",
        "е enter г в ц ц ц ц ц Е enter space е enter",
    ):
        async with playing(DUEL, dice=[6, 6, 6, 6, 6]) as game:
            await game.keys(keys)
            battles.append(game.controller.battle.units)
    assert battles[0] == battles[1]
    assert battles[0]["r"].lost


async def test_a_bot_plays_its_turn_and_gives_the_turn_back():
    async with playing(DUEL, bot="regular", dice=[1] * 9) as game:
        await game.keys("space y space enter")
        await game.sees("Turn 2/20  STEEL moves (you)")
        assert game.controller.cursor.unit.id == "R"


async def test_skipping_the_dice_does_not_answer_for_the_other_player():
    hunt = position("A steel-at-gunner H4", 'd dakhsa K4 facing = "W"')
    async with playing(hunt, dice=[4, 5], animations=True) as game:
        game.controller.playback.slowness = HELD
        await game.keys("space y enter")
        assert game.controller.playing
        await game.keys("space")
        assert "YOUR CHOICE" in game.hint
