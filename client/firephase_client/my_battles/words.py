"""A battle's line in words, the same on the page and from the command."""

from time import localtime, strftime

from firephase.locales import N_, _, ngettext, pgettext
from firephase.protocol.entries import DAY
from firephase.protocol.messages import Status
from firephase.words.names import named, player_name
from firephase.words.terms import listing_state, listing_title, time_left
from firephase_client.my_battles.battle import MyBattle, Silence, WinOrLoss

_LATE = 0.2  # of a turn's time is left
_SILENCES = {
    Silence.ASKING: N_("asking…"),
    Silence.DOWN: N_("server down"),
    Silence.CHANGED_KEY: N_("key changed"),
    Silence.MISSING: N_("not found"),
    Silence.DAMAGED_SEAT: N_("damaged seat"),
}
OUTCOMES = {
    WinOrLoss.WON: N_("victory"),
    WinOrLoss.LOST: N_("defeat"),
    WinOrLoss.DRAWN: N_("drawn"),
}


def state(battle: MyBattle) -> str:
    """Returns whose turn it is, how it ended, or why that is not known."""
    if battle.silence or not (listing := battle.listing):
        return _(_SILENCES[battle.silence or Silence.MISSING])
    if battle.new_result and not battle.by_bot:
        return _("see the end")
    if battle.status is Status.FINISHED:
        if battle.outcome and not battle.both_sides:
            return _(OUTCOMES[battle.outcome])
        return listing_state(listing)
    if battle.status is Status.WAITING:
        return _("no opponent")
    if battle.your_turn:
        return _("bot's turn") if battle.by_bot else pgettext("battle list", "your turn")
    if battle.may_claim:
        return _("claim the win")
    return pgettext("battle list", "his turn") if listing.awaited else _("unfinished")


def mission(battle: MyBattle) -> str:
    """Returns its mission's title, with which battle it is if a campaign is known to go on."""
    known = battle.listing if battle.status else None
    return listing_title(known) if known else named(battle.mission)


def opponent(battle: MyBattle) -> str:
    """Returns the opponent's name, or an empty text."""
    if battle.both_sides and not battle.address:
        return pgettext("battle list", "hot-seat")
    return player_name(battle.opponent) if battle.opponent else ""


def deadline(battle: MyBattle) -> str:
    """Returns the time left in words, or an empty text."""
    return "" if battle.left is None else time_left(battle.left)


def is_urgent(battle: MyBattle) -> bool:
    """Returns whether his own time is nearly out."""
    days = battle.listing.days if battle.listing else None
    return battle.your_turn and battle.left is not None and battle.left < _LATE * (days or 0) * DAY


def date(battle: MyBattle) -> str:
    """Returns the day on which he last played it, or in another year the month."""
    then = localtime(battle.played)
    day, month = pgettext("strftime", "%d %b"), pgettext("strftime", "%b %Y")
    pattern = day if then.tm_year == localtime().tm_year else month
    return strftime(pattern, then) if battle.played else ""


def waiting(n: int) -> str:
    """Says how many battles wait for him."""
    return ngettext("{n} battle waits for you", "{n} battles wait for you", n).format(n=n)
