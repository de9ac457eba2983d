"""The short cut that rules lines of fire out never loses a real one, and leaves few false ones."""

from random import Random

import pytest

from firephase.rules.model.geometry import Shape
from firephase.rules.model.grid import Map
from firephase.rules.space.shadows import Shadows
from firephase.rules.space.sweep import field_of_view
from tests.support.blockers import blockers_on


@pytest.mark.parametrize("seed", range(60))
def test_it_finds_every_target_to_which_there_is_a_line(seed):
    random = Random(seed)
    width, height, walls = random.randint(1, 24), random.randint(8, 24), random.choice((0, 1, 5))
    map_ = Map(tuple("".join(random.choices(".#", (20, walls), k=width)) for _ in range(height)))
    cells = list(map_.terrain)
    units = {cell: random.choice(list(Shape)) for cell in random.sample(cells, len(cells) // 12)}
    targets = set(random.sample(cells, random.choice((1, 3, len(cells)))))
    shadows, blockers = Shadows(map_, units, targets), blockers_on(map_, units)
    for origin in random.sample(cells, 8):
        radius = random.randint(1, 30)
        seen = field_of_view(map_, origin, radius, Shape.SQUARE, blockers) & targets
        assert seen <= set(shadows.maybe_seen(origin, radius)) <= targets


def test_nothing_is_left_behind_a_wall_or_a_file_of_men():
    map_ = Map((".....#.....",) * 11)
    cells = list(map_.terrain)
    men = {cell: Shape.DIAMOND for cell in cells if cell.y == 5}
    hidden = [cell for cell in cells if cell.x > 5 or cell.y > 6]
    assert not list(Shadows(map_, men, hidden).maybe_seen(cells[2 * 11 + 2], 30))
