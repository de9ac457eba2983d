"""The danger overlay's two tiers. The second takes a moment, so it fills in afterwards."""

import asyncio
from collections.abc import Callable
from functools import lru_cache, partial
from time import monotonic

from firephase.rules.battle import Battle
from firephase.rules.danger import danger_after_move, danger_now, threats_at
from firephase.rules.grid import Cell
from firephase.rules.units import Unit

_FIRST_TIER_FIRST, _SLICE, _PAUSE = 0.1, 0.004, 0.001  # seconds


class Hazard:
    """The cells in which one unit could be attacked, in one state of the battle."""

    def __init__(self, battle: Battle, victim: Unit) -> None:
        self.battle, self.victim = battle, victim
        self.later: dict[str, set[Cell]] | None = None  # after a move, by enemy id
        self.now = danger_now(battle, victim)
        self._threats_at = lru_cache(maxsize=1)(partial(threats_at, battle, victim))

    def enemies(self, cell: Cell) -> tuple[list[Unit], list[Unit]]:
        """Who could attack the cell from where he stands, and who only after a move."""
        now = [enemy.id for enemy in self._threats_at(cell)]
        later = [e for e, cells in (self.later or {}).items() if cell in cells and e not in now]
        units = self.battle.units
        return [units[enemy] for enemy in now], [units[enemy] for enemy in later]


class HazardWatch:
    """Keeps the latest hazard, and works out its second tier between keys."""

    def __init__(self, on_filled: Callable[[], None]) -> None:
        self._on_filled = on_filled
        self._latest: Hazard | None = None
        self._wanted = asyncio.Event()

    def of(self, battle: Battle, victim: Unit) -> Hazard:
        """The hazard to this unit, with as much of it as is known yet."""
        if not (self._latest and self._latest.battle == battle and self._latest.victim == victim):
            self._latest = Hazard(battle, victim)
            self._wanted.set()
        return self._latest

    def forget(self) -> None:
        """Drops the hazard, and any work on it."""
        self._latest = None

    async def run(self) -> None:
        """Fills in each hazard that is asked for, until it is cancelled."""
        while await self._wanted.wait():
            self._wanted.clear()
            await asyncio.sleep(_FIRST_TIER_FIRST)
            if (hazard := self._latest) and hazard.later is None:
                await self._fill_in(hazard)

    async def _fill_in(self, hazard: Hazard) -> None:
        """In slices, with the keys served between them. It stops once nobody wants it."""
        later, slice_end = {}, 0.0
        for enemy, zone in danger_after_move(hazard.battle, hazard.victim):
            later[enemy] = zone
            if monotonic() > slice_end:
                await asyncio.sleep(_PAUSE)
                slice_end = monotonic() + _SLICE
            if hazard is not self._latest:
                return
        hazard.later = later
        self._on_filled()
