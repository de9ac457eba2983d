"""Danger and the overview on the battle screen."""

import re

import pytest

from firephase import Battle, Cell, EndPhase, Side, danger, load_mission, parse_scenario, threat
from firephase.analysis.danger import BAND_LIMITS, Band, Danger, danger_to
from firephase.rules.combat.targeting import legal_attacks
from firephase.rules.space.sweep import finish
from firephase.words.names import percent
from firephase_client.play.forecasts.dangers import Look
from firephase_client.ui.battle.panel.danger_lines import danger_lines
from firephase_client.ui.battle.panel.forecast import forecast
from firephase_client.ui.map.marks import BANDS, DUEL, ENEMY_FIRE, ENEMY_MOVE, REACH, SHOOTER
from firephase_client.ui.map.scale import Scale
from firephase_client.ui.text import width_of
from tests.support.screen import playing, position

at = Cell.named
AMBUSH = position("R steel-smg-gunner C2", "r empire-rifleman R2", "m empire-machine-gunner R8")


def backdrop(game):
    return game.screen.mode.backdrop()


def real_threat(game, name, cell):
    there = game.unit(name).but(at=at(cell))
    return threat(game.controller.battle.with_units(there), there)


async def test_the_panel_gives_the_cores_figure_then_its_parts_and_then_the_worst_case():
    async with playing(AMBUSH, size=(120, 40)) as game:
        await game.point("F5")
        text, there = await game.still(), game.unit("R").but(at=at("F5"))
        likely = danger(game.controller.battle, there)
        worst = f"If all aim here: {percent(real_threat(game, 'R', 'F5'))}"
        assert text.index(f"loss: {percent(likely)}") < text.index("Doll") < text.index(worst)
        parts = [int(n) for n in re.findall(r"│ [rm] \w+ +(\d+)% (?:Sand Wasp|Doll)", text)]
        assert len(parts) == 2
        assert parts[0] >= parts[1]
        assert sum(parts) == pytest.approx(100 * likely, abs=1)


async def test_only_a_cell_that_nobody_can_attack_is_marked_safe_and_a_key_finds_one():
    async with playing(AMBUSH) as game:
        await game.point("F5")
        await game.still()
        zone = backdrop(game).zone
        safe = {cell for cell, mark in zone.items() if mark is BANDS[0]}
        assert safe == {cell for cell in zone if not real_threat(game, "R", str(cell))} != set()
        assert len(set(zone.values())) > 1
        visited = set()
        for _ in range(3):
            await game.keys("y")
            visited.add(game.controller.cursor.cell)
            assert "Safe next turn." in await game.still()
            assert "+ safe" in game.text
        assert len(visited) == 3


def test_the_bands_are_fixed_and_agree_with_the_figure_as_it_is_shown():
    medium, high = (limit / 100 for limit in BAND_LIMITS)
    chances = (0, medium - 0.006, medium - 0.004, high - 0.006, high, 0.99)
    dangers = [Danger(), *(Danger(chance, ("somebody",)) for chance in chances)]
    assert "".join(BANDS[Band.of(one)].sign for one in dangers) == "+○○--××"


async def test_the_map_shows_who_could_fire_at_the_cell_and_whom_it_could_fire_at():
    enemies = ("r empire-rifleman H2", "n empire-sniper R2", "k empire-rifleman R8")
    async with playing(position("R steel-smg-gunner C6", *enemies)) as game:
        await game.still()
        await game.point("D7")
        for _quickly_and_after_a_rest in range(2):
            marks = game.screen.mode.marks()
            assert [marks.get(at(cell)) for cell in ("H2", "R2", "R8")] == [DUEL, SHOOTER, None]
            assert "s¤" in await game.still()


async def test_it_warns_a_man_or_a_group_of_standing_where_one_grenade_catches_several():
    men = ("R steel-smg-gunner C5", "B steel-smg-gunner F7", "C steel-smg-gunner F8")
    async with playing(position(*men, "r empire-rifleman L6")) as game:
        game.controller.select(game.unit("R"))
        assert "could hit" not in await game.still()
        await game.point("F6")
        assert "A grenade could hit 3" in await game.still()
        await game.keys("* up")
        assert "A grenade could hit" in await game.still()


@pytest.mark.parametrize("first", ["C2", "G4", "K4"])
async def test_in_a_fight_the_map_has_five_kinds_of_sign_at_most(first):
    ours = (f"R steel-smg-gunner {first}", "B steel-smg-gunner H7", "C steel-commander A8")
    theirs = ("r empire-rifleman R2", "m empire-machine-gunner R8", "n empire-sniper P5")
    async with playing(position(*ours, *theirs, extra='first = "empire"')) as game:
        await game.keys("left enter")
        for _phase in range(2):
            game.controller.give(Side.EMPIRE, EndPhase())
            await game.settle()
        assert game.controller.recap.trodden
        for key in ("tab", "right", "tab", "d", "tab", "x", "j", "tab", "up"):
            await game.keys(key)
            await game.still()
            shown = backdrop(game)
            layers = (shown.zone, shown.signs, game.screen.mode.marks())
            signs = {mark.sign or mark.glyph for layer in layers for mark in layer.values()}
            assert 0 < len(signs - {""}) <= 5, signs


async def test_an_objective_and_the_ground_show_beside_a_band():
    async with playing(load_mission("skirmish").source) as game:
        await game.keys("d")
        text = await game.still()
        assert re.search("◆[○×-]", text)
        assert re.search("[+○×-]♣", text)


async def test_a_vehicles_faces_are_named_only_while_it_is_aimed_at():
    duel = position('T khshal C5 facing = "E"', 'd dakhsa K5 facing = "W"')
    async with playing(duel) as game:
        await game.keys("x")
        assert "Fr" not in await game.still()
        await game.keys("0 space")
        assert "Fr" in await game.still()
        await game.keys("*")
        assert "Fr" not in await game.still()


async def test_no_key_waits_and_nothing_looks_safe_meanwhile():
    async with playing(AMBUSH) as game:
        await game.still()
        game.screen.mode.threats.background._advance = lambda _job: None
        await game.keys("right enter u tab down")
        game.screen.mode.threats.background.clear()
        await game.keys("down")
        assert "Risk of loss: …" in game.text
        assert "hits" not in game.text
        assert set(backdrop(game).zone.values()) == {REACH}


async def test_an_enemy_shows_his_zone_and_odds_and_a_key_pins_it():
    async with playing(AMBUSH) as game:
        await game.keys("x")
        assert "Moves 5, fires up to 12" in await game.still()
        assert re.search("(No|%) threat to R C2", game.text)
        signs = backdrop(game).signs
        assert (signs[at("P4")], signs[at("F5")]) == (ENEMY_MOVE, ENEMY_FIRE)
        await game.keys("tab")
        assert not backdrop(game).signs
        await game.keys("x j tab")
        await game.still()
        assert backdrop(game).signs == signs
        await game.keys("j")
        assert not backdrop(game).signs


async def test_a_passenger_is_told_the_threat_to_his_seat():
    riding = position(
        'B kish-amolo C5 facing = "E"', "R steel-smg-gunner B", "a empire-at-gunner K5"
    )
    async with playing(riding) as game:
        await game.keys("tab")
        chance = percent(threat(game.controller.battle, game.unit("R")))
        assert f"If all aim here: {chance}" in await game.still()


async def test_the_worst_case_has_no_way_through_the_unit_itself():
    street = "\n" + "#" * 12 + "\n" + "." * 12 + "\n" + "#" * 12 + "\n"
    duel = position('T khshal E2 facing = "E"', 'd dakhsa I2 facing = "W"', map_=street)
    async with playing(duel) as game:
        text, real = await game.still(), real_threat(game, "T", "E2")
        assert f"If all aim here: {percent(real)}" in text


async def test_a_large_map_marks_what_is_out_of_view_and_has_an_overview():
    async with playing(load_mission("offensive").source) as game:
        assert "d►" in await game.still()
        await game.keys("m")
        assert "►" not in await game.still()
        assert game.screen.map_view.scale is Scale.SMALL
        game.controller.select(mover := game.unit("s-heavy"))
        await game.keys("right enter m")
        assert game.unit(mover.id).at == mover.at.shifted(1, 0)
        assert game.screen.map_view.scale is Scale.NORMAL


async def test_the_map_takes_the_room_that_there_is():
    async with playing(load_mission("skirmish").source, size=(120, 40)) as game:
        assert game.screen.map_view.scale is Scale.MEDIUM


async def test_an_attack_by_a_crew_on_foot_says_so():
    wood = position("R steel-smg-gunner F1", 'j amolo A1 facing = "E"', map_="\n.%%...\n")
    async with playing(wood, size=(120, 40)) as game:
        assert "crew: Pistol" in await game.still()


@pytest.mark.parametrize(
    ("mission", "cell", "goal"), [("skirmish", "H10", "crossroads"), ("prize", "I12", "")]
)
async def test_a_long_list_of_attackers_leaves_room_for_what_wins(mission, cell, goal):
    async with playing(load_mission(mission).source) as game:
        await game.point(cell)
        await game.still()
        panel = "\n".join(line.rpartition("│")[2] for line in game.lines if "│" in line)
        assert f"◆ {goal}" in panel
        assert "first to " in panel
        assert "Still to act" in panel


@pytest.mark.parametrize(("width", "left_out"), [(18, 2), (25, 1)])
def test_with_one_row_for_the_attackers_those_who_do_not_fit_are_counted(width, left_out):
    enemies = (f"r{n} empire-rifleman H{n}" for n in (1, 4, 7))
    battle = Battle.start(parse_scenario(position("R steel-smg-gunner B4", *enemies)))
    look = Look(finish(danger_to(battle, battle.units["R"])))
    _heading, row, _worst = danger_lines(battle, look, width, rows=3)
    assert row[-1].text == f"+{left_out} more"
    assert sum(len(span.text) for span in row) <= width


def test_two_faces_fit_the_narrowest_panel_uncut():
    duel = position('T khshal C2 facing = "E"', 'd dakhsa G6 facing = "W"')
    battle = Battle.start(parse_scenario(duel))
    _name, *lines = forecast(battle, next(iter(legal_attacks(battle, battle.units["T"]))), 22)
    text = "".join(span.text for line in lines for span in line)
    assert ("▸" in text, "destroyed" in text, "…" in text) == (True, True, False)
    assert max(map(width_of, lines)) <= 22
