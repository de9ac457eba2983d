"""The review, hints and playing on, on the real screen."""

import json
import threading
from functools import partial

import pytest
from textual import events

from firephase import Battle, Cell, EndPhase, Move, Phase, Side, load_ruleset
from firephase.analysis.review.analysis import Analysis
from firephase.analysis.review.decisions import prelude_to
from firephase.analysis.review.faults import LostGround
from firephase.files.house_rules import with_house_rules
from firephase.files.scenarios import parse_scenario
from firephase.protocol.records import verify_record
from firephase.rules.combat.targeting import legal_attacks
from firephase.rules.model.orders import Resign
from firephase_client.hosting.embedded import Embedded
from firephase_client.puzzles.progress import Progress
from firephase_client.ui.battle.modes.review import _order_marks, mistake_lines
from firephase_client.ui.flows.battle import show_replay
from firephase_client.user.home import solo_folder
from firephase_client.user.saving import save_battle
from tests.support.logs import aimed, begun, give
from tests.support.processes import firephase, one_line
from tests.support.reviewed import LAST_TURN, walked_away
from tests.support.screen import playing, position, running


def lost_chance():
    return walked_away(Move("s", Cell.named("A1")))


async def test_a_replay_leads_to_the_review_and_to_each_mistake():
    async with running(partial(show_replay, log=lost_chance())) as game:
        await game.keys("a")
        await game.sees("shows the next mistake")
        assert "turn 1: lost ground" in game.text
        assert [line.split()[0] for line in game.lines[-5:-3]] == ["Steel", "75%"]
        await game.keys("a")
        assert "Lost ground" in game.text
        assert game.unit("s").at == Cell.named("D1")
        marks = game.screen.mode.marks()
        assert [marks[Cell.named(cell)].sign for cell in ("A1", "F1")] == ["●", "»"]


async def test_a_key_shows_the_other_sides_account_and_a_click_its_mistake():
    async with running(partial(show_replay, log=lost_chance(), reviewing=True)) as game:
        await game.sees("shows the next mistake")
        await game.keys("%")
        assert "Empire: 25% → 50%" in game.text and "the enemy's mistakes" in game.text
        await game.keys("%")
        await game.click("turn 1: lost ground")
        assert "): move" in game.text


async def test_the_mistakes_of_the_side_whose_account_is_shown_come_first():
    async with running(partial(show_replay, log=lost_chance(), reviewing=True)) as game:
        await game.sees("shows the next mistake")
        mode, seen = game.screen.mode, []
        (early,) = (analysis := mode._analysis).mistakes
        late = next(one for one in analysis.decisions if one.side is Side.EMPIRE)
        analysis.found.append(early._replace(orders=[late], unit="e", better=EndPhase()))
        await game.keys("%")
        for _ in range(3):
            await game.keys("a")
            seen.append(mode.mistake.decision.side)
    assert seen == [Side.EMPIRE, Side.STEEL, Side.EMPIRE]


async def test_a_mistake_is_tried_again_until_it_is_solved():
    async with running(partial(show_replay, log=lost_chance(), reviewing=True), guest=True) as game:
        await game.sees("shows the next mistake")
        await game.keys("a !")
        for way, verdict, answer in [
            ("left " * 3, "no better", "y"),
            ("right " * 2, "solves", "enter"),
        ]:
            await game.sees("Find a better move")
            await game.keys(way + "enter space")
            await game.sees(verdict)
            assert "q review" not in game.text
            await game.keys(answer)
        await game.sees("Lost ground")


async def test_a_missed_kill_is_kept_as_a_puzzle():
    log = begun(
        scenario="""
        turns = 4
        map = "######.#########\\n................\\n######.#########"
        units = [
          { id = "s", type = "steel-smg-gunner", side = "steel", at = "G1" },
          { id = "e", type = "empire-rifleman", side = "empire", at = "K2" },
        ]
        """
    )
    for order in (EndPhase(), EndPhase(), Resign()):
        give(log, Side.STEEL, order)
    async with running(partial(show_replay, log=log, reviewing=True), guest=True) as game:
        await game.sees("shows the next mistake")
        await game.keys("a #")
        await game.sees("own-1")
        assert [puzzle.target for puzzle in Progress().puzzles if puzzle.id == "own-1"] == ["e"]


async def test_pointing_at_the_graph_moves_the_replay():
    async with running(partial(show_replay, log=lost_chance(), reviewing=True)) as game:
        await game.sees("shows the next mistake")
        y = next(y for y, line in enumerate(game.lines) if line.startswith(" Steel "))
        game.app.post_message(events.MouseMove(None, 78, y, 0, 0, 0, False, False, False, 78, y))
        await game.until(lambda: game.controller.battle.result)


async def test_a_battle_between_people_has_no_review_while_it_runs(tmp_path):
    async with running(partial(show_replay, log=aimed())) as game:
        await game.keys("a c")
        assert "review" not in game.text
        assert "Replay:" in game.hint
    save_battle(aimed(), record := tmp_path / "running.jsonl")
    assert "only once it is over" in one_line(firephase("analyse", record))


async def test_playing_on_opens_a_stored_battle_at_that_position(tmp_path):
    async with (
        Embedded(load_ruleset()) as hosting,
        running(partial(show_replay, log=lost_chance()), hosting) as game,
    ):
        await game.keys("n n c")
        await game.click("Start")
        await game.sees("STEEL fires (you)")
        assert (game.unit("s").at, game.controller.battle.phase) == (Cell.named("A1"), Phase.FIRE)
        assert len(hosting.solo_battles()) == 1
        await game.keys("space")
        await game.until(lambda: game.controller.session.log.battle.result)
        save_battle(log := game.controller.session.log, tmp_path / "on.jsonl")
        assert verify_record(tmp_path / "on.jsonl").battle == log.battle


async def test_playing_on_offers_the_same_side_and_bot():
    async with playing(LAST_TURN, bot="veteran", side=Side.EMPIRE) as game:
        await game.sees("EMPIRE moves (you)")
        await game.keys("space enter space")
        await game.sees("DEFEAT")
        await game.keys("r c")
        assert "◂ Empire" in game.text
        assert "◂ veteran" in game.text


async def test_the_master_resigns_to_a_person_who_cannot_lose():
    beaten = position(
        "S steel-smg-gunner A1",
        "T khshal B4",
        "e empire-rifleman R8 damage = 1",
        extra='turns = 2\nobjectives = [{ kind = "hold", cells = ["A1"], points = 5 }]',
    )
    async with playing(beaten, bot="master") as game:
        await game.sees("Turn 1/2  STEEL moves (you)")
        await game.keys("space enter space")
        await game.sees("VICTORY")
        assert "resign" in game.text


async def test_a_hint_sets_the_cursor_and_the_result_says_so():
    async with playing(LAST_TURN, bot="random") as game:
        await game.keys("n")
        assert "Hint: move Submachine gunner D1 to F1." in game.hint
        await game.keys("enter n")
        await game.sees("Press Space.")
        await game.keys("space space")
        await game.sees("Hints were used: 2.")
        assert game.controller.battle.result.winner is Side.STEEL
        await game.keys("r")
        await game.sees("% → ")


async def test_the_screen_says_that_a_hint_is_coming(monkeypatch):
    seen = threading.Event()

    class SlowBot:
        def choose(self, _battle, _side):
            seen.wait(60)
            return Move("s", Cell.named("F1"))

    monkeypatch.setattr("firephase_client.play.hint.make_bot", lambda *_level: SlowBot())
    async with playing(LAST_TURN, bot="random") as game:
        game.app.post_message(events.Key("n", "n"))
        await game.until(lambda: "Thinking of a hint…" in game.hint)
        seen.set()
        await game.sees("Hint: move")


async def test_there_is_no_hint_against_a_person():
    async with playing(LAST_TURN) as game:
        await game.keys("n")
        assert "Hint" not in game.text


def test_analyse_prints_the_review_as_text_and_as_json(tmp_path):
    save_battle(log := lost_chance(), record := tmp_path / "lost.jsonl")
    report = json.loads(firephase("analyse", record, "--json").stdout)
    assert report["chances"][-1] == {"entry": log.last.n, "steel": 0.5}
    assert report["luck"] == {"steel": 0, "empire": 0}
    assert report["mistakes"][0]["better"] == {"type": "move", "unit": "s", "to": [5, 0]}
    parts, play = report["account"]["steel"], report["play"]["steel"]
    assert sum(part["change"] for part in parts) == pytest.approx(play)
    cost = report["mistakes"][0]["cost"]
    assert (parts[0]["part"], parts[0]["change"]) == ("mistake", pytest.approx(-cost))
    assert cost == pytest.approx(-play, abs=0.02)  # No die fell, so this is what it really cost.
    assert "): move Submachine gunner D1 to F1" in firephase("analyse", record).stdout


@pytest.mark.parametrize("frame", range(4))
async def test_a_guest_plays_on_from_every_phase_and_stores_nothing(frame):
    async with running(partial(show_replay, log=walked_away()), guest=True) as game:
        await game.keys("n " * frame + "c")
        await game.click("Start")
        await game.sees("(you)")
        await game.keys("p l escape")
        assert game.controller.session.log.opened.prelude == prelude_to(walked_away(), 3 + frame)
        assert not game.over
    assert not solo_folder().exists()


def test_a_low_panel_drops_the_lesser_fact_and_then_the_order_that_was_played():
    analysis = Analysis(lost_chance())
    list(analysis.steps())
    mistake = analysis.mistakes[0]
    lesser = LostGround(mistake.faults[0].objective, 5, 0)
    mistake, height, told = mistake._replace(faults=[*mistake.faults, lesser]), 99, []
    for _ in range(3):
        lines = mistake_lines(mistake, 26, height)
        text, height = " ".join(span.text for line in lines for span in line), len(lines) - 1
        told.append([words for words in ("Played", "Better", "gain", "Steps") if words in text])
    assert told == [
        ["Played", "Better", "gain", "Steps"],
        ["Played", "Better", "gain"],
        ["Better", "gain"],
    ]


def test_a_shot_that_only_mutual_lines_allow_is_not_drawn_through_the_wall():
    field = position("R steel-smg-gunner A1", "r empire-rifleman E2", map_="\n.#...\n.....\n")
    battle = Battle.start(with_house_rules(parse_scenario(field), ["mutual-lines"]))
    shot = next(legal_attacks(battle, battle.units["R"])).order
    marked = _order_marks(battle, shot, None)
    assert Cell.named("E2") in marked and Cell.named("B1") not in marked
