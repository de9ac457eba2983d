"""How bots play a campaign, and what a player is proposed between its battles."""

import re
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from firephase import (
    Battle,
    Bot,
    Cell,
    EndPhase,
    Muster,
    PickSector,
    Placement,
    Recruit,
    Resign,
    Side,
    Withdraw,
    default_order,
    load_mission,
    make_bot,
    rolled_by,
    why_not,
)
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import pace
from firephase.bots import LEVELS
from firephase.bots.base import next_order
from firephase.bots.evaluation.goals import care
from firephase.bots.simulation import play, play_game, run_game
from firephase.bots.weights import REGULAR
from firephase.rules.aftermath import under_fire
from firephase.rules.fold_war import battlefield
from firephase.rules.model.events import Ending, Fate, Phase, Scored
from firephase.rules.model.war import Fighter, Fought
from firephase.rules.setup.proposals import proposed_muster, proposed_sector
from tests.support.wars import RAID, after, to_turn_1, war_start

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE
THREE_FRONTS = load_mission("three-fronts")
each_level = pytest.mark.parametrize("level", LEVELS[1:])


def having_won(battle, *sectors, winner=STEEL):
    war = battle.war
    fought = (Fought(war.campaign.sector(s), winner, Ending.POINTS, 4, {}, ()) for s in sectors)
    return battle.but(war=war.but(fought=(*war.fought, *fought)))


def with_roster(battle, *types, merit=0):
    kinds = (battle.rules.types[name] for name in types)
    men = (
        Fighter(f"steel-{n}", STEEL, kind, {"en": f"A{n}"}, merit=merit)
        for n, kind in enumerate(kinds, 1)
    )
    return battle.but(war=battle.war.with_fighters(*men))


def mustering(sector):
    return after(Battle.start(THREE_FRONTS), PickSector(sector))


def recruited(muster):
    return Counter(new.type for new in muster.recruits)


def duel(*, rank=1, last=False, enemies=1):
    """Steel's one man stands at E2, in sight of riflemen who are on the objective."""
    battle = with_roster(war_start(), "steel-smg-gunner", merit=2)
    if last:
        battle = having_won(battle, "wood", "ford", winner=None)
    skills = {"steel-1": ("marksman",) * rank}
    battle = after(battle, PickSector("last" if last else "mill"), Muster(("steel-1",), (), skills))
    riflemen = (Recruit("empire-rifleman"),) * enemies
    battle = to_turn_1(after(battle, default_order(battle), Muster(recruits=riflemen)))
    cells = [Cell(4, 1), Cell(9, 0), Cell(9, 1), Cell(10, 0), Cell(10, 1)]
    unarmed = {"frag-grenade": 0, "at-grenade": 0}
    units = zip(battle.units.values(), cells, strict=False)
    return battle.with_units(*(unit.but(at=at, ammo=unarmed) for unit, at in units))


def lost_duel(**terms):
    return duel(enemies=4, **terms).but(turn=4, scored=(Scored(EMPIRE, 0, 3),))


def turn_of(level, battle):
    """Returns Steel's orders in this turn, each with the state that it was given in."""
    bot, dice, given = make_bot(level, 1), rolled_by(Random(1)), []
    while battle.to_act is STEEL and not battle.preparing:
        given.append((next_order(bot, battle, STEEL), battle))
        battle = after(battle, given[-1][0], dice=dice)
    return given, battle


def test_the_proposed_sector_is_mostly_the_one_that_would_complete_a_front():
    war = having_won(Battle.start(THREE_FRONTS), "stray-tank").war
    picks = Counter(proposed_sector(war, STEEL, Random(seed)).id for seed in range(50))
    assert picks.most_common(1)[0][0] == "pass"


@each_level
def test_a_bot_picks_the_ground_that_favours_it(level):
    manned = re.sub("prize = .*", "", RAID).replace('at = "F1", crewed = false', 'at = "C1"')
    steel, empire = war_start(manned), war_start(f'first = "empire"\n{manned}')
    assert make_bot(level, 1).pick_sector(steel, STEEL) == "wood"
    assert make_bot(level, 1).pick_sector(empire, EMPIRE) != "wood"


@pytest.mark.parametrize("level", ["regular", "master"])
def test_a_bot_takes_its_veteran_promoted_and_a_crew_to_the_race(level):
    battle = with_roster(mustering("stray-tank"), "steel-sniper", merit=2)
    muster = make_bot(level, 1).pick_fighters(battle, STEEL)
    assert not why_not(battle, STEEL, muster)
    assert (muster.fighters, len(muster.skills["steel-1"])) == (("steel-1",), 1)
    assert {"steel-crew", "steel-medic", "steel-commander"} <= recruited(muster).keys()


@pytest.mark.parametrize("seed", range(5))
def test_the_proposed_army_has_only_those_who_will_have_work(seed):
    battle = with_roster(mustering("crossing"), "steel-crew", "amolo")
    muster = proposed_muster(battle, STEEL, Random(seed))
    assert not muster.fighters
    idle = {"steel-crew", "steel-at-gunner", "steel-flamer", "goblin"}
    assert not recruited(muster).keys() & idle
    assert 7 <= len(muster.recruits) <= 10


@pytest.mark.parametrize("seed", range(5))
def test_no_recruit_takes_the_place_of_a_fit_veteran_of_his_type(seed):
    kinds = ["steel-sniper"] * 2 + ["steel-machine-gunner"] * 3 + ["steel-flamer"] * 2
    battle = having_won(Battle.start(THREE_FRONTS), *list(THREE_FRONTS.sectors)[:4], winner=None)
    battle = after(with_roster(battle, *kinds, merit=2), PickSector("last"))
    muster = proposed_muster(battle, STEEL, Random(seed))
    at_home = {one.type.id for one in battle.war.roster(STEEL) if one.id not in muster.fighters}
    assert len(muster.fighters) > 4
    assert not at_home & recruited(muster).keys()


def test_a_full_roster_still_leaves_room_for_an_answer_to_a_captured_tank():
    battle = with_roster(mustering("crossing"), *["steel-smg-gunner"] * 12, merit=1)
    tank = Fighter("empire-1", EMPIRE, battle.rules.types["khshal"], {})
    muster = proposed_muster(battle.but(war=battle.war.with_fighters(tank)), STEEL, Random(1))
    assert recruited(muster)["steel-at-gunner"]


def test_aim_goes_mostly_to_a_sniper_and_grenades_to_a_man_who_fights_close():
    battle = with_roster(mustering("crossing"), "steel-sniper", "steel-smg-gunner", merit=2)
    musters = [proposed_muster(battle, STEEL, Random(seed)) for seed in range(20)]
    usual = [
        Counter(m.skills[man] for m in musters).most_common(1)[0][0]
        for man in ("steel-1", "steel-2")
    ]
    assert usual == [("marksman",), ("grenadier",)]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_prepares_a_battle_as_either_mover(level):
    battle, bot = war_start(), make_bot(level, 1)
    while battle.preparing:
        battle = after(battle, next_order(bot, battle, battle.to_act))
    assert all(len(list(battle.force(side))) >= 2 for side in Side)


def test_a_veteran_is_risked_less_than_a_recruit_but_not_in_the_last_battle():
    def cares(battle):
        man = battle.units["steel-1"]
        return [care(battle, man.but(damage=wounds), REGULAR) for wounds in (0, 1)]

    whole, wounded = cares(duel())
    assert 1 < whole < wounded
    assert cares(duel(rank=0)) == cares(duel(last=True)) == [1, 1]


@pytest.mark.parametrize("level", ["regular", "veteran"])
def test_a_wounded_veteran_turns_back_where_a_wounded_recruit_goes_on(level):
    def goes_to(battle):
        man, enemy = battle.units["steel-1"], battle.units["empire-1"]
        hidden = enemy.but(at=Cell(11, 2), damage=1)
        battle = battle.with_units(man.but(at=Cell(3, 2), damage=1), hidden)
        return make_bot(level, 1).choose(battle, STEEL).to

    assert goes_to(duel()).x < 3 < goes_to(duel(rank=0)).x


@each_level
def test_in_a_lost_sector_a_bot_gets_its_man_out_of_fire_and_then_withdraws(level):
    battle = lost_duel()
    assert under_fire(battle, battle.units["steel-1"])
    given, ended = turn_of(level, battle)
    assert given[-1][0] == Withdraw()
    assert ended.war.fighters["steel-1"].record[1].fate is Fate.UNHURT


def test_a_bot_fights_on_with_a_chance_and_in_the_last_battle():
    for battle in duel(), lost_duel(last=True):
        assert Withdraw() not in [order for order, _state in turn_of("regular", battle)[0]]


def test_a_bot_does_not_withdraw_if_that_would_save_nobody():
    battle = lost_duel().but(phase=Phase.FIRE)
    doomed = battle.with_units(battle.units["steel-1"].but(damage=1, attack_spent=True))
    assert make_bot("regular", 1).choose(doomed, STEEL) == EndPhase()


def test_a_runner_is_planned_for_with_his_longer_move():
    man = duel().units["steel-1"]
    runner = man.taught(THREE_FRONTS.skills["runner"])
    assert pace(runner) == pace(runner.but(damage=2)) == pace(man) + runner.skills[-1].move


def test_every_map_of_a_war_stays_in_the_cache_whatever_the_prizes():
    sectors = [*THREE_FRONTS.sectors.values(), THREE_FRONTS.last]
    caches = [cache_of(battlefield(Battle.start(THREE_FRONTS).war, sector)) for sector in sectors]
    war = having_won(Battle.start(THREE_FRONTS), "redoubt", "crossing", winner=EMPIRE).war
    assert [cache_of(battlefield(war, sector)) for sector in sectors] == caches
    covered = replace(THREE_FRONTS.last.scenario, house_rules=("cover",))
    assert cache_of(covered).has_cover


class OwnArmy(Bot):
    """It was written for single battles: it buys one tank, and places it by that army's id."""

    def pick_army(self, scenario, side):
        return {"khshal": 1}

    def place_army(self, battle, side):
        return [Placement("steel-1", Cell(0, 0))]

    def choose(self, battle, side):
        assert battle.turn >= 1
        return default_order(battle)


class Quitter(Bot):
    def choose(self, battle, side):
        return Resign()


def test_a_bot_that_picks_and_places_its_own_army_plays_a_whole_war():
    bots = {STEEL: OwnArmy(1), EMPIRE: make_bot("regular", 1)}
    battle = play(load_mission("border-raid"), bots, 1)
    assert (len(battle.war.fought), battle.result.winner) == (3, EMPIRE)


def test_a_bot_that_resigns_gives_up_one_battle_at_a_time():
    battle = play(THREE_FRONTS, {STEEL: Quitter(1), EMPIRE: make_bot("random", 1)}, 1)
    assert [past.ending for past in battle.war.fought] == [Ending.WITHDREW] * 4 + [Ending.RESIGNED]


def test_a_wars_tally_counts_the_war_and_each_of_its_battles():
    levels = {STEEL: "regular", EMPIRE: "random"}
    tally = run_game(load_mission("border-raid"), levels, 1, 0)
    assert (tally.games, tally.winners[STEEL], sum(tally.lengths.values())) == (3, 3, 3)
    war = play_game(load_mission("border-raid"), levels, 1, 0).war
    fought, wars = war.fought, tally.wars
    assert tally.lengths == Counter(past.turns for past in fought)
    first, second, last = ({report.unit for report in past.reports} for past in fought)
    assert wars.mustered == len(second) + len(last)
    assert wars.returning == len(second & first) + len(last & (first | second))
    assert wars.mean_old_hands == len(first & second & last) / 2
    assert (wars.games, wars.share(STEEL), wars.leads, wars.leads_won) == (1, 1, 1, 1)
    assert wars.at("farm").winners[STEEL] == 1
    veterans = Counter(war.fighters[unit].side for unit in last if war.fighters[unit].rank)
    assert {side: wars.median_veterans(side) for side in Side} == veterans
