"""The orders that are worth a question first, and what is asked."""

from typing import NamedTuple, assert_never

from firephase.locales import _, ngettext
from firephase.rules.battle import Battle
from firephase.rules.events import Phase
from firephase.rules.orders import Attack, ClaimWin, EndPhase, OfferDraw, Order, Resign
from firephase.rules.targeting import Plan, plan_attack
from firephase.rules.units import Side
from firephase.words.names import unit_name
from firephase_client.play.advice import friends_caught
from firephase_client.play.selection import still_to_act

_MOST_NAMED = 8


class Confirmation(NamedTuple):
    """An order that waits for a yes."""

    heading: str
    text: str
    yes: str
    side: Side
    order: Order
    meant: object  # its `meaning` when it was asked about


def confirmation(battle: Battle, side: Side, order: Order) -> Confirmation | None:
    """What to ask before giving this legal order, if anything."""
    words = _needs_confirming(battle, side, order)
    return Confirmation(*words, side, order, meaning(battle, order)) if words else None


def meaning(battle: Battle, order: Order) -> object:
    """Play goes on under a question, and the same order may come to mean something else."""
    if isinstance(order, Resign | ClaimWin):
        return None
    return battle.draw_offer if isinstance(order, OfferDraw) else phase_of(battle)


def phase_of(battle: Battle) -> tuple[int, Side, Phase]:
    """What tells one phase of a battle from all its others."""
    return battle.turn, battle.side, battle.phase


def _needs_confirming(battle: Battle, side: Side, order: Order) -> tuple[str, str, str] | None:
    match order:
        case Attack() if text := _doubt(plan_attack(battle, order)):
            return _("Attack all the same?"), text, _("attack")
        case EndPhase():
            return _left_undone(battle)
        case Resign():
            return _("Resign?"), _("The battle ends now, as your defeat."), _("resign")
        case OfferDraw() if battle.draw_offer is side.enemy:
            return (
                _("Accept the draw?"),
                _("The battle ends now, with no winner."),
                _("accept draw"),
            )
        case ClaimWin():
            text = _(
                "The battle ends now, as your win. You could also leave it saved, and go on later."
            )
            return _("Claim the win?"), text, _("claim the win")
    return None


def _doubt(plan: Plan) -> str:
    if friends := friends_caught(plan):
        words = _("This also hits your own: {units}.")
        return words.format(units=", ".join(map(unit_name, friends)))
    return "" if plan.shots else _("It would catch nobody.")


def _left_undone(battle: Battle) -> tuple[str, str, str] | None:
    match battle.phase:
        case Phase.MOVE:  # or a held Space would throw away turn after turn
            moved = any(unit.spent for unit in battle.force(battle.side))
            if moved or not still_to_act(battle, battle.side):
                return None
            return (
                _("End your moves?"),
                _("None of your units has moved this turn."),
                _("end moves"),
            )
        case Phase.FIRE:
            if not (unused := still_to_act(battle, battle.side)):
                return None
            words = ngettext(
                "{n} unit can still act: {units}.", "{n} units can still act: {units}.", len(unused)
            )
            names = ", ".join(map(unit_name, unused[:_MOST_NAMED]))
            return _("End your turn?"), words.format(n=len(unused), units=names), _("end turn")
        case Phase.ARMY | Phase.DEPLOY:
            return None
        case _:
            assert_never(battle.phase)
