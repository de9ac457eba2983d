"""Which of the lobby's bots run, when more are wanted than may run at once."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

_IDLE = 1  # seconds in which its battle has not needed a bot, after which it may be put off
_TURN = 30  # seconds after which even a busy bot gives way to the next


@dataclass(eq=False)
class Claim:
    """One bot's claim to a slot. Times are monotonic."""

    guest: str  # the address of the person who is at its battle, or who last was
    attended: bool  # whether he is there now
    due: bool  # whether the battle waits for the bot
    changed: float  # when its battle last moved on
    since: float  # when it last took a slot, or began to wait for one
    running: bool = False

    @property
    def party(self) -> tuple[str, bool]:
        """The group within which slots are shared.

        Behind a proxy all have one address, so the absent count apart.
        """
        return self.guest, self.attended


def share_out(claims: Collection[Claim], slots: int, now: float) -> None:
    """Sets which of them are `running`. A bot that is put off loses nothing but its start."""
    waiting = [claim for claim in claims if not claim.running]
    while waiting:
        running = [claim for claim in claims if claim.running]
        held = Counter(claim.party for claim in running)
        first = min(waiting, key=lambda c: (not c.due, held[c.party], not c.attended, c.since))
        if len(running) >= slots:
            if not (first.due and (other := _giving_way(running, first, held, now))):
                return
            other.running, other.since = False, now
        first.running, first.since = True, now
        waiting.remove(first)


def _giving_way(
    running: list[Claim], to: Claim, held: Counter[tuple[str, bool]], now: float
) -> Claim | None:
    """Picks a bot that only waits for a person, or else one of a guest with more than his share."""
    if idle := [claim for claim in running if not claim.due and now - claim.changed >= _IDLE]:
        return min(idle, key=lambda claim: (-held[claim.party], claim.changed))
    other = min(running, key=lambda claim: (-held[claim.party], claim.since), default=None)
    if other is None:
        return None
    lead, had_turn = held[other.party] - held[to.party], now - other.since >= _TURN
    return other if lead > 1 or (had_turn and (lead > 0 or other.party == to.party)) else None
