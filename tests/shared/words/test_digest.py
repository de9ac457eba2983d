"""The screen's log: a line for each attack, outcome first."""

import pytest

from firephase import Attack, Battle, Cell, EndPhase, Move, Resign, Side, parse_scenario
from firephase.rules.model.events import Attacked, RanOver
from firephase.rules.referee import judge
from firephase.words.digest import digest, lines_by_event
from firephase.words.narration import Tone, narrate, outcome
from tests.support.drawn import RULES
from tests.support.logs import give, played
from tests.support.screen import position
from tests.support.wars import war_log

at = Cell.named
FIELD = position(
    "R steel-smg-gunner B5",
    'T khshal H4 facing = "E"',
    "r empire-rifleman K5",
    "m empire-medic E6",
    "n empire-sniper F6",
    "o empire-rifleman J4",
)
SHOT = Attack("R", "stub", ("r",))


def told(order, dice):
    battle = Battle.start(parse_scenario(FIELD, RULES))
    if isinstance(order, Attack):
        battle = judge(battle, Side.STEEL, EndPhase()).resolve().battle
    return lines_by_event(battle, judge(battle, Side.STEEL, order).resolve(iter(dice)).events)


@pytest.mark.parametrize(
    ("order", "dice", "text"),
    [
        (SHOT, [1], "Missed: Rifleman K5 ← Submachine gunner B5"),
        (SHOT, [6, 1, 1], "No effect: Rifleman K5 ← Submachine gunner B5"),
        (SHOT, [4, 3, 4, 1, 1], "Armour held: Rifleman K5 ← Submachine gunner B5"),
        (SHOT, [4, 3, 4, 6, 6], "Wounded: Rifleman K5 ← Submachine gunner B5"),
        (SHOT, [6, 6, 6], "Dead: Rifleman K5 ← Submachine gunner B5"),
        (
            Attack("R", "frag-grenade", (at("E6"),)),
            [1, 1, 6, 6],
            "Dead: Sniper F6 ← Submachine gunner B5 (Fragmentation grenade)",
        ),
        (
            Attack("R", "frag-grenade", (at("B2"),)),
            [],
            "Caught nobody: B2 ← Submachine gunner B5 (Fragmentation grenade)",
        ),
        (Move("T", at("K4")), [6], "Dodged: Rifleman J4 ← Khshal tank I4 (overrun)"),
        (Move("T", at("K4")), [1], "Dead: Rifleman J4 ← Khshal tank I4 (overrun)"),
    ],
)
def test_an_attack_is_one_line_with_its_outcome_first(order, dice, text):
    lines = [line for lines in told(order, dice) for line in lines if line.tone is not Tone.DICE]
    assert [line.text for line in lines if "drives to" not in line.text] == [text]


def test_an_attack_is_not_told_before_its_last_die_is_shown():
    assert [bool(lines) for lines in told(SHOT, [6, 6, 6])] == [False, False, True]


def test_it_keeps_every_die_of_the_narration():
    log = played()
    brief, plain = (
        list(digest(log.entries)),
        list(narrate(log.start, [e for entry in log.entries for e in entry.events])),
    )
    dice = [line for line in plain if line.tone is Tone.DICE]
    assert dice
    assert [line for line in brief if "[" in line.text] == dice
    attacks = sum(isinstance(e, Attacked | RanOver) for entry in log.entries for e in entry.events)
    assert sum("←" in line.text for line in brief) == attacks


def test_the_outcome_names_who_resigned():
    battle = judge(Battle.start(parse_scenario(FIELD)), Side.STEEL, Resign()).resolve().battle
    assert outcome(battle, battle.result) == "Empire wins: Steel resigned."


@pytest.mark.parametrize("turn", [0, 1])
def test_a_resigned_war_says_so_once_in_a_battle_or_before_it(turn):
    log = war_log(until=lambda battle: battle.turn == turn)
    give(log, Side.STEEL, Resign())
    *earlier, why, last = (line.text for line in digest(log.entries))
    assert (why, last) == ("Empire wins: Steel resigned.", "Empire wins the war.")
    assert why not in earlier
