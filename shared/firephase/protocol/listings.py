"""A battle's line in the lobby."""

from collections.abc import Collection
from functools import lru_cache

from msgspec.structs import replace

from firephase.files.differences import differences
from firephase.files.rulesets import parse_ruleset
from firephase.protocol.log import Log
from firephase.protocol.messages import MAX_EDITS, Listing, Player, Status, WarProgress
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side

_LONGEST_TITLE = 60
_LONGEST_PLACE = 100
_MOST_LANGUAGES = 4


def listing_of(log: Log, *, locked: bool) -> Listing:
    """Returns the battle's line in the lobby as the log stands, with nobody present."""
    battle = log.battle
    titles = list(log.start.scenario.name.items())[:_MOST_LANGUAGES]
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
        revision=battle.revision,
        edited=edits_in(log.opened.ruleset),
        days=log.opened.days,
        awaited=log.awaited,
        house_rules=battle.scenario.house_rules,
        campaign=progress_of(battle),
    )


def progress_of(battle: Battle) -> WarProgress | None:
    """Returns how far the battle's campaign has come, if it is part of one."""
    if not (war := battle.war):
        return None
    decided = battle.result and not battle.preparing  # so the war has counted it already
    last = war.campaign.last
    held = {side: sum(sector is not last for sector in war.held_by(side)) for side in Side}
    return WarProgress(len(war.fought) if decided else war.number, war.campaign.battles, held)


@lru_cache(maxsize=256)  # it is asked after every entry, and each battle may bring its own
def edits_in(ruleset: str) -> tuple[str, ...]:
    """Returns the first few places where this ruleset differs from the built-in one."""
    return tuple(
        place[:_LONGEST_PLACE] for place in differences(parse_ruleset(ruleset))[:MAX_EDITS]
    )


def with_present(listing: Listing, present: Collection[Side]) -> Listing:
    """Returns the listing with these sides marked as connected."""
    players = {side: replace(who, present=side in present) for side, who in listing.players.items()}
    return replace(listing, players=players)
