"""A war as a player has it: how far it has come, what he has seen, and what leaving would cost."""

from collections.abc import Collection, Iterator, Sequence

from firephase.locales import N_, _
from firephase.protocol.entries import Entry, Ordered
from firephase.protocol.listings import progress_of
from firephase.rules.aftermath import aftermath_of, under_fire
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Ended, Ending, Fate, Report, SectorDecided
from firephase.rules.model.units import Side, Unit
from firephase.rules.model.war import Fighter, War
from firephase.rules.setup.sectors import war_of
from firephase.rules.victory import winner_at_next_count
from firephase.words.campaigns import fate_words, ranked_name, spoils_words
from firephase.words.names import side_name

_MOST_NAMED = 12  # of a group, the most deserving
_EXPOSED = N_("Under fire, and take a wound as they go: {names}.")
_GROUPS = (
    _EXPOSED,
    N_("Get away unhurt: {names}."),
    N_("Get away wounded, and can fight on: {names}."),
    N_("Get away, but miss the next battle: {names}."),
    N_("Go on without their vehicles: {names}."),
    N_("Lost for good, as they cannot get away: {names}."),
)


def battle_number(battle: Battle) -> int:
    """Numbers a war's battle from 1, as the lists and the page do, and gives 0 for any other."""
    return war.number if (war := progress_of(battle)) else 0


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


def withdrawal_words(battle: Battle, side: Side) -> str:
    """Says what the enemy would win, and what would become of each fighter who still lives."""
    war = war_of(battle)
    assert war.sector
    aftermath = aftermath_of(battle, Ended(side.enemy, Ending.WITHDREW))
    own = [(war.fighters[r.unit], r) for r in aftermath.reports() if r.unit in war.fielded[side]]
    groups: dict[str, list[str]] = {group: [] for group in _GROUPS}
    exposed = {
        war.who(u.id) for u in battle.force(side) if not u.is_vehicle and under_fire(battle, u)
    }
    for one, report in sorted(own, key=lambda served: -served[0].merit):
        for group in (*_groups(war, one, report), *[_EXPOSED] * (one.id in exposed)):
            groups[group].append(ranked_name(one))
    prize = spoils_words(war, war.sector, side.enemy)
    words = _("{side} takes the sector, and for the last battle: {prize}.")
    lines = [words.format(side=side_name(side.enemy), prize=prize), ""]
    for group, names in groups.items():
        more = [f"+{len(names) - _MOST_NAMED}"] * (len(names) > _MOST_NAMED)
        lines += [_(group).format(names=", ".join(names[:_MOST_NAMED] + more))] * bool(names)
    return "\n".join(lines)


def _groups(war: War, fighter: Fighter, report: Report) -> Iterator[str]:
    """Yields the lines of a withdrawal's preview that name him. The dead are in none."""
    _exposed, unhurt, wounded, out, on_foot, lost = _GROUPS
    kind = war.campaign.ruleset.types[report.becomes or fighter.type.id]
    if report.fate in (Fate.LEFT, Fate.CAPTURED):
        yield lost
    elif not report.fate.is_final:
        fights = war.campaign.lets_fight(kind, report.fate)
        yield unhurt if report.fate is Fate.UNHURT else wounded if fights else out
        if report.becomes and not kind.is_vehicle:
            yield on_foot


def parting_words(battle: Battle, unit: Unit) -> str:
    """In a sector's last turn, says what a defeat would do to a fighter who is under fire."""
    war = battle.war
    # The last position stays on the map once the sector is decided, with nobody fielded.
    if not war or len(war.fielded) < len(Side) or war.at_last_battle or unit.is_vehicle:
        return ""
    who = war.who(unit.id)
    last = battle.has_last_word or winner_at_next_count(battle) is unit.side.enemy
    if not (who in war.fighters and last and under_fire(battle, unit)):
        return ""
    reports = aftermath_of(battle, Ended(unit.side.enemy, Ending.POINTS)).reports()
    fate = next(fate_words(war, report) for report in reports if report.unit == who)
    return _("Under fire. In a defeat: {fate}.").format(fate=fate)
