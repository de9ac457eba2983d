"""What battles add up to: wins, length, losses, damage, and how much the dice had to say."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from math import ceil, sqrt
from statistics import median
from typing import Self

from firephase.rules.fold import fold
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Kind
from firephase.rules.model.units import CRIPPLING_DAMAGE, Side, Unit
from firephase.rules.setup.sectors import war_of

EARLY_TURN = 3  # a lead after it should not settle the battle

_Z = 1.96  # for 95% confidence


class Cause(StrEnum):
    """What wounds a soldier."""

    BULLETS = "bullets"
    GRENADES = "grenades"
    FLAME = "flame"
    HEAVY_WEAPONS = "heavy-weapons"
    FISTS = "fists"
    OVERRUNS = "overruns"


_CAUSES = {Kind.GRENADE: Cause.GRENADES, Kind.MELEE: Cause.FISTS, Kind.FLAME: Cause.FLAME}

ByType = Counter[tuple[Side, str]]


@dataclass
class Outcomes:
    """Sums over some games. All are whole numbers, so the order of adding does not matter."""

    games: int = 0
    winners: Counter[Side | None] = field(default_factory=Counter)

    def add(self, other: Self) -> None:
        """Counts the other's games in too."""
        for name in (each.name for each in fields(self)):
            if isinstance(own := getattr(self, name), Outcomes):
                own.add(getattr(other, name))
            else:
                setattr(self, name, own + getattr(other, name))

    def share(self, side: Side) -> float:
        """Returns the side's share of the points, at one for a win and a half for a draw."""
        return (self.winners[side] + self.winners[None] / 2) / self.games


@dataclass
class WarTally(Outcomes):
    """Sums over some wars."""

    leads: int = 0  # wars in which a side took most of the battles before the last
    leads_won: int = 0
    sectors: Counter[tuple[str, Side | None]] = field(default_factory=Counter)  # with the winner
    skills: Counter[str] = field(default_factory=Counter)  # the wars in which somebody took each
    veterans: Counter[tuple[Side, int]] = field(default_factory=Counter)  # in the last battle
    old_hands: int = 0  # those in a last battle who had fought twice before
    mustered: int = 0  # after the first battle
    returning: int = 0  # those of them who had fought before

    def at(self, sector: str) -> Outcomes:
        """Returns how the battles for one sector ended."""
        winners = Counter({winner: self.sectors[sector, winner] for winner in (*Side, None)})
        return Outcomes(winners.total(), winners)

    @property
    def mean_old_hands(self) -> float:
        """Gives how many of a side's fighters in its last battle had fought twice before."""
        return self.old_hands / (len(Side) * self.games)

    def median_veterans(self, *sides: Side) -> float:
        """Returns the median number that one of these sides had in its last battle."""
        return median(n for side, n in self.veterans.elements() if side in sides)


@dataclass
class Tally(Outcomes):
    """Sums over some battles, and over the `wars` that they made up, if they were a campaign's."""

    endings: Counter[e.Ending] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    fight_turns: int = 0  # the turn by which a third of the units had fired, or else the last
    second_mover: int = 0  # his half points: two for a win, and one for a draw
    early_leads: int = 0  # battles in which a side had more units in action after `EARLY_TURN`
    early_leads_won: int = 0
    shots: int = 0  # of aimed weapons and machine guns
    sure_shots: int = 0  # those with no accuracy roll
    fielded: ByType = field(default_factory=Counter)
    losses: ByType = field(default_factory=Counter)
    damage: ByType = field(default_factory=Counter)  # wounds and hits that it dealt to the enemy
    wounds: Counter[Cause] = field(default_factory=Counter)  # each soldier's first two
    battles_with: ByType = field(default_factory=Counter)
    half_points_with: ByType = field(default_factory=Counter)
    wars: WarTally = field(default_factory=WarTally)

    def share_with(self, side: Side, kind: str) -> float:
        """Returns the side's share over the battles in which it had a unit of this type."""
        return self.half_points_with[side, kind] / 2 / self.battles_with[side, kind]

    @property
    def second_movers_share(self) -> float:
        return self.second_mover / 2 / self.games

    @property
    def mean_length(self) -> float:
        """Gives the mean number of turns."""
        return sum(turns * games for turns, games in self.lengths.items()) / self.games

    @property
    def mean_fight_turn(self) -> float:
        """Gives the mean turn by which a third of the units had fired."""
        return self.fight_turns / self.games


class Tallier:
    """Follows one battle, order by order."""

    def __init__(self) -> None:
        self._tally = Tally(games=1)
        self._early: Battle | None = None
        self._first_fired: dict[str, int] = {}  # the turn, by unit

    def follow(self, before: Battle, events: Iterable[e.Event]) -> None:
        """Takes in one order's events."""
        if self._early is None and before.turn > EARLY_TURN:
            self._early = before
        attacker: Unit | None = None
        aimed, cause = False, Cause.OVERRUNS
        damage: dict[str, int] = {}
        for event in events:
            match event:
                case e.Moved():  # only a short cut
                    pass
                case e.Attacked(unit, weapon):
                    attacker = before.units[unit]
                    self._first_fired.setdefault(unit, before.turn)
                    used = before.rules.weapons[weapon]
                    aimed = used.kind in (Kind.AIMED, Kind.MACHINE_GUN)
                    cause = _CAUSES.get(used.kind, Cause.BULLETS)
                    if not used.infantry:
                        cause = Cause.HEAVY_WEAPONS
                case e.RanOver(unit):
                    attacker, cause = before.units[unit], Cause.OVERRUNS
                case e.Shot(accuracy=accuracy) if aimed:
                    self._tally.shots += 1
                    self._tally.sure_shots += accuracy.needs is None
                case e.Harmed(unit) if attacker:
                    victim = before.units[unit]
                    had, damage[unit] = damage.get(unit, victim.damage), event.damage
                    if victim.side is not attacker.side:
                        self._tally.damage[attacker.side, attacker.type.id] += event.damage - had
                    if not victim.is_vehicle:
                        wounds = min(event.damage, CRIPPLING_DAMAGE) - min(had, CRIPPLING_DAMAGE)
                        self._tally.wounds[cause] += wounds

    def tally(self, battle: Battle) -> Tally:
        """Returns the tally of the battle, which must have ended."""
        assert battle.result
        tally, winner = self._tally, battle.result.winner
        half_points = {side: 2 * (side is winner) + (winner is None) for side in Side}
        tally.winners[winner] += 1
        tally.endings[battle.result.ending] += 1
        tally.lengths[battle.turn] += 1
        fired, third = list(self._first_fired.values()), ceil(len(battle.began) / 3)
        tally.fight_turns = fired[third - 1] if len(fired) >= third else battle.turn
        tally.second_mover = half_points[battle.scenario.first.enemy]
        if leader := _more_in_action(self._early or battle):
            tally.early_leads, tally.early_leads_won = 1, int(leader is winner)
        for began in battle.began:
            if began.active:
                ended, key = battle.units.get(began.id, began), (began.side, began.type.id)
                tally.fielded[key] += 1
                tally.losses[key] += not ended.active or ended.side != began.side
                tally.battles_with[key], tally.half_points_with[key] = 1, half_points[began.side]
        return tally


def wilson(share: float, games: int) -> tuple[float, float]:
    """Returns the 95% confidence interval of a share, which holds near 0 and 1 too."""
    widen = _Z * _Z / games
    centre = (share + widen / 2) / (1 + widen)
    half = sqrt(widen * share * (1 - share) + widen * widen / 4) / (1 + widen)
    return max(0.0, centre - half), min(1.0, centre + half)


def _more_in_action(battle: Battle) -> Side | None:
    counts = Counter(unit.side for unit in battle.units.values() if unit.active)
    return next((side for side in Side if counts[side] > counts[side.enemy]), None)


class WarTallier:
    """Follows one war, order by order."""

    def __init__(self) -> None:
        self._tally, self._battle = Tally(), Tallier()

    def follow(self, before: Battle, events: Sequence[e.Event]) -> None:
        """Takes in one order's events."""
        self._battle.follow(before, events)
        for n, event in enumerate(events):
            if isinstance(event, e.SectorDecided):
                ended = fold(before, events[:n]).but(result=e.Ended(event.winner, event.ending))
                self._tally.add(self._battle.tally(ended))
                self._battle = Tallier()

    def tally(self, battle: Battle) -> Tally:
        """Returns the tally of the war, which must have ended."""
        assert battle.result
        war, winner = war_of(battle), battle.result.winner
        *earlier, last = war.fought
        wars = self._tally.wars = WarTally(games=1, winners=Counter([winner]))
        for past in war.fought:
            wars.sectors[past.sector.id, past.winner] += 1
        wars.skills.update({skill.id for one in war.fighters.values() for skill in one.skills})
        fielded = [war.fighters[report.unit] for report in last.reports]
        wars.mustered = sum(len(past.reports) for past in war.fought[1:])
        wars.returning = sum(len(one.record) - 1 for one in war.fighters.values() if one.record)
        wars.old_hands = sum(len(one.record) > 2 for one in fielded)
        for side in Side:
            wars.veterans[side, sum(one.side is side and one.rank > 0 for one in fielded)] += 1
            if 2 * sum(past.winner is side for past in earlier) > len(earlier):
                wars.leads, wars.leads_won = 1, int(side is winner)
        return self._tally
