"""Each overlay as the screen shows it. To renew: pytest --snapshot-update, and read the diff."""

import pytest

from firephase_client.ui.terminal.encoding import respelled
from tests.support.screen import playing, position

PATROL = position(
    "C steel-commander B5",
    "M steel-machine-gunner C4",
    "F steel-flamer J7",
    'T khshal C8 facing = "E"',
    "r empire-rifleman K4",
    "m empire-machine-gunner L5 damage = 1",
    "h empire-medic L7",
    'k khara P4 facing = "SW"',
    extra='turns = 6\n[[objectives]]\nkind = "hold"\nname = "well"\ncells = ["G4:H5"]',
)

# The keys, a cell to point at, and words that show the scene to be what its name says.
SCENES = {
    "move range": ("", None, "Arrows pick a marked cell"),
    "path and outlook": ("", "E4", "Risk of loss: "),
    "vehicle turning": ("right right r", None, "facing south-east"),
    "too far": ("", "K6", "K6 is too far. Enter goes as far as G5"),
    "command range": ("o", None, "` ` `"),
    "weapon preview while moving": ("w", None, "A preview"),
    "fire range, line and odds": ("space y", None, "hits on 3+"),
    "blocked line": ("space y tab", "L7", "No line of fire"),
    "out of range": ("space y", "L5", "the distance is 10, and the range 9"),
    "machine-gun spread": ("space y tab", None, "too: harm"),
    "flame": ("space y tab tab", None, "always hits: flame"),
    "blast over a friend": ("shift+right enter space y w w w w", "K6", "FRIEND"),
    "hull arc of an enemy gun": ("shift+right 6 6 6 6 6 6 6 6 6 8 enter w", None, "Khara gun"),
}


@pytest.mark.parametrize("scene", SCENES)
async def test_overlay(scene, snapshot):
    keys, cell, words = SCENES[scene]
    async with playing(PATROL) as game:
        game.controller.select(game.unit("T" if scene == "vehicle turning" else "C"))
        await game.keys(keys)
        if cell:
            await game.point(cell)
        assert words in await game.still()
        assert game.text == snapshot


async def test_sectors_and_both_faces(snapshot):
    flank = position(
        "A steel-at-gunner F7", 'd dakhsa N4 facing = "W"', map_="\n" + ("." * 18 + "\n") * 8
    )
    async with playing(flank) as game:
        await game.keys("space y")
        assert all(word in game.text for word in ("Fr", "Lt", "Rt", "Re", "front", "left"))
        assert await game.still() == snapshot


async def test_the_threat_on_the_whole_map(snapshot):
    async with playing(PATROL) as game:
        await game.keys("d up up up")
        assert await game.still() == snapshot


async def test_dice_after_a_shot(snapshot):
    async with playing(PATROL, dice=[3, 3, 6, 2, 3], animations=True) as game:
        await game.keys("space y enter")
        await game.until(lambda: "holds" in game.lines[12] + game.lines[13] + game.lines[11])
        assert game.lines[1:17] == snapshot


async def test_a_large_terminal_gets_large_cells_tables_and_rosters(snapshot):
    async with playing(PATROL, size=(160, 50)) as game:
        await game.keys("space y")
        assert await game.still() == snapshot


async def test_ascii_leaves_no_other_character():
    async with playing(PATROL, ascii=True) as game:
        for keys in ("space y", "escape", "escape ?", "tab tab", "tab", "escape i", "tab"):
            await game.keys(keys)
            sent = respelled(game.text, "ascii")  # as the driver does
            assert sent.isascii()
            assert sent.count("?") == game.text.count("?")


async def test_a_one_way_line_is_named():
    peeking = position("R steel-smg-gunner A1", "r empire-rifleman C2", map_="\n.#.\n.#.\n...\n")
    open_corner = position("R steel-smg-gunner A1", "r empire-rifleman E2", map_="\n.#...\n.....\n")
    async with playing(peeking) as game:
        await game.point("C2")
        assert "One-way" not in game.text
    async with playing(open_corner) as game:
        assert "¤" in await game.still()
        await game.point("E2")
        assert "One-way line: E2 sees" in await game.still()
        await game.keys("w")
        await game.point("E2")
        assert "No line of fire" in game.text
        assert "One-way line" in game.text
