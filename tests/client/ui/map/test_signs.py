"""One sign has one meaning, and units keep their shapes, on every kind of terminal."""

from itertools import product

import pytest

from firephase import Facing, Side
from firephase.rules.model.grid import Terrain
from firephase.rules.model.ruleset import Skill
from firephase.signs import OBJECTIVE, UNCONSCIOUS, VETERAN, WOUNDED, WOUNDED_VETERAN
from firephase_client.glyphs import ARRIVAL, terrain_glyph, unit_glyph
from firephase_client.ui.map import marks as m
from firephase_client.ui.map.backdrop import backdrop_of
from firephase_client.ui.map.cells import Contents, drawn
from firephase_client.ui.map.figures import counter_of
from firephase_client.ui.map.renderer import MapRenderer
from firephase_client.ui.map.scale import Scale
from firephase_client.ui.palette import style_of
from firephase_client.ui.terminal.encoding import respelled
from tests.support.drawn import Drawn

BATTLE = (game := Drawn("R T r")).battle
SOLDIER = counter_of(BATTLE, game["R"], "steel")
TANKS = [counter_of(BATTLE, game["T"].but(facing=facing), "steel") for facing in Facing]
MEANINGS = [
    *(m.REACH, m.WATCHED, m.PATH, m.FIRE, m.CLOSE, m.LINE, m.SHOOTER, m.ONE_WAY, m.SPREAD),
    *(m.AREA, m.COMMAND, m.SECTOR, m.TRACKS[Side.STEEL], m.FELL[Side.STEEL]),
    *m.BANDS,
    *m.ZONES.values(),
]


def text(contents, scale, plain=False):
    return tuple("".join(span.text for span in row) for row in drawn(contents, scale, plain))


@pytest.mark.parametrize("spelt", [str, lambda signs: respelled(signs, "ascii")])
def test_no_two_meanings_share_a_sign(spelt):
    ground = [terrain_glyph(terrain)[0] for terrain in Terrain]
    signs = [*ground, *(mark.sign for mark in MEANINGS), OBJECTIVE, ARRIVAL, WOUNDED, UNCONSCIOUS]
    signs += [VETERAN, WOUNDED_VETERAN]
    arrows = {spelt(tank.glyph.replace("T", "")) for tank in TANKS}
    assert len({*map(spelt, signs), *arrows}) == len(signs) + len(arrows)


def test_a_cell_shows_its_topmost_sign_and_never_hides_an_objective_or_the_ground():
    on_the_ground = [mark for mark in MEANINGS if mark is not m.SHOOTER]
    grounds = (Terrain.OPEN, Terrain.ROAD, Terrain.ROUGH, Terrain.FOREST)
    for terrain, marks in product(grounds, product(on_the_ground, repeat=2)):
        contents, sign = Contents(terrain, marks=marks), marks[-1].sign
        own = " " if terrain is Terrain.OPEN else terrain_glyph(terrain)[0]
        assert text(contents, Scale.NORMAL) == (sign + own,)
        assert text(contents._replace(objective=True), Scale.NORMAL) == (OBJECTIVE + sign,)


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("scale", list(Scale)[1:])
def test_a_soldier_and_each_facing_of_a_vehicle_have_shapes_of_their_own(scale, plain):
    units = [SOLDIER._replace(letter="T", glyph="T "), *TANKS]
    shapes = {text(Contents(Terrain.OPEN, counter=unit), scale, plain) for unit in units}
    assert len(shapes) == len(units)
    assert {tuple(map(len, shape)) for shape in shapes} == {(scale.columns,) * scale.rows}
    assert not (plain and set("▀▄▌▐█") & set("".join(map("".join, shapes))))


@pytest.mark.parametrize("palette", ["truecolor", "256"])
def test_a_unit_is_brighter_than_any_ground_or_overlay(palette):
    def light(ink):
        red, green, blue = style_of(palette, ink).bgcolor.get_truecolor()
        return 0.3 * red + 0.6 * green + 0.1 * blue

    grounds = [*(terrain.value for terrain in Terrain), "objective", *(k.ink for k in MEANINGS)]
    units = ("steel", "empire", "steel-done", "empire-done")
    assert min(map(light, units)) > max(map(light, grounds))


def test_a_veteran_is_told_from_others_while_he_stands():
    veteran = game["R"].taught(Skill("runner", {"en": "runner"}, move=1))
    glyphs = [unit_glyph(veteran.but(damage=wounds), BATTLE.rules) for wounds in range(3)]
    assert glyphs == ["R★", "R☆", "R_"]


@pytest.mark.parametrize("scale", list(Scale)[1:])
def test_a_veteran_crews_vehicle_has_a_star_and_an_empty_one_has_none(scale):
    def stars(*others, **state):
        tank = game["T"].but(skills=(Skill("marksman", {}, aim=1),), **state)
        backdrop = backdrop_of(BATTLE.but(units={unit.id: unit for unit in (tank, *others)}))
        lines = MapRenderer().draw(backdrop, {}, None, scale, (80, 24))
        return "".join(span.text for line in lines for span in line).count(VETERAN)

    assert (stars(), stars(crewed=False)) == (1, 0)
    assert stars(at=game["T"].at._replace(x=0)) == 1
    ways = ((-1, 0), (1, 0), (0, -1), (0, 1))
    around = [game["R"].but(id=str(way), at=game["T"].at.shifted(*way)) for way in ways]
    assert [stars(*around[:count]) for count in (1, 2, 3, 4)] == [1, 1, 1, 1]
