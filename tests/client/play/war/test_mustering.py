"""A muster as a player changes it."""

from random import Random

import pytest
from msgspec.structs import replace

from firephase import Refusal
from firephase.rules.model.events import Fate, Report
from firephase.rules.model.orders import Deploy, Muster, PickSector, Recruit, Withdraw
from firephase.rules.referee import why_not
from firephase.rules.setup.armies import ArmyFlaw
from firephase.words.campaigns import gain_words
from firephase_client.play.mustering import Mustering
from firephase_client.ui.war.muster_cards import Columns, fighter_card, fighter_row, kind_card
from tests.support.wars import after, to_turn_1, war_start


@pytest.fixture(scope="module")
def battle():
    """Before the second battle: the side to muster has a hero to be, and a wounded man."""
    battle = after(to_turn_1(war_start()), Withdraw(), PickSector("wood"))
    hero, hurt, *_rest = (one for one in battle.war.roster(battle.side) if not one.type.is_vehicle)
    rifleman = next(k for k in battle.rules.types.values() if k.is_line and k.side is battle.side)
    war = battle.war.with_fighters(
        replace(hero, type=rifleman, merit=5, record={1: Report(hero.id, Fate.UNHURT)}),
        replace(hurt, record={1: Report(hurt.id, Fate.WOUNDED)}),
    )
    return battle.but(war=war)


def draft_of(battle, *keeping):
    return Mustering(battle, battle.side, Random(1), *keeping)


def test_the_proposal_is_sound_and_has_the_best_man_first_and_the_wounded_last(battle):
    draft = draft_of(battle)
    assert not why_not(battle, battle.side, draft.order)
    assert draft.roster[0].rank == 2
    assert [draft.goes(one) for one in (draft.roster[0], draft.roster[-1])] == [True, False]


def test_the_wounded_cannot_be_sent(battle):
    draft = draft_of(battle)
    draft.send(draft.roster[-1], going=True)
    assert draft.order == draft.proposal


def test_a_veteran_left_out_frees_his_price_and_is_promoted_all_the_same(battle):
    draft = draft_of(battle)
    hero, left = draft.roster[0], draft.points_left
    draft.send(hero, going=False)
    assert draft.points_left - left > hero.type.cost
    assert hero.id in draft.order.skills
    draft.fill()
    assert not draft.has_room
    assert not why_not(battle, battle.side, draft.order)


def test_a_limit_is_known_before_it_bites_and_the_proposal_can_be_had_back(battle):
    draft = draft_of(battle)
    kind = max(draft.for_hire, key=lambda kind: kind.cost)
    assert ArmyFlaw.OVER_BUDGET in [fault.flaw for fault in draft.faults_with(kind)]
    assert not draft.faults
    draft.hire(kind)
    assert draft.points_left < 0
    draft.start_again()
    assert draft.order == draft.proposal


def test_each_recruit_has_a_name_of_his_own(battle):
    draft = draft_of(battle)
    for _recruit in range(70):
        draft.hire(draft.for_hire[0])
    names = [one.name["en"] for one in draft.roster + draft.recruits]
    assert len(set(names)) == len(names) > 50


def test_one_key_goes_through_every_pair_of_skills(battle):
    draft, pairs = draft_of(battle), []
    for _press in range(4):
        draft.teach_another(draft.roster[0])
        pairs.append(draft.order.skills[draft.roster[0].id])
        assert not why_not(battle, battle.side, draft.order)
    assert len(set(pairs)) == 4
    assert draft.order == draft.proposal


@pytest.mark.parametrize("name", ["", "x" * 17, "a\x1bb"])
def test_a_name_that_the_rules_refuse_changes_nothing(battle, name):
    draft = draft_of(battle)
    with pytest.raises(Refusal):
        draft.rename(draft.roster[0], name)
    assert draft.order == draft.proposal


def test_a_man_is_not_given_his_comrades_name(battle):
    draft = draft_of(battle)
    one, other = draft.roster[:2]
    draft.rename(one, " Old\xa0Tom")
    assert draft.order.names[one.id] == {"en": "Old Tom"}
    with pytest.raises(Refusal, match="name-taken"):
        draft.rename(other, "old tom")


def test_the_proposed_recruits_come_back_under_names_that_are_free():
    battle = after(war_start(), PickSector("mill"))
    battle = after(to_turn_1(battle), Withdraw())
    draft = draft_of(battle := after(battle, PickSector("ford")))
    draft.hire(draft.for_hire[0])
    draft.proposal = replace(draft.proposal, fighters=(), recruits=draft.order.recruits[-1:])
    draft.send(namesake := draft.recruits[-1], going=False)
    draft.rename(draft.roster[0], namesake.name["en"])
    draft.start_again()
    assert [one.type for one in draft.recruits] == [namesake.type]
    assert not why_not(battle, battle.side, draft.order)


def test_a_later_sitting_goes_on_as_the_first_would_have(battle):
    kept = []
    draft = draft_of(battle, (), kept.extend)
    draft.rename(draft.roster[0], "Old Tom")
    draft.hire(draft.for_hire[0])
    later = draft_of(battle, kept)
    for sitting in (draft, later):
        sitting.hire(sitting.for_hire[0])
    assert later.order == draft.order != draft.proposal


@pytest.mark.parametrize(
    "kept", [Deploy(()), Muster(("nobody",)), Muster(recruits=(Recruit("dragon", {"en": "Puff"}),))]
)
def test_a_broken_draft_gives_the_proposal(battle, kept):
    draft = draft_of(battle, [kept])
    assert draft.order == draft.proposal


def test_a_skill_is_told_as_what_it_changes_for_this_man(battle):
    skills, types = battle.war.campaign.skills, battle.rules.types
    raw = replace(draft_of(battle).roster[0], type=types["empire-rifleman"], skills=())
    told = [gain_words(battle, raw, skills[skill]) for skill in ("marksman", "runner", "grenadier")]
    assert told == ["hits on 4+ → 3+", "move 5 → 6", "Fragmentation grenade 1 → 3"]
    sniper = replace(raw, type=types["empire-sniper"])
    assert gain_words(battle, sniper, skills["marksman"]) == "hits on 3+ → 2+"


def test_a_card_has_all_of_a_known_mans_type_or_none(battle):
    draft = draft_of(battle)
    hero = draft.roster[0]
    kind, whole = kind_card(draft, hero.type, 76)[1:], fighter_card(draft, hero, 76, 99)
    assert fighter_card(draft, hero, 76, len(whole))[-len(kind) :] == kind
    assert fighter_card(draft, hero, 76, len(whole) - 1) == whole[: -len(kind) - 1]


def test_a_row_has_the_new_skill_and_not_the_old(battle):
    hero = draft_of(battle).roster[0]
    war = battle.war.with_fighters(replace(hero, skills=hero.skills[:1]))
    draft = draft_of(battle.but(war=war))
    row = fighter_row(draft, hero := draft.roster[0], Columns.of(draft, 51))
    assert f"↑{hero.skills[1].name['en']} " in "".join(span.text for span in row)
