"""Somebody's own bot: the documented one plays, and a broken one is told why."""

import re
from pathlib import Path

import pytest

from firephase import Bot, Move, Side, Undo, load_mission, make_bot
from firephase.bots.simulation import BotError, play
from tests.support.drawn import Drawn, at

PAGE = Path(__file__).parents[3] / "docs" / "bots.md"


def test_the_documented_bot_fits_in_twenty_lines_and_beats_random(tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert len(source.splitlines()) <= 20
    (tmp_path / "rusher.py").write_text(source)
    rusher = make_bot(f"{tmp_path / 'rusher.py'}:Rusher")
    bots = {Side.EMPIRE: rusher, Side.STEEL: make_bot("random", 1)}
    assert play(load_mission("skirmish"), bots, 1).result.winner is Side.EMPIRE
    war = play(load_mission("border-raid"), bots, 1)
    assert (len(war.war.fought), war.result.winner) == (3, Side.EMPIRE)


@pytest.mark.parametrize(
    ("level", "source", "message"),
    [
        ("vetran", "", "unknown bot level 'vetran'; did you mean 'veteran'?"),
        ("mine.py", "", "mine.py:MyBot"),
        ("other.py:Mine", "", "other.py: no such file"),
        ("mine.py:Mine", "class Mine: pass", "no subclass of firephase.Bot is called 'Mine'"),
        ("mine.py:Mine", "def broken(:", "mine.py: SyntaxError"),
        ("mine.py:Mine", "import firephase\nclass Mine(firephase.Bot): pass", "choose"),
    ],
)
def test_a_bot_that_cannot_be_made(tmp_path, monkeypatch, level, source, message):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(source)
    with pytest.raises(ValueError, match=re.escape(message)):
        make_bot(level)


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        (lambda battle: 1 / 0, "ZeroDivisionError"),
        (lambda battle: None, "None is not an order"),
        (lambda battle: Move("R", at("C1")), "impassable"),
        (lambda b: Undo() if b.savepoints else Move("R", at("B1")), "does not end its move phase"),
    ],
)
def test_a_bot_that_misbehaves_stops_the_simulation(choose, message):
    class Faulty(Bot):
        def choose(self, battle, side):
            return choose(battle)

    with pytest.raises(BotError, match=rf"Faulty \(steel, turn 1\) .*{message}"):
        play(Drawn("R . # r").battle.scenario, {Side.STEEL: Faulty()})
