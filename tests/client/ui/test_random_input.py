"""Random keys, mouse reports, broken sequences and sizes neither crash nor hang any screen.

FIREPHASE_FUZZ_STEPS sets the bursts of input for each start, and FIREPHASE_FUZZ_SEED the seed.
"""

import asyncio
import importlib
import os
import pkgutil
import random
import socket

import pytest
from textual.screen import Screen

import firephase_client
from firephase import Side, load_ruleset, parse_scenario
from firephase.locales import LANGUAGES, set_language
from firephase_client.hosting.embedded import Embedded, Hosted
from firephase_client.hosting.solo import start_solo
from firephase_client.ui.flows.battle import fight
from firephase_client.ui.flows.menu import main_menu
from firephase_client.ui.flows.my_battles import my_battles
from firephase_client.ui.flows.troubles import telling_troubles
from firephase_client.ui.kit.dialogs import WaitBox
from firephase_client.ui.palette import PALETTES
from firephase_client.user.shelf import shelf_folder
from tests.support.armies import FIELD
from tests.support.own_files import fill_shelf
from tests.support.random_input import BROKEN, RandomInput, fenced, hang_alarm
from tests.support.screen import position, running
from tests.support.wars import RAID

STEPS = int(os.environ.get("FIREPHASE_FUZZ_STEPS", 6))
SEED = os.environ.get("FIREPHASE_FUZZ_SEED", "1")

FIGHT = position(
    "R steel-smg-gunner G5",
    "M steel-medic C7",
    "T khshal D4",
    "r empire-rifleman K5",
    "g empire-machine-gunner L4",
)
TO_TURN_1 = "enter enter enter space enter space"  # of a hot-seat war


def battle(bot=None, text=FIGHT):
    async def flow(app):
        scenario = parse_scenario(text)
        await fight(app, await start_solo(app.hosting, scenario, Side.STEEL, "Ann", bot))

    return flow


async def battle_left(app):
    seats = await start_solo(app.hosting, parse_scenario(FIGHT), Side.STEEL, "Ann", "random")
    for session in seats.sessions:
        await session.close()
    await my_battles(app)


async def own_files(app):
    fill_shelf(shelf_folder())
    await main_menu(app)


async def progress(app):
    await WaitBox("Working", "A while").wait_for(app, asyncio.Future())


# The screen, the flow that leads to it, and the way on: a key, or in <> the words to click.
# A new screen, or a new use of one, gets a row here.
STARTS = {
    "menu": ("TitlePage", main_menu, ""),
    "missions": ("MissionPicker", main_menu, "<Hot-seat>"),
    "daily": ("Reader", main_menu, "<Daily>"),
    "own files": ("Picker", own_files, "<Make>"),
    "new type": ("Form", own_files, "<Make> end up enter enter"),
    "editor": ("BattleScreen", own_files, "<Make> e"),
    "new mission": ("BattleScreen", main_menu, "<Make> enter enter a enter enter d"),
    "house rules": ("Form", main_menu, "<Hot-seat> enter h"),
    "referee": ("RefereePage", main_menu, "<Referee> <7.5> 4 enter"),
    "settings": ("Form", main_menu, "<Settings>"),
    "keys": ("RemapPage", main_menu, "<Settings> <standard>"),
    "new key": ("KeyPrompt", main_menu, "<Settings> <standard> enter"),
    "join": ("HostsPage", main_menu, "<Join>"),
    "lobby": ("LobbyPage", main_menu, "<Host> enter"),
    "my battles": ("MyBattlesPage", battle_left, ""),
    "record": ("Reader", battle_left, "w"),
    "progress": ("WaitBox", progress, ""),
    "lesson": ("BattleScreen", main_menu, "<Tutorial> enter"),
    "puzzles": ("Picker", main_menu, "<Puzzles>"),
    "puzzle": ("BattleScreen", main_menu, "<Puzzles> enter"),
    "hot-seat": ("BattleScreen", battle(), ""),
    "against a bot": ("BattleScreen", battle("random"), "space y"),
    "army": ("ArmyBuilder", battle("random", FIELD), ""),
    "question": ("Confirm", battle(), "space"),
    "battle menu": ("Menu", battle(), "escape"),
    "help": ("Reader", battle(), "?"),
    "go to": ("Ask", battle(), "g"),
    "last turn": ("BattleScreen", battle(), "right enter space y space y p"),
    "result": ("ResultPage", battle(), "escape <esign> y"),
    "record's name": ("Ask", battle(), "escape <esign> y x"),
    "campaigns": ("MissionPicker", main_menu, "<Campaign>"),
    "war map": ("WarMapPage", battle("random", RAID), ""),
    "muster": ("MusterPage", battle(text=RAID), "enter enter"),
    "resigning a war": ("_ResignOrWithdraw", battle(text=RAID), f"{TO_TURN_1} escape <esign>"),
    "debrief": ("DebriefPage", battle(text=RAID), f"{TO_TURN_1} ! enter"),
    "a war's end": ("_EndingPage", battle(text=RAID), f"{TO_TURN_1} escape <esign> y"),
    "replay": ("BattleScreen", battle(), "escape <esign> y v"),
}


class Offline(Embedded):
    """What it hosts has no port, and every address that is typed leads there."""

    async def host(self, **_options):
        self.hosted = self.hosted or Hosted(self.solo(kept=False), ["127.0.0.1:7340"])
        return self.hosted


@pytest.fixture
async def hosting(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    async with Offline(load_ruleset()) as offline:
        dial = "firephase_client.connection.websocket._dial"
        monkeypatch.setattr(dial, lambda *_where: offline.solo(kept=False).dial())
        with fenced(tmp_path) as tried:
            yield offline
    assert not tried


@pytest.mark.parametrize("start", STARTS)
async def test_random_input_neither_crashes_nor_hangs(start, hosting):
    screen, flow, way = STARTS[start]
    chance = random.Random(f"{SEED} {start}")

    async def again_and_again(app):
        while True:
            async with telling_troubles(app):
                await flow(app)

    look = {"palette": chance.choice(PALETTES), "animations": chance.random() < 0.5}
    async with running(again_and_again, hosting, **look) as game:
        for step in way.split():
            await (game.click(step[1:-1]) if step[0] == "<" else game.keys(step))
        await game.until(lambda: type(game.screen).__name__ == screen)
        set_language(chance.choice(list(LANGUAGES)))
        sender = RandomInput(game, chance)

        async def survives():
            with hang_alarm():
                await game.settle()
                assert not game.over, game.app.exit_message
                assert all(line.isprintable() for line in game.lines), game.text

        try:
            for size in ((1, 1), (90, 3), (90, 24)):  # none of this can close it
                sender.resize(*size)
                sender.send("".join(BROKEN) + "\x1b[<35;9;9M")
                await survives()
            assert type(game.screen).__name__ == screen
            for _ in range(STEPS):
                for _ in range(chance.randint(1, 12)):
                    sender.anything()
                await survives()
        finally:
            print("The last input:", *map(ascii, (str(s)[:60] for s in sender.sent[-40:])))


def test_every_screen_has_a_start():
    for module in pkgutil.walk_packages(firephase_client.__path__, "firephase_client."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)

    def ours(base):
        below = {found for kind in base.__subclasses__() for found in ours(kind)}
        return below | ({base} if base.__module__.startswith("firephase_client.") else set())

    started = {screen for screen, _flow, _way in STARTS.values()}
    visited = {base for kind in ours(Screen) if kind.__name__ in started for base in kind.__mro__}
    assert not ours(Screen) - visited


def test_the_fence_refuses_a_socket_and_a_file_outside(tmp_path):
    (inside := tmp_path / "inside").mkdir()
    with socket.socket() as port, fenced(inside) as tried:
        (inside / "record").touch()
        with pytest.raises(PermissionError):
            (tmp_path / "record").touch()
        with pytest.raises(PermissionError):
            port.bind(("127.0.0.1", 0))
    assert [event for event, _arguments in tried] == ["socket.bind"]
