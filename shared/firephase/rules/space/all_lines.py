"""G3 for every cell of a map at once: the sweep of `field_of_view`, with a bit for each origin."""

from collections import defaultdict
from functools import reduce
from itertools import product
from operator import or_

from firephase.rules.model.grid import Map, Offset
from firephase.rules.space.sight import Shape, outwards, terrain_blockers


def all_lines(map_: Map, radius: int, stride: int) -> dict[Shape, dict[Offset, int]]:
    """By shape and offset, the cells from which terrain leaves a line to a target at that offset.

    A cell's bit is `y * stride + x`. `stride` must leave room beside the map for any offset.
    """
    everywhere = sum(((1 << map_.width) - 1) << (y * stride) for y in range(map_.height))
    opaque = sum(1 << (y * stride + x) for x, y in terrain_blockers(map_))
    offsets = outwards(min(radius, map_.width + map_.height))
    slivers = max(first + bits.bit_length() for *_, spans in offsets for first, bits in spans)
    lines = {shape: defaultdict[Offset, int](int) for shape in Shape}
    for sign_x, sign_y in product((1, -1), repeat=2):
        lit = [everywhere] * slivers
        for width, height, spans in offsets:
            if width >= map_.width or height >= map_.height:
                continue
            dx, dy = sign_x * width, sign_y * height
            on_map = shifted(everywhere, -dy * stride - dx)
            parts = [slice(first, first + bits.bit_length()) for first, bits in spans]
            for shape, part in zip(lines, parts, strict=True):
                lines[shape][dx, dy] |= reduce(or_, lit[part]) & on_map
            clear = everywhere & ~shifted(opaque, -dy * stride - dx)
            shaded = parts[Shape.SQUARE]
            lit[shaded] = [origins & clear for origins in lit[shaded]]
    return {shape: dict(found) for shape, found in lines.items()}


def shifted(cells: int, by: int) -> int:
    """The bits moved up, or down if `by` is negative."""
    return cells << by if by >= 0 else cells >> -by
