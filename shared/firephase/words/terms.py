"""What a player should know of a battle first: its terms, and its line in a lobby."""

from collections.abc import Collection, Sequence

from firephase.locales import N_, _, ngettext, pgettext
from firephase.plain import plain
from firephase.protocol.entries import DAY
from firephase.protocol.messages import Listing, Status, WarProgress
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import Side
from firephase.words.names import named, side_name

_NAMES = {
    HouseRule.COVER: N_("cover"),
    HouseRule.OVERWATCH: N_("overwatch"),
    HouseRule.MUTUAL_LINES: N_("mutual lines"),
}
_MEANINGS = {
    HouseRule.COVER: N_(
        "A soldier in forest or rough, behind a wall or a wreck, or lying unconscious "
        "is harder to shoot. Even close range has to roll."
    ),
    HouseRule.OVERWATCH: N_(
        "A unit that neither moves nor attacks in its turn fires by itself, once, "
        "at the first enemy to move in its line and range."
    ),
    HouseRule.MUTUAL_LINES: N_("If either of two units has a line of fire, both have."),
}


def edited_tables(places: Sequence[str], most: int = 6) -> str:
    """Says that a ruleset is not the built-in one, and names the first `most` of the places."""
    named = ", ".join(map(plain, places[:most])) + (", …" if len(places) > most else "")
    return _("The tables differ from the built-in ones: {places}").format(places=named)


def days_a_turn(days: int) -> str:
    return ngettext("{n} day a turn", "{n} days a turn", days).format(n=days)


def by_correspondence(days: int) -> str:
    """Says that the battle is played by correspondence, and on what terms."""
    return _("By correspondence: {days}.").format(days=days_a_turn(days))


def hosts_dice() -> str:
    """Says what a battle by correspondence asks a player to take on trust."""
    return _(
        "The host cannot touch the dice of a guest's orders. But a host who plays could choose "
        "every die rolled on his own, the guest's saves and overwatch included."
    )


def time_left(seconds: float) -> str:
    """Words the time to the hour, or on the last day to the minute."""
    minutes = -int(-seconds // 60)
    if not minutes:
        return _("overdue")
    if minutes * 60 >= DAY:
        return _("{days}d {hours}h").format(days=minutes * 60 // DAY, hours=minutes // 60 % 24)
    return _("{hours}h {minutes}m").format(hours=minutes // 60, minutes=minutes % 60)


def standing_order(bail_out: bool) -> str:
    """Says what a side's crews do in the enemy's turn."""
    return _("crews bail out once immobilised") if bail_out else _("crews stay in")


def waiting_side() -> str:
    """Says how a battle by correspondence does without the player whose turn it is not."""
    return _(
        "Take your turn and leave. In the enemy's turn your dodgers dive away from him by "
        "themselves, and your crews follow one standing order, which you set in the menu. "
        "Past a turn's deadline, the opponent may claim the win."
    )


def house_rule_name(rule: HouseRule) -> str:
    return _(_NAMES[rule])


def house_rule_meaning(rule: HouseRule) -> str:
    return _(_MEANINGS[rule])


def house_rule_names(rules: Sequence[HouseRule]) -> str:
    """Lists the rules by name, as in "cover, overwatch"."""
    return ", ".join(map(house_rule_name, rules))


def house_rules_notice(rules: Sequence[HouseRule]) -> str:
    """Names the house rules that are on, and says whose they are."""
    return _("House rules, not the book's: {rules}").format(rules=house_rule_names(rules))


def waits_for(listing: Listing, sides: Collection[Side]) -> bool:
    return listing.status is Status.RUNNING and any(side in listing.awaited for side in sides)


def listing_state(listing: Listing, own: Collection[Side] = ()) -> str:
    """Says how far the battle has come, with its clock or days, or that it waits for `own`."""
    if waits_for(listing, own):
        return pgettext("battle list", "your turn")
    if listing.status is Status.FINISHED:
        winner = listing.winner
        return _("{side} won").format(side=side_name(winner)) if winner else _("drawn")
    clock = f" {listing.clock / 60:.3g}'" if listing.clock else ""
    if listing.days:
        clock = " " + _("{n}d").format(n=listing.days)
    if listing.status is Status.WAITING:
        return (_("rematch") if listing.held else _("waiting")) + clock
    if own and listing.days:
        return pgettext("battle list", "his turn") + clock
    return turn_words(listing) + clock


def turn_words(listing: Listing) -> str:
    if not listing.turn:
        return pgettext("battle list", "preparing")
    return _("turn {turn}/{turns}").format(turn=listing.turn, turns=listing.turns)


def listing_title(listing: Listing) -> str:
    """Returns the mission's title, and for a campaign under way which battle of how many."""
    title, war = named(listing.mission), listing.campaign
    running = listing.status is Status.RUNNING
    return f"{title} {war.number}/{war.battles}" if war and running else title


def progress_words(war: WarProgress) -> str:
    """Says which battle of the campaign it is, and how many sectors each side holds."""
    held = ", ".join(f"{side_name(side)} {war.held.get(side, 0)}" for side in Side)
    words = _("battle {n} of {of}, sectors: {held}")
    return words.format(n=war.number, of=war.battles, held=held)
