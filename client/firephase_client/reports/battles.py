"""What `battles` prints."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from msgspec import to_builtins

from firephase.locales import _
from firephase.plain import plain
from firephase.words.names import side_name
from firephase_client.my_battles import words
from firephase_client.my_battles.battle import MyBattle
from firephase_client.reports.columns import Words, columns


def as_json(battle: MyBattle) -> dict[str, object]:
    """Returns the battle with the keys that docs/correspondence.md lists."""
    listing, played = battle.listing, datetime.fromtimestamp(int(battle.played), UTC)
    return {
        "battle": battle.name,
        "address": battle.address,
        "status": battle.status or "unknown",
        "your_turn": battle.your_turn,
        "may_claim": battle.may_claim,
        "side": battle.side,
        "bot": battle.seat.bot if battle.seat else None,
        "opponent": battle.opponent,
        "mission": battle.mission,
        "turn": listing.turn if listing else None,
        "campaign": to_builtins(listing.campaign) if listing else None,
        "days": listing.days if listing else None,
        "seconds_left": None if battle.left is None else round(battle.left),
        "result": battle.outcome,
        "played": played.isoformat() if battle.played else None,
        "cause": battle.silence,
    }


def as_lines(battles: Sequence[MyBattle]) -> Iterator[Words]:
    """Yields a table of the battles, and then how many wait for the user."""
    if not battles:
        yield _("You have no battles yet.")
        return
    titles = [_("Battle"), _("State"), _("Left"), _("Opponent"), _("Side"), _("Mission")]
    yield from columns([[*titles, _("Date"), _("Where")], *map(_cells, battles)])
    if waiting := sum(battle.waits for battle in battles):
        yield words.waiting(waiting).capitalize() + "."


def _cells(battle: MyBattle) -> list[str]:
    return [
        plain(battle.name),
        words.state(battle),
        words.deadline(battle),
        words.opponent(battle),
        side_name(battle.side) if battle.side else "",
        words.mission(battle),
        words.date(battle),
        plain(battle.address) or _("this terminal"),
    ]
