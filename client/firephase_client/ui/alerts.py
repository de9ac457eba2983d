"""Telling the player, on whatever screen he is, that a battle on a server waits for him."""

from collections.abc import Callable

from firephase_client.my_battles.battle import MyBattle
from firephase_client.my_battles.watch import BattleTracker
from firephase_client.my_battles.words import waiting


class Alerts:
    """The window's title counts those that wait, and the bell rings for each that starts to."""

    def __init__(
        self, watch: BattleTracker, ring: Callable[[], None], set_title: Callable[[str], None]
    ) -> None:
        self._watch, self._ring, self._set_title = watch, ring, set_title
        self._idle: set[str] = set()  # the keys of the battles that were last known not to wait
        watch.listeners.append(self._look)

    def _look(self) -> None:
        known = [battle for battle in self._watch.battles if battle.status]
        waits = [battle for battle in known if battle.waits]
        if any(battle.key in self._idle and not _is_open(battle) for battle in waits):
            self._ring()
        self._idle |= {battle.key for battle in known}
        self._idle -= {battle.key for battle in waits}
        self._set_title(f"Firephase: {waiting(len(waits))}" if waits else "")


def _is_open(battle: MyBattle) -> bool:
    """A battle that is open rings by itself, so it needs no alert."""
    return bool(battle.listing and battle.side and battle.listing.players[battle.side].present)
