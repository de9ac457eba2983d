"""A war as a player has it: how far it has come, what he has seen, and what leaving would cost."""

from collections.abc import Collection, Sequence
from random import Random

from firephase.locales import N_, _
from firephase.protocol.entries import Entry, Ordered
from firephase.rules.aftermath import Aftermath, under_fire
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Ended, Ending, Fate, SectorDecided
from firephase.rules.model.units import Side, Unit
from firephase.rules.setup.sectors import war_of
from firephase.rules.victory import broken
from firephase.words.campaigns import fate_words, ranked_name, spoils_words
from firephase.words.names import side_name

_MOST_NAMED = 12  # of a group, the most deserving
_GROUPS = {
    N_("Get away unhurt: {names}."): (Fate.UNHURT,),
    N_("Get away hurt, and miss the next battle: {names}."): (Fate.WOUNDED, Fate.SAVED),
    N_("Lost for good: {names}."): (Fate.LEFT, Fate.CAPTURED),
}


def battle_number(battle: Battle) -> int:
    """Numbers a war's battle from 1, and gives 0 for any other. A war ends in its last."""
    if not (war := battle.war):
        return 0
    return max(1, len(war.fought)) if battle.result and not war.sector else war.number


def debriefs_owed(entries: Sequence[Entry], sides: Collection[Side]) -> int:
    """Counts the battles that have ended since these sides last gave an order of their own.

    The log alone says so, and so it holds at any terminal that the player comes back to.
    """
    owed = 0
    for entry in reversed(entries if sides else ()):
        owed += any(isinstance(event, SectorDecided) for event in entry.events)
        if isinstance(body := entry.body, Ordered) and body.side in sides and not body.by_clock:
            break
    return owed


def proposing(entries: Sequence[Entry], battle: Battle, side: Side) -> Random:
    """Returns the same chance each time, so that a player who comes back finds the same offer."""
    return Random(f"{entries[0].hash} {battle_number(battle)} {side} {battle.phase}")


def withdrawal_words(battle: Battle, side: Side) -> str:
    """Says what the enemy would win, and what would become of each fighter who still lives."""
    war = war_of(battle)
    assert war.sector
    reports = Aftermath(battle, Ended(side.enemy, Ending.WITHDREW)).reports()
    prize = spoils_words(war, war.sector, side.enemy)
    words = _("{side} takes the sector, and for the last battle: {prize}.")
    lines = [words.format(side=side_name(side.enemy), prize=prize), ""]
    for words, fates in _GROUPS.items():
        group = [war.fighters[report.unit] for report in reports if report.fate in fates]
        own = sorted((one for one in group if one.side is side), key=lambda one: -one.merit)
        names = [ranked_name(one) for one in own[:_MOST_NAMED]]
        names += [f"+{len(own) - _MOST_NAMED}"] * (len(own) > _MOST_NAMED)
        lines.append(_(words).format(names=", ".join(names) or _("nobody")))
    return "\n".join([*lines, "", _("Each man who is under fire takes a wound as he goes.")])


def parting_words(battle: Battle, unit: Unit) -> str:
    """In a sector's last turn, says what a defeat would do to a fighter who is under fire."""
    war = battle.war
    if not war or war.at_last_battle or unit.id not in war.fighters or unit.is_vehicle:
        return ""
    last = battle.has_last_word or broken(battle) is unit.side
    if not (last and under_fire(battle, unit)):
        return ""
    reports = Aftermath(battle, Ended(unit.side.enemy, Ending.POINTS)).reports()
    fate = next(fate_words(war, report) for report in reports if report.unit == unit.id)
    return _("Under fire. In a defeat: {fate}.").format(fate=fate)
