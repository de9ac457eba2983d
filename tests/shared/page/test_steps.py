"""What the page is given to draw."""

import json
import re

import pytest

from firephase import Cell, Move, Side, Undo, load_mission
from firephase.locales import _, reading
from firephase.page import steps as drawing
from firephase.page.document import as_json, replay_page
from firephase.page.steps import StepWriter, setting
from firephase.protocol.log import Log
from firephase.rules.model.events import Shot
from firephase.rules.model.orders import BailOut, Resign
from firephase.words.digest import digest
from tests.support.logs import SECRETS, TOKENS, aimed, begun, give, shares, write
from tests.support.pages import EVERYTHING, fought
from tests.support.screen import position
from tests.support.wars import RAID


def steps_of(log):
    steps = StepWriter(log.entries[0])
    return json.loads(as_json([steps.first(), *filter(None, map(steps.add, log.entries[1:]))]))


@pytest.mark.parametrize(
    ("scenario", "level"),
    [
        (EVERYTHING, "regular"),
        (EVERYTHING, "random"),
        (load_mission("prize").source, "regular"),
        (RAID, "regular"),
    ],
    ids=["everything", "at random", "prize", "a campaign"],
)
def test_the_changes_add_up_to_the_whole_battle_at_every_step(scenario, level):
    log = fought(scenario, level)
    steps, units, folded = steps_of(log), {}, Log(log.entries[0])
    for step in steps:
        for entry in log.entries[folded.last.n : step["entry"]]:
            folded.append(entry)
        units = {} if "field" in step else units
        for unit, changes in step["units"]:
            units[unit] = units.get(unit, {}) | changes
        afresh = {u.id: drawing._unit(folded.battle, u) for u in folded.battle.units.values()}
        assert units == json.loads(as_json(afresh))
    told = [text for step in steps for text, tone, *_side in step["lines"] if tone != "odds"]
    assert told == [line.text.strip() for line in digest(log.entries)]
    shots = sum(isinstance(event, Shot) for entry in log.entries for event in entry.events)
    assert shots == sum(line[1] == "odds" for step in steps for line in step["lines"])


def test_a_shot_has_its_line_of_fire_its_odds_and_then_its_dice():
    log = aimed()
    waiting = steps_of(log)
    *before, shot = steps_of(write(log, log.roll(shares(log))))
    assert before == waiting
    fire = shot["marks"][0]
    assert (fire["kind"], fire["side"], fire["cells"]) == ("fire", "steel", [[0, 0], [4, 0]])
    assert [name[2] for name in fire["names"]] == ["Submachine gunner A1", "Rifleman E1"]
    _outcome, _weapon, (odds, odds_tone), (_dice, dice_tone, *_side), *_rest = shot["lines"]
    assert (odds_tone, dice_tone) == ("odds", "dice")
    assert odds.startswith("odds: no effect")
    assert sum(map(int, re.findall(r"(\d+)%", odds))) == pytest.approx(100, abs=1)


def test_a_move_that_is_taken_back_takes_its_crew_off_the_map():
    log = begun(scenario=position("T khshal D4", "r empire-rifleman R8"))
    for order in (Move("T", Cell.named("D3")), BailOut("T", Cell.named("C3")), Undo()):
        give(log, Side.STEEL, order)
    *_earlier, move, bail_out, undo = steps_of(log)
    assert move["marks"][0]["cells"] == [[3, 3], [3, 2]]
    (crew,) = dict(bail_out["units"]).keys() - {"T"}
    assert (undo["undo"], dict(undo["units"])[crew]) == (True, None)


def test_the_briefing_names_house_rules_and_the_zones_are_given():
    shown = setting(begun(scenario=EVERYTHING, revision=2))
    assert any("cover, overwatch, mutual lines" in text for text in shown["briefing"])
    assert len(shown["zones"]["steel"]) == 18


def test_a_skirmish_is_a_small_file_in_both_languages_with_no_secret():
    log = fought(load_mission("skirmish").source, battle="</script><b>")
    page = replay_page(log)
    assert len(page.encode()) < 500_000
    assert "moves to" in page and "Империя" in page
    assert page.count("</script>") == 2
    hidden = [*SECRETS.values(), *TOKENS.values(), *(seat.key for seat in log.seats.values())]
    assert not [secret for secret in hidden if secret in page]


def test_only_a_finished_battle_between_people_gets_the_win_chances():
    log = begun()
    assert '"chances":[]' in replay_page(log)
    assert ",[4,0.0]]" in replay_page(give(log, Side.STEEL, Resign()))


def test_one_readers_language_is_not_the_programs():
    with reading("ru"):
        assert _("Steel") != "Steel"
    assert _("Steel") == "Steel"
