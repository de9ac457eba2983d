"""The orders of another battle that lead to the position from which a new one is played on."""

from collections.abc import Iterable

from msgspec import Struct

from firephase.protocol.shares import Die
from firephase.protocol.terms import Revision
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Order, SealArmy
from firephase.rules.model.units import Side
from firephase.rules.referee import resolve


class Played(Struct, frozen=True, omit_defaults=True):
    """One order with its dice, and the terms that it was judged on."""

    side: Side
    order: Order
    dice: tuple[Die, ...] = ()
    revision: Revision = 1
    by_correspondence: bool = False


def after_prelude(start: Battle, prelude: Iterable[Played]) -> Battle:
    """Plays the orders by the rules, and returns the position. Raises `Refusal` or `OutOfDice`."""
    battle = start
    for played in prelude:
        if isinstance(played.order, SealArmy):
            continue  # No seat of the new battle could open it, so the side chooses anew.
        battle = battle.but(revision=played.revision, by_correspondence=played.by_correspondence)
        battle = resolve(battle, played.side, played.order, played.dice).battle
    return battle.but(revision=start.revision, by_correspondence=start.by_correspondence)
