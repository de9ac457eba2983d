"""The state of a campaign: its rosters, and who holds what. Like a battle, it never changes."""

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from msgspec import Struct, structs

from firephase.rules.model.campaign import Campaign, Front, Prize, Sector
from firephase.rules.model.events import Ending, Fate, Origin, Report
from firephase.rules.model.ruleset import Localised, Skill, UnitType
from firephase.rules.model.units import Side, Unit


class Fighter(Struct, frozen=True):
    """A man or a crew on a roster. A crew has the `type` of the vehicle that it drives, if any."""

    id: str
    side: Side
    type: UnitType
    name: Localised
    origin: Origin = Origin.RECRUIT
    merit: int = 0
    skills: tuple[Skill, ...] = ()
    record: dict[int, Report] = {}  # by the number of the battle, from 1
    misses: int = 0  # the battle for which a vehicle that joined damaged is not ready

    @property
    def rank(self) -> int:
        """Counts his ranks, each of which gave him one skill. A veteran has at least one."""
        return len(self.skills)

    @property
    def kills(self) -> int:
        return sum(report.kills for report in self.record.values())

    @property
    def gone(self) -> bool:
        """Tells whether he is dead, left behind or captured."""
        return any(report.fate.is_final for report in self.record.values())


class Fought(NamedTuple):
    """A battle that is over."""

    sector: Sector
    winner: Side | None
    ending: Ending
    turns: int
    points: dict[Side, int]
    reports: tuple[Report, ...]
    joined: tuple[Fighter, ...] = ()  # the vehicles that were given new crews, as they were then
    strangers: tuple[Unit, ...] = ()  # who felled a fighter, and are on no roster


class Deeds(NamedTuple):
    """Who has done what in the battle that is being fought."""

    striker: str = ""  # whose attack or overrun is being resolved
    blows: dict[str, str] = {}  # the enemy who last harmed each unit while it was in action
    cures: tuple[tuple[str, str], ...] = ()  # the medic and the patient, for each wound healed
    crews: dict[str, str] = {}  # the vehicle that each crew soldier first got out of


class War(Struct, frozen=True):
    """All that outlasts one battle. It is `Battle.war`, so one fold and one log serve both."""

    campaign: Campaign
    picker: Side  # who picked the sector, or last did
    fighters: dict[str, Fighter] = {}  # the lost too
    fought: tuple[Fought, ...] = ()
    sector: Sector | None = None  # from when it is picked until it is decided
    fielded: dict[Side, tuple[str, ...]] = {}
    deeds: Deeds = Deeds()
    seed: str = ""  # of what is proposed between battles, so that each war has its own names

    def but(self, **changes: Any) -> "War":
        """Returns a copy with these fields changed."""
        return structs.replace(self, **changes)

    def with_fighters(self, *fighters: Fighter) -> "War":
        """Returns a copy in which these replace the fighters of the same ids, or are added."""
        return self.but(fighters=self.fighters | {fighter.id: fighter for fighter in fighters})

    @property
    def number(self) -> int:
        """Gives the number of the battle that is being fought or prepared, from 1."""
        return len(self.fought) + 1

    @property
    def at_last_battle(self) -> bool:
        return self.number >= self.campaign.battles

    @property
    def open_sectors(self) -> list[Sector]:
        """Lists the sectors that can be picked. For the last battle there is only one."""
        if self.at_last_battle:
            return [self.campaign.last]
        taken = {past.sector.id for past in self.fought}
        return [sector for sector in self.campaign.sectors.values() if sector.id not in taken]

    def held_by(self, side: Side) -> list[Sector]:
        """Lists the sectors that the side has won. A drawn one is nobody's."""
        return [past.sector for past in self.fought if past.winner is side]

    def fronts_of(self, side: Side, *more: Sector) -> list[Front]:
        """Lists the fronts that the side holds whole, or would with `more` sectors."""
        held, campaign = {sector.id for sector in (*self.held_by(side), *more)}, self.campaign
        fronts = campaign.fronts.values()
        return [f for f in fronts if all(sector.id in held for sector in campaign.sectors_on(f))]

    def prizes(self, side: Side) -> list[Prize]:
        return [sector.prize for sector in self.held_by(side)]

    def supply(self, side: Side) -> int:
        """Adds up the points that the side's sectors and fronts give it in the last battle."""
        return sum(p.supply for p in self.prizes(side)) + sum(
            f.supply for f in self.fronts_of(side)
        )

    def roster(self, side: Side) -> list[Fighter]:
        """Lists the side's living fighters, fit or not."""
        return [one for one in self.fighters.values() if one.side is side and not one.gone]

    def who(self, unit: str) -> str:
        """Returns the id that a unit of this battle has on a roster: a crew has its vehicle's."""
        return self.deeds.crews.get(unit, unit)

    def condition(self, fighter: Fighter) -> Fate:
        """Returns how the last battle has left him. Missing one battle mends anyone."""
        if last := fighter.record.get(len(self.fought)):
            return last.fate
        return Fate.DAMAGED if fighter.misses == self.number else Fate.UNHURT

    def is_fit(self, fighter: Fighter) -> bool:
        """Tells whether he can be mustered."""
        return not fighter.gone and self.campaign.lets_fight(fighter.type, self.condition(fighter))

    def fights_wounded(self, fighter: Fighter) -> bool:
        """Tells whether he can be mustered, but only with a wound."""
        return self.condition(fighter) is Fate.WOUNDED and self.is_fit(fighter)

    def new_ids(self, side: Side) -> Iterator[str]:
        """Yields the ids of the side's next fighters. They count on through the whole war."""
        return (new for n in count(1) if (new := f"{side}-{n}") not in self.fighters)
