"""What is settled between a campaign's battles, as lines of the log."""

from typing import assert_never

from firephase.locales import _
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter
from firephase.rules.setup.sectors import war_of
from firephase.words.names import named, side_name

_Settled = e.SectorPicked | e.Enlisted | e.Promoted | e.Renamed | e.Mustered


def fighter_name(fighter: Fighter) -> str:
    """Returns his name, or his type until he has one."""
    return named(fighter.name or fighter.type.name)


def war_outcome(winner: Side | None) -> str:
    if winner is None:
        return _("The war ends in a draw.")
    return _("{side} wins the war.").format(side=side_name(winner))


def council_words(battle: Battle, event: _Settled) -> tuple[str, Side] | None:
    """Tells the event, with the side that it is about. Recruits are told with their muster."""
    war = war_of(battle)
    match event:
        case e.SectorPicked(side, sector):
            words = _("Battle {n} of {of}: {sector}")
            title = named(war.campaign.sector(sector).scenario.name)
            return words.format(n=war.number, of=war.campaign.battles, sector=title), side
        case e.Enlisted(side, unit_type=kind, origin=e.Origin.CAPTURE | e.Origin.PRIZE):
            what = named(battle.rules.types[kind].name)
            return _("{side} gains a unit: {what}").format(side=side_name(side), what=what), side
        case e.Enlisted():
            return None
        case e.Promoted(unit, skill):
            fighter, learnt = war.fighters[unit], named(war.campaign.skills[skill].name)
            words = _("{name} is promoted: {skill}")
            return words.format(name=fighter_name(fighter), skill=learnt), fighter.side
        case e.Renamed(unit, name):
            fighter, words = war.fighters[unit], _("{name} is now called {new}")
            return words.format(name=fighter_name(fighter), new=named(name)), fighter.side
        case e.Mustered(side, units):
            names = ", ".join(fighter_name(war.fighters[unit]) for unit in units)
            return _("{side} brings: {army}").format(side=side_name(side), army=names), side
        case _:
            assert_never(event)
