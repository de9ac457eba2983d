"""A campaign as its file gives it: the sectors, their prizes, and the ranks to be earned."""

from msgspec import Struct

from firephase.rules.model.events import Fate
from firephase.rules.model.ruleset import Localised, Skill, UnitType
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side

LAST = "last"  # the id of the sector where the war is decided
MAX_FIGHTER_NAME = 16


class Prize(Struct, frozen=True):
    """What a sector gives its holder in the last battle."""

    supply: int = 0  # points of budget
    first_move: bool = False
    units: dict[Side, tuple[UnitType, ...]] = {}
    arrives: int = 1  # in turn 1 they join the roster for nothing, and later they reinforce it


class Front(Struct, frozen=True):
    """A side that holds every sector of a front gets its `supply` in the last battle."""

    id: str
    name: Localised
    supply: int = 0


class Sector(Struct, frozen=True):
    """A place to fight for. Its scenario has the name, the briefing, the map and the task."""

    id: str
    scenario: Scenario
    front: str = ""
    prize: Prize = Prize()


class Rank(Struct, frozen=True):
    """It takes so much `merit`, adds `cost` per cent to a man's price, and gives one skill."""

    name: Localised
    merit: int
    cost: int
    skills: tuple[Skill, ...]


class Names(Struct, frozen=True):
    """Those that are proposed for one side's recruits."""

    soldiers: tuple[Localised, ...]
    vehicles: tuple[Localised, ...]


class Campaign(Scenario, frozen=True, kw_only=True):
    """It is taken wherever a mission is. As a scenario it shows its last battle's map, empty.

    Its `first` side picks the first sector, and its house rules hold in every one.
    """

    battles: int  # the last included
    fronts: dict[str, Front]
    sectors: dict[str, Sector]
    last: Sector
    ranks: tuple[Rank, ...]
    names: dict[Side, Names]
    kept_vehicle_cost: int = 100  # per cent of a new one's
    wounded_cost: int | None = None  # per cent of a man's price; without it the wounded rest

    @property
    def all_sectors(self) -> list[Sector]:
        """Lists the `sectors`, and then the last."""
        return [*self.sectors.values(), self.last]

    def sector(self, sector_id: str) -> Sector:
        """Returns one of the `sectors`, or the last."""
        return self.last if sector_id == LAST else self.sectors[sector_id]

    def lets_fight(self, kind: UnitType, fate: Fate) -> bool:
        """Tells whether one who came out of a battle so can be mustered for the next."""
        walking = fate is Fate.WOUNDED and self.wounded_cost is not None and not kind.is_vehicle
        return walking or fate is Fate.UNHURT

    def sectors_on(self, front: Front) -> list[Sector]:
        return [sector for sector in self.sectors.values() if sector.front == front.id]
