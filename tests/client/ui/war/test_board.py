"""The board and a sector's picture, for any campaign that a player could write."""

from itertools import product

import pytest
from msgspec.structs import replace

from firephase import Resign, Side, Withdraw
from firephase.files.missions import CAMPAIGN_IDS, built_in_mission
from firephase.rules.model.campaign import Front, Sector
from firephase.rules.model.events import Ending
from firephase.rules.model.war import Fought, War
from firephase_client.ui.terminal.encoding import respelled
from firephase_client.ui.text import width_of
from firephase_client.ui.war.board import SHADING, SectorLink, WarBoard, neighbour
from firephase_client.ui.war.debrief import debrief_lines
from firephase_client.ui.war.sectors import thumbnail
from tests.support.wars import after, to_turn_1, war_start, whole_war

SHAPES = [(1,), (12,), (2, 2, 2), (3, 3, 3, 3), (9, 1, 1, 1), (4, 4, 4)]


def campaign_of(shape):
    """It has so many sectors on each front."""
    raid = war_start().war.campaign
    fronts = {f"f{n}": Front(f"f{n}", {"en": "北方の長い戦線"}, 10) for n in range(len(shape))}
    field = replace(raid.last.scenario, name={"en": "A very long name for a place 北"})
    sectors = [
        Sector(f"{front}-{n}", field, front)
        for front, count in zip(fronts, shape, strict=True)
        for n in range(count)
    ]
    return replace(raid, fronts=fronts, sectors={sector.id: sector for sector in sectors})


@pytest.mark.parametrize(("shape", "size"), list(product(SHAPES, [(76, 10), (116, 21)])))
def test_every_sector_is_on_the_board_and_can_be_clicked(shape, size):
    campaign, (width, height) = campaign_of(shape), size
    lines = WarBoard(War(campaign, Side.STEEL), Side.STEEL, campaign.last).draw(width, height)
    assert {width_of(line) for line in lines} == {width}
    assert len(lines) <= height
    links = {span.click for line in lines for span in line if len(span.text) > 5}
    assert links >= {SectorLink(sector) for sector in (*campaign.sectors, "last")}


@pytest.mark.parametrize(("shape", "height"), list(product(SHAPES, [6, 8, 10, 13, 21])))
def test_a_sector_is_shaded_by_its_holder_alone(shape, height):
    campaign = campaign_of(shape)
    winners = dict(zip(campaign.sectors, [*Side, None, *Side], strict=False))
    ending = next(iter(Ending))
    fought = [Fought(campaign.sector(s), side, ending, 3, {}, ()) for s, side in winners.items()]
    lines = WarBoard(War(campaign, Side.STEEL, fought=tuple(fought)), Side.STEEL).draw(76, height)
    assert {width_of(line) for line in lines} == {76}
    for sector in (*campaign.sectors, "last"):
        rows = ["".join(s.text for s in line if s.click == SectorLink(sector)) for line in lines]
        shaded = [side for side in Side if SHADING[side] * 3 in "".join(rows)]
        assert shaded == [side for side in Side if side is winners.get(sector)]


def test_the_sides_shadings_differ_in_ascii():
    assert respelled("".join(SHADING.values()), "ascii") == "#:"


def test_a_prize_of_two_men_of_one_type_is_named():
    war = War(built_in_mission("generated-war:7"), Side.STEEL)
    lines = WarBoard(war, Side.STEEL).draw(76, 10)
    assert " Machine gunner ×2 " in [span.text for line in lines for span in line]


def test_no_scenery_stands_beside_a_word():
    war = War(built_in_mission("three-fronts"), Side.STEEL)
    lines = WarBoard(war, Side.STEEL).draw(116, 18)
    for sector in war.campaign.sectors:
        rows = ["".join(s.text for s in line if s.click == SectorLink(sector)) for line in lines]
        scenery = [row for row in rows if set(row) & set("♣#~")]
        assert scenery
        assert not any(sign.isalpha() for row in scenery for sign in row)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_arrows_reach_every_sector(shape):
    campaign, ways = campaign_of(shape), ((0, 1), (0, -1), (1, 0), (-1, 0))
    reached = {"last"}
    for _step in range(12):
        reached |= {neighbour(campaign, campaign.sector(s), *w).id for s in reached for w in ways}
    assert reached == {*campaign.sectors, "last"}


@pytest.mark.parametrize("plain", [False, True])
def test_a_picture_keeps_to_its_room_and_shows_both_zones(plain):
    for campaign in map(built_in_mission, CAMPAIGN_IDS):
        for sector in (*campaign.sectors.values(), campaign.last):
            lines = thumbnail(sector.scenario, 24, 9, plain=plain)
            assert max(map(width_of, lines)) <= 24
            assert len(lines) <= 9
            inks = " ".join(span.ink for line in lines for span in line)
            assert all(side in inks for side in Side)


def test_a_debrief_gives_up_detail_and_no_name_to_fit():
    war = whole_war().battle.war
    number, past = max(enumerate(war.fought, 1), key=lambda fought: len(fought[1].reports))
    roomy, tight = (debrief_lines(war, number, Side.STEEL, 75, rows) for rows in (None, 1))
    assert len(tight) < len(roomy)
    told = " ".join(span.text for line in tight for span in line)
    assert all(war.fighters[report.unit].name["en"] in told for report in past.reports)


@pytest.mark.parametrize(("order", "promised"), [(Withdraw(), True), (Resign(), False)])
def test_no_prize_is_promised_for_a_last_battle_that_will_not_be_fought(order, promised):
    lines = debrief_lines(after(to_turn_1(war_start()), order).war, 1, None, 75)
    assert any("for the last battle" in span.text for line in lines for span in line) == promised
