"""A battle's line in the lobby."""

from collections.abc import Collection

from msgspec.structs import replace

from firephase.protocol.log import Log
from firephase.protocol.messages import Listing, Player, Status
from firephase.rules.units import Side

_LONGEST_TITLE = 60
_MOST_LANGUAGES = 4


def listing_of(log: Log, *, locked: bool) -> Listing:
    battle = log.battle
    titles = list(battle.scenario.name.items())[:_MOST_LANGUAGES]
    begun = Status.RUNNING if log.begun else Status.WAITING
    return Listing(
        log.opened.battle,
        mission={language[:8]: title[:_LONGEST_TITLE] for language, title in titles},
        status=Status.FINISHED if battle.result else begun,
        players={side: Player(seat.name, seat.key) for side, seat in log.seats.items()},
        turn=battle.turn,
        turns=battle.scenario.turns,
        clock=log.opened.clock,
        locked=locked,
        winner=battle.result.winner if battle.result else None,
    )


def with_present(listing: Listing, present: Collection[Side]) -> Listing:
    players = {side: replace(who, present=side in present) for side, who in listing.players.items()}
    return replace(listing, players=players)
