"""The orders that are worth a question first, and what is asked."""

from collections.abc import Sequence
from typing import NamedTuple

from firephase.locales import _, ngettext
from firephase.rules.combat.healing import patients
from firephase.rules.combat.targeting import Plan, legal_attacks, plan_attack
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle, allows
from firephase.rules.model.units import Side, Unit
from firephase.rules.referee import why_not
from firephase.words.names import unit_name
from firephase.words.objectives import last_call
from firephase_client.play.advice import friends_caught, is_clean
from firephase_client.play.notes import phase_of
from firephase_client.play.war import withdrawal_words

_MOST_NAMED = 8


class Confirmation(NamedTuple):
    """An order that waits for a yes."""

    heading: str
    text: str
    yes: str
    side: Side
    order: o.Order
    meant: object  # its `meaning` when it was asked about
    instead: o.Order | None = None  # a lesser step, which the question offers too


def confirmation(
    battle: Battle, side: Side, order: o.Order, idle: Sequence[Unit]
) -> Confirmation | None:
    """Returns what to ask before this legal order, if anything. The `idle` have still to act."""
    if not (words := _question(battle, side, order, idle)):
        return None
    lesser = battle.war and isinstance(order, o.Resign) and not why_not(battle, side, o.Withdraw())
    return Confirmation(
        *words, side, order, meaning(battle, order), o.Withdraw() if lesser else None
    )


def meaning(battle: Battle, order: o.Order) -> object:
    """Returns what the order refers to now, which may change while a question is open."""
    if isinstance(order, o.Resign | o.ClaimWin):
        return None
    return battle.draw_offer if isinstance(order, o.OfferDraw) else phase_of(battle)


def _question(
    battle: Battle, side: Side, order: o.Order, idle: Sequence[Unit]
) -> tuple[str, str, str] | None:
    """Returns the heading, the text and the word for yes."""
    goes_on = battle.war and not battle.war.at_last_battle
    match order:
        case o.EndPhase() if missed := [unit for unit in idle if _has_a_job(battle, unit)]:
            return _left_undone(battle, missed)
        case o.Attack() if text := _doubt(plan_attack(battle, order)):
            return _("Attack all the same?"), text, _("attack")
        case o.Withdraw() if battle.war:
            return _("Withdraw?"), withdrawal_words(battle, side), _("withdraw")
        case o.Resign() if battle.war:
            text = _("The whole war ends now, as your defeat: not this battle alone.")
            if goes_on:
                text += " " + _("To give up only this sector, withdraw in your own turn.")
            return _("Resign the whole war?"), text, _("resign the war")
        case o.Resign() | o.Withdraw():
            return _("Resign?"), _("The battle ends now, as your defeat."), _("resign")
        case o.OfferDraw() if battle.draw_offer is side.enemy:
            text = _("The battle ends now, with no winner.")
            if goes_on:
                text = _("The sector is nobody's, and the war goes on.")
            return _("Accept the draw?"), text, _("accept draw")
        case o.ClaimWin():
            text = _(
                "The battle ends now, as your win. You could also leave it saved, and go on later."
            )
            if battle.war:
                text = _("The whole war ends now, as your win. You could also go on with it later.")
            return _("Claim the win?"), text, _("claim the win")
    return None


def _has_a_job(battle: Battle, unit: Unit) -> bool:
    """An attack that the game would never propose is not worth a question."""
    attacks = map(is_clean, legal_attacks(battle, unit))
    return allows(battle.phase, o.Move) or any(attacks) or bool(patients(battle, unit))


def _doubt(plan: Plan) -> str:
    if friends := friends_caught(plan):
        words = _("This also hits your own: {units}.")
        return words.format(units=", ".join(map(unit_name, friends)))
    return "" if plan.shots else _("It would catch nobody.")


def _left_undone(battle: Battle, idle: Sequence[Unit]) -> tuple[str, str, str]:
    n, names = len(idle), ", ".join(map(unit_name, idle[:_MOST_NAMED]))
    if n > _MOST_NAMED:
        names += "…"
    if allows(battle.phase, o.Move):
        heading, yes = _("End your moves?"), _("end moves")
        words = ngettext(
            "{n} unit has neither moved nor stayed: {units}.",
            "{n} units have neither moved nor stayed: {units}.",
            n,
        )
    else:
        heading, yes = _("End your turn?"), _("end turn")
        words = ngettext("{n} unit can still act: {units}.", "{n} units can still act: {units}.", n)
    return heading, " ".join([*last_call(battle), words.format(n=n, units=names)]), yes
