"""What holds a live battle up, or is offered in it. A banner takes the place of the hint."""

from firephase.locales import _
from firephase.plain import plain
from firephase.rules.model.units import Side
from firephase.words.names import side_name
from firephase_client.connection.session import Session
from firephase_client.keys import Keymap
from firephase_client.play.controller import Controller
from firephase_client.play.leaving import asked_to_adjourn
from firephase_client.play.other_people import absent
from firephase_client.play.recap import turn_is_fresh
from firephase_client.ui.text import Span


def banner(controller: Controller, keymap: Keymap, *, rematch: bool, guest: bool) -> Span | None:
    """The most pressing one, if any. `rematch`: the opponent has offered one."""
    session, battle, own = controller.session, controller.battle, controller.own_side
    if controller.trouble:
        return Span(keymap.fill(_("Play has stopped: the log says why. {leave} leaves.")), "alert")
    if not session.online:
        return Span(_("The link is down. Reconnecting… The battle is saved."), "alert")
    if held := [who.name for side, who in session.held.items() if side not in session.log.seats]:
        words = _("A rematch is offered. Waiting for {names} to accept…")
        return Span(words.format(names=plain(", ".join(held))), "warn")
    if not session.log.begun:
        lobby = _("Waiting for an opponent to join from the lobby…")
        return Span(lobby if guest or not own else _invitation(session), "warn")
    if rematch:
        words = _("Your opponent offers a rematch, with sides swapped. {accept} accepts.")
        return Span(keymap.fill(words), "chosen")
    if battle.result or controller.playing:
        return None
    if own and own.enemy in session.presence.gone:
        words = _(
            "Your opponent has gone. {accept} claims the win; {leave} leaves the battle saved."
        )
        if asked_to_adjourn(session):
            words = _("Your opponent asked to adjourn. {leave} agrees; {accept} claims the win.")
        if battle.by_correspondence:
            words = _("Your opponent's time has run out. {accept} claims the win, or you can wait.")
        return Span(keymap.fill(words), "chosen")
    if asked_to_adjourn(session):
        words = _("Your opponent asks to go on another day. {accept} agrees.")
        return Span(keymap.fill(words), "chosen")
    away = absent(session)
    if away and session.presence.adjourned:
        words = _("Adjourned until both players are back. {leave} leaves.")
        return Span(keymap.fill(words), "good")
    if away and own and battle.by_correspondence:
        words = _("{side} will play when he comes. {leave} leaves; My battles says when he has.")
        return Span(keymap.fill(words, side=side_name(away[0])), "good")
    if away and (session.log.waiting or not controller.cursor.acting):
        words = _("{side} is away. Waiting for him to come back…")
        return Span(words.format(side=side_name(away[0])), "warn")
    # Once he has moved, this banner would only hide the hints.
    if own and battle.draw_offer is own.enemy and not battle.choice and turn_is_fresh(battle):
        words = _("{side} offers a draw. {accept} accepts it; or just play on.")
        return Span(keymap.fill(words, side=side_name(own.enemy)), "chosen")
    return None


def hold_up(controller: Controller) -> Span | None:
    """Tells the header what the battle waits for, when that is not simply an order."""
    session, battle = controller.session, controller.battle
    if battle.result or controller.playing:
        return None
    if not session.online:
        return Span(" " + _("No link") + " ", "alert")
    if not session.log.begun:
        words = _("Waiting for {side} to join")
        sides = [side for side in Side if side not in session.log.seats]
    else:
        words = _("Waiting for {side}")
        sides = [side for side in absent(session) if battle.waits_for(side) or session.log.waiting]
    return Span(f" {words.format(side=side_name(sides[0]).upper())} ", "chosen") if sides else None


def _invitation(session: Session) -> str:
    words = _("Waiting for an opponent: firephase join {address} {battle}")
    battle = plain(session.battle_name)
    return words.format(
        address=plain(session.server.address), battle=f'"{battle}"' if " " in battle else battle
    )
