"""What holds of every war, tried on seeded ones in which crews get in and out a good deal."""

from collections import Counter
from random import Random

import pytest

from firephase import BailOut, Move, Side, Withdraw, fold, resolve, rolled_by, why_not
from firephase.bots import make_bot
from firephase.bots.base import next_order
from firephase.protocol.chapters import chapters
from firephase.rules.aftermath import aftermath_of, carried_on
from firephase.rules.fold import apply
from firephase.rules.model import events as e
from firephase.rules.movement.crews import bail_out_cells, can_take
from firephase.rules.setup.muster import spellings
from firephase_client.play.war import withdrawal_words
from tests.support.wars import RAID, war_log, war_start

# Both sides draw on the same few names, and can afford vehicles.
NAMES = '{ vehicles = ["Fox", "Owl"], soldiers = ["Ash", "Fox"] }'
WAR = f"wounded_cost = 50\nnames = {{ steel = {NAMES}, empire = {NAMES} }}\n{RAID}"
WAR = WAR.replace("points = 70", "points = 170").replace(", arrives = 2", "")


def next_step(battle, side, bot, random):
    """The bot's order, but now and then a crew gets out or in, or the side withdraws."""
    units = list(battle.units.values())
    whims = [BailOut(u.id, at) for u in battle.force(side) for at in bail_out_cells(battle, u)[:1]]
    whims += [Move(u.id, v.at) for u in units for v in units if can_take(battle, u, v)] * 3
    whims += [Withdraw()] * (battle.turn > 2)
    if whims and random.random() < 0.2 and not why_not(battle, side, whim := random.choice(whims)):
        return whim
    return next_order(bot, battle, side)


def people_in_action(battle):
    """Counts them with no word from the aftermath: a driven vehicle's crew is a unit already."""
    return sum(unit.active and not unit.driver for unit in battle.units.values())


def check_the_end_of_a_battle(before, decided, felled, war):
    fielded = [unit for side in Side for unit in before.war.fielded[side]]
    assert [report.unit for report in decided.reports] == fielded
    # These sectors lend nobody, so each who was felled and each who felled him is a fighter.
    by = Counter(report.by for report in decided.reports if report.by)
    assert by == {report.unit: report.kills for report in decided.reports if report.kills}
    assert felled["by the enemy"] - felled["healed"] <= by.total() <= felled["by the enemy"]
    for side in Side:
        names = [text for one in war.roster(side) for text in spellings(one.name)]
        assert len(names) == len(set(names))


def count_the_felled(battle, events, felled):
    striker = None
    for event in events:
        if isinstance(event, e.SectorDecided):
            return
        was, battle = battle, apply(battle, event)
        change = people_in_action(battle) - people_in_action(was)
        match event:
            case e.Attacked(unit) | e.RanOver(unit):
                striker = battle.units[unit]
            case e.Harmed(unit) if change and striker.side is not was.units[unit].side:
                felled["by the enemy"] += 1
            case e.TreatmentEnded() if change:
                felled["healed"] += 1


@pytest.mark.parametrize("seed", range(16))
def test_each_fighter_has_one_fate_each_kill_one_credit_and_a_preview_comes_true(seed):
    battle, random, felled = war_start(WAR), Random(seed), Counter()
    dice, bot = rolled_by(random), make_bot("regular" if seed % 4 else "random", seed)
    while side := battle.to_act:
        order = next_step(battle, side, bot, random)
        done = carried_on(resolve(battle, side, order, dice))
        assert fold(battle, done.events) == done.battle
        count_the_felled(battle, done.events, felled)
        for decided in (event for event in done.events if isinstance(event, e.SectorDecided)):
            check_the_end_of_a_battle(battle, decided, felled, done.battle.war)
            felled.clear()
            if order == Withdraw():
                check_the_preview(battle, side, decided, done.battle.war)
        battle = done.battle
    assert len(battle.war.fought) == 3
    for fighter in battle.war.fighters.values():
        fates = [report.fate for report in fighter.record.values()]
        assert not any(fate.is_final for fate in fates[:-1])
        out = {n for n, r in fighter.record.items() if r.fate in (e.Fate.SAVED, e.Fate.DAMAGED)}
        assert not {n + 1 for n in out} & fighter.record.keys()


def check_the_preview(battle, side, decided, war):
    ended = e.Ended(side.enemy, e.Ending.WITHDREW)
    assert aftermath_of(battle, ended).reports() == decided.reports
    lines = (
        line.rstrip(".").partition(": ") for line in withdrawal_words(battle, side).split("\n")
    )
    told = {
        name.rstrip("★"): group
        for group, _colon, names in lines
        for name in names.split(", ")
        if group.startswith(("Get away", "Lost"))
    }
    happened = {}
    for one in map(war.fighters.get, battle.war.fielded[side]):
        if war.condition(one) in (e.Fate.KILLED, e.Fate.DESTROYED):
            continue
        happened[one.name["en"]] = (
            "Lost for good, as they cannot get away"
            if one.gone
            else "Get away wounded, and can fight on"
            if war.fights_wounded(one)
            else "Get away unhurt"
            if war.is_fit(one)
            else "Get away, but miss the next battle"
        )
    assert told == happened


def test_a_war_goes_on_past_a_battle_in_which_a_side_breaks():
    log = war_log(RAID.replace("turns = 4", "turns = 12\nbreaks_below = 100"))
    fought = log.battle.war.fought
    broke = [n for n, past in enumerate(fought[:-1]) if past.ending is e.Ending.BROKE]
    assert broke and log.battle.result
    for n in broke:
        assert list(chapters(log))[n].battle.result == e.Ended(fought[n].winner, e.Ending.BROKE)
